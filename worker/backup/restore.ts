import type { RestorePage, RestoreRequest } from "../../shared/src/api/backup.ts";
import { ScamcheckError } from "../../shared/src/errors.ts";
import { utcMinute } from "../../shared/src/wording.ts";
import { audited } from "../audit/log.ts";
import { changeLabels } from "../feedback/labels.ts";
import type { KeysEnv } from "../keys/store.ts";
import type { Env } from "../platform/env.ts";
import { DAY_MS } from "../platform/time.ts";
import type { ScreenEnv } from "../screening/screen.ts";
import { refuseExistingData, refuseOtherHashKey, refuseUnknownColumns } from "./refusals.ts";
import { quoted, readTables } from "./schema.ts";

const MOST_PARAMETERS = 100;
/** Long enough to wait for the free plan's next allowance of writes. */
const LAPSES_MS = 2 * DAY_MS;

interface Progress {
  backup: string;
  pages: number;
  touched: number;
}

const readProgress = (env: Env): Promise<Progress | null> => env.DB.prepare("SELECT * FROM unfinished_restore").first();

const hasLapsed = ({ touched }: Progress, now: number): boolean => now - touched >= LAPSES_MS;

/** Expiry must wait for a restore, or it would go by a policy and lists that have yet to arrive. */
export async function isRestoring(env: Env, now: number): Promise<boolean> {
  const progress = await readProgress(env);
  return progress !== null && !hasLapsed(progress, now);
}

/** Gives the number of pages that are already in place. */
export async function beginRestore(env: Env, request: RestoreRequest): Promise<number> {
  const [tables, progress] = await Promise.all([readTables(env), readProgress(env)]);
  refuseUnknownColumns(tables, request.tables);
  if (!request.ignoreHashKey) await refuseOtherHashKey(env, request.hashKey);
  if (progress?.backup === request.id && !hasLapsed(progress, Date.now())) return progress.pages;
  if (!request.force) await refuseExistingData(env, tables);
  await env.DB.prepare("INSERT OR REPLACE INTO unfinished_restore VALUES (1, ?, 0, ?)")
    .bind(request.id, Date.now())
    .run();
  return 0;
}

const overtaken = (): ScamcheckError =>
  new ScamcheckError("conflict", "Another restore is running on this installation; let one finish, then try again.");

/** A page and the record of it are one transaction. */
export async function restorePage(env: Env, { id, page, table, isFirst, rows }: RestorePage): Promise<void> {
  const [tables, progress] = await Promise.all([readTables(env, table.name), readProgress(env)]);
  refuseUnknownColumns(tables, [table]);
  if (progress?.backup !== id || progress.pages !== page) throw overtaken();
  if (rows.some((row) => row.length !== table.columns.length)) {
    throw new ScamcheckError("bad-request", `A row does not fit the table ${table.name}.`);
  }

  const statements = isFirst ? [env.DB.prepare(`DELETE FROM ${quoted(table.name)}`)] : [];
  const insert = `INSERT OR REPLACE INTO ${quoted(table.name)} (${table.columns.map(quoted).join()}) VALUES `;
  const places = `(${table.columns.map(() => "?").join()})`;
  const together = Math.floor(MOST_PARAMETERS / table.columns.length);
  for (let first = 0; first < rows.length; first += together) {
    const group = rows.slice(first, first + together);
    statements.push(env.DB.prepare(insert + group.map(() => places).join()).bind(...group.flat()));
  }
  const advance = env.DB.prepare("UPDATE unfinished_restore SET pages = ?, touched = ?").bind(page + 1, Date.now());
  await env.DB.batch([...statements, advance]);
}

export async function finishRestore(env: ScreenEnv & KeysEnv, id: string, created: string): Promise<void> {
  const [tables, progress] = await Promise.all([readTables(env), readProgress(env)]);
  if (progress?.backup !== id) throw overtaken();
  // A restored revision may equal the one that an isolate holds for other data. The time cannot.
  const revise = tables
    .filter(({ columns }) => columns.includes("revision"))
    .map(({ name }) => env.DB.prepare(`UPDATE ${quoted(name)} SET revision = max(revision + 1, ?)`).bind(Date.now()));
  await changeLabels(
    env,
    ...revise,
    // Feedback may have arrived between the backup's pages.
    env.DB.prepare(
      "UPDATE feedback_totals SET total = (SELECT count(*) FROM feedback WHERE status = feedback_totals.status)",
    ),
    env.DB.prepare("DELETE FROM unfinished_restore"),
    audited(env, "policy", `Restored the backup of ${utcMinute(created)} UTC.`),
  );
  await env.hashKey("afresh");
  for (const cache of [env.model, env.policy, env.rules, env.lists, env.keys]) cache.invalidate();
}
