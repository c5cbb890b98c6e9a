import type { AuditArea, AuditEntry, AuditPage } from "../../shared/src/api/audit.ts";
import type { Env } from "../platform/env.ts";
import { DAY_MS } from "../platform/time.ts";

const KEPT_DAYS = 365;
const PAGE_SIZE = 50;

/** Goes into a batch straight after a change, and records it only if that statement changed a row. */
export function audited(env: Env, area: AuditArea, summary: string): D1PreparedStatement {
  const insert = "INSERT INTO audit (at, area, summary) SELECT ?, ?, ? WHERE changes() > 0";
  return env.DB.prepare(insert).bind(Date.now(), area, summary);
}

/** Stands where a removed rule's value was, since that may be a person's number, address or words. */
export const ERASED = "(erased)";

/** Follows the saving of a rule. The summary may give its value, in double quotation marks. */
export function auditedRule(
  env: Env,
  { kind, pattern }: { kind: string; pattern: string },
  summary: string,
): D1PreparedStatement {
  return env.DB.prepare(
    "INSERT INTO audit (at, area, summary, rule) SELECT ?, 'rules', ?, id FROM rules WHERE kind = ? AND pattern = ?",
  ).bind(Date.now(), summary, kind, pattern);
}

/** Follows the removal of rules, and erases all from the first quotation mark to the last in their entries. */
export function eraseQuotedRules(env: Env, ids: readonly string[]): D1PreparedStatement {
  return env.DB.prepare(
    `UPDATE audit SET rule = NULL, summary = substr(summary, 1, instr(summary, '"') - 1) || ?
       || substr(summary, length(rtrim(summary, replace(summary, '"', ''))) + 1)
     WHERE rule IN (SELECT value FROM json_each(?)) AND instr(summary, '"') > 0
       AND NOT EXISTS (SELECT 1 FROM rules WHERE rules.id = audit.rule)`,
  ).bind(ERASED, JSON.stringify(ids));
}

export async function readAudit(env: Env, before: number, area?: AuditArea): Promise<AuditPage> {
  const { results } = await env.DB.prepare(
    "SELECT id, at, area, summary FROM audit WHERE id < ? AND area = coalesce(?, area) ORDER BY id DESC LIMIT ?",
  )
    .bind(before, area ?? null, PAGE_SIZE + 1)
    .all<AuditEntry>();
  const entries = results.slice(0, PAGE_SIZE);
  return { entries, next: results.length > PAGE_SIZE ? entries.at(-1)!.id : null };
}

export async function expireAudit(env: Env, now: number): Promise<void> {
  // Reads no further than the oldest entry that stays.
  await env.DB.prepare(
    "DELETE FROM audit WHERE id < coalesce((SELECT id FROM audit WHERE at > ? ORDER BY id LIMIT 1), 1 << 62)",
  )
    .bind(now - KEPT_DAYS * DAY_MS)
    .run();
}
