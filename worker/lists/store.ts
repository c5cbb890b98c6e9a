import { MOST_LISTS, type BlockList, type ListVersion } from "../../shared/src/api/lists.ts";
import { shardCount } from "../../shared/src/blocking/list-file.ts";
import { ScamcheckError } from "../../shared/src/errors.ts";
import { counted } from "../../shared/src/wording.ts";
import { audited } from "../audit/log.ts";
import type { Env } from "../platform/env.ts";
import { HOUR_MS } from "../platform/time.ts";
import { fileKey, type ListsEnv } from "./match.ts";

/** Long enough for an upload to finish, and for every isolate to have moved to the next version. */
const UNUSED_KEPT_MS = HOUR_MS;
const MOST_DELETED_AT_ONCE = 25;

const SAVE = `
  INSERT OR REPLACE INTO lists (name, version, entries, unreadable, protected, source, stale_hours, updated)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?)`;
const RETIRE_FILES = `
  UPDATE list_files SET touched = ? WHERE version = (SELECT version FROM lists WHERE name = ?) AND version != ?`;
const DELETE_UNUSED = `
  DELETE FROM list_files WHERE (version, position) IN (
    SELECT version, position FROM list_files WHERE touched < ? AND version NOT IN (SELECT version FROM lists) LIMIT ?)
  RETURNING version, position, touched`;

export async function listLists(env: Env, now = Date.now()): Promise<BlockList[]> {
  const { results } = await env.DB.prepare(
    "SELECT name, version, entries, unreadable, protected, source, stale_hours AS staleHours, updated FROM lists ORDER BY name",
  ).all<Omit<BlockList, "stale">>();
  return results.map((list) => ({
    ...list,
    stale: list.staleHours > 0 && now - list.updated > list.staleHours * HOUR_MS,
  }));
}

export async function saveFile(env: Env, version: string, position: number, file: ArrayBuffer): Promise<void> {
  await env.MODELS.put(fileKey(version, position), file);
  await env.DB.prepare("INSERT OR REPLACE INTO list_files VALUES (?, ?, ?)").bind(version, position, Date.now()).run();
}

/** Replaces the list of this name in one step, and only once all the version's files are there. */
export async function saveList(env: ListsEnv, name: string, list: ListVersion): Promise<BlockList> {
  const { version, entries, unreadable, source, staleHours } = list;
  const stored = env.DB.prepare("SELECT count(*) AS files FROM list_files WHERE version = ?").bind(version);
  const [lists, files] = await Promise.all([listLists(env), stored.first<number>("files")]);
  const before = lists.find((other) => other.name === name);
  if (!before && lists.length >= MOST_LISTS) {
    throw new ScamcheckError("conflict", `There are already ${MOST_LISTS} lists, which is the limit.`);
  }
  if (files !== 1 + shardCount(entries)) {
    throw new ScamcheckError("conflict", "Some of the list's files have not arrived; load it again.");
  }
  const updated = Date.now();
  const summary = `${before ? "Replaced" : "Added"} the list ${name}: ${counted(entries, "entry", "entries")} from ${source}.`;
  await env.DB.batch([
    env.DB.prepare(RETIRE_FILES).bind(updated, name, version),
    env.DB.prepare(SAVE).bind(name, version, entries, unreadable, list.protected, source, staleHours, updated),
    ...(before?.version === version ? [] : [audited(env, "lists", summary)]),
  ]);
  env.lists.invalidate();
  return { name, ...list, updated, stale: false };
}

export async function removeList(env: ListsEnv, name: string): Promise<void> {
  const [, removed] = await env.DB.batch([
    env.DB.prepare(RETIRE_FILES).bind(Date.now(), name, ""),
    env.DB.prepare("DELETE FROM lists WHERE name = ?").bind(name),
    audited(env, "lists", `Removed the list ${name}.`),
  ]);
  if (removed!.meta.changes === 0) throw new ScamcheckError("not-found", `There is no list ${name}.`);
  env.lists.invalidate();
}

export async function deleteUnusedFiles(env: Env, now: number): Promise<void> {
  const unused = env.DB.prepare(DELETE_UNUSED).bind(now - UNUSED_KEPT_MS, MOST_DELETED_AT_ONCE);
  const { results } = await unused.all<{ version: string; position: number; touched: number }>();
  const outcomes = await Promise.allSettled(
    results.map(async ({ version, position }) => env.MODELS.delete(fileKey(version, position))),
  );
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (!failure) return;

  // Without its row, no later run would find a file that is still there.
  const putBack = env.DB.prepare("INSERT OR IGNORE INTO list_files VALUES (?, ?, ?)");
  const left = results.filter((_, at) => outcomes[at]!.status === "rejected");
  await env.DB.batch(left.map(({ version, position, touched }) => putBack.bind(version, position, touched)));
  throw failure.reason;
}
