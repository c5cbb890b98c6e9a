// D1's log says what is live, since KV can be a minute behind; the pointer in KV follows it for the verdict path.
import type { ModelList, PromoteRequest, Release } from "../../shared/src/api/models.ts";
import { ScamcheckError } from "../../shared/src/errors.ts";
import { audited } from "../audit/log.ts";
import { pointAt, SHIPPED, type ModelEnv } from "./live.ts";
import { overlapOf, type Overlap } from "./overlap.ts";
import { shippedModel } from "./shipped.ts";
import { listVersions, openModel, readModelFile } from "./versions.ts";

const MOST_LISTED_RELEASES = 100;

interface History {
  /** Oldest first. */
  log: Release[];
  live: string;
  /** What a rollback returns to. */
  previous: string | undefined;
}

const toId = (name: string): string => (name === SHIPPED ? (shippedModel?.id ?? name) : name);
const toName = (id: string): string => (id === shippedModel?.id ? SHIPPED : id);

/** Replays the log on a stack that starts with the shipped model: a promotion pushes, and a rollback pops. */
async function readHistory(env: ModelEnv): Promise<History> {
  const { results } = await env.DB.prepare("SELECT at, action, model, previous, forced FROM releases ORDER BY id").all<
    Omit<Release, "forced"> & { forced: number }
  >();
  const stack = [SHIPPED];
  for (const { action, model } of results) {
    if (action === "promote") stack.push(model);
    else stack.pop();
  }
  return {
    log: results.map((row) => ({ ...row, forced: row.forced === 1 })),
    live: stack.at(-1)!,
    previous: stack.at(-2),
  };
}

export async function listModels(env: ModelEnv): Promise<ModelList> {
  const [{ log, live, previous }, models] = await Promise.all([readHistory(env), listVersions(env)]);
  return {
    live: toId(live),
    previous: previous ? toId(previous) : null,
    models,
    log: log.slice(-MOST_LISTED_RELEASES).reverse(),
  };
}

/** Throws unless the model works. */
async function tryModel(env: ModelEnv, name: string): Promise<Overlap | undefined> {
  const model = openModel(await readModelFile(env, toId(name)));
  return shippedModel && name !== SHIPPED ? overlapOf(model, shippedModel) : undefined;
}

async function release(
  env: ModelEnv,
  history: History,
  action: Release["action"],
  model: string,
  forced = false,
): Promise<void> {
  const overlap = await tryModel(env, model);
  // Numbering the entry ourselves makes the second of two simultaneous releases fail.
  const entry = history.log.length + 1;
  const done = `${action === "promote" ? "Promoted" : "Rolled back to"} model ${toId(model)}`;
  const [inserted, logged] = await env.DB.batch([
    env.DB.prepare(
      "INSERT OR IGNORE INTO releases (id, at, action, model, previous, forced) VALUES (?, ?, ?, ?, ?, ?)",
    ).bind(entry, Date.now(), action, model, history.live, Number(forced)),
    audited(
      env,
      "releases",
      `${done} in place of ${toId(history.live)}${forced ? ", against the release check" : ""}.`,
    ),
  ]);
  if (inserted!.meta.changes === 0)
    throw new ScamcheckError("conflict", "Another release happened at the same moment; try again.");
  try {
    await pointAt(env, model, overlap);
  } catch (error) {
    await env.DB.batch([
      env.DB.prepare("DELETE FROM releases WHERE id = ?1 AND id = (SELECT max(id) FROM releases)").bind(entry),
      env.DB.prepare("DELETE FROM audit WHERE id = ?").bind(logged!.meta.last_row_id),
    ]);
    throw error;
  }
}

export async function promote(env: ModelEnv, id: string, { comparedWith, forced }: PromoteRequest): Promise<void> {
  const history = await readHistory(env);
  const live = toId(history.live);
  if (id === live) return pointAt(env, history.live, await tryModel(env, history.live));
  if (comparedWith !== live) {
    throw new ScamcheckError("conflict", `The live model is now ${live}; compare with that one before promoting.`);
  }
  if (!(await listVersions(env)).some((version) => version.id === id)) {
    throw new ScamcheckError("not-found", `There is no model ${id}.`);
  }
  return release(env, history, "promote", toName(id), forced);
}

/** With `from`, nothing happens unless that model is live, so a repeated request cannot go back twice. */
export async function rollBack(env: ModelEnv, from?: string): Promise<void> {
  const history = await readHistory(env);
  if (from !== undefined && from !== toId(history.live)) {
    throw new ScamcheckError("conflict", `Nothing was rolled back: the live model is now ${toId(history.live)}.`);
  }
  if (!history.previous) throw new ScamcheckError("conflict", "There is no earlier model to return to.");
  return release(env, history, "rollback", history.previous);
}
