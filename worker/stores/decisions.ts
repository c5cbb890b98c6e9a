import type { LoggedDecision, Unchecked } from "../../shared/src/api/gateways.ts";
import type { Decision, Policy } from "../../shared/src/api/policy.ts";
import { LIMITS } from "../../shared/src/limits.ts";
import type { Reason, ReasonCode } from "../../shared/src/reasons.ts";
import type { Env } from "../env.ts";
import type { Judgement } from "../judge.ts";
import { hashSender } from "../policy/senders.ts";
import { DAY_MS } from "../time.ts";
import { hashKey } from "./keyed-hash.ts";

/** A claim this old belongs to a request that died, and a retry may take the message over. */
export const CLAIM_LAPSES_MS = 8_000;
const MOST_EXPIRED_AT_ONCE = 50_000;

export interface DecisionKey {
  id: string;
  messageId: string;
}

export interface Arrival extends DecisionKey {
  source: string;
  sender?: string;
}

export interface DecisionEntry extends Arrival {
  text: string;
  keyName?: string;
  judgement: Judgement | null;
  unchecked?: Unchecked;
  decision: Decision;
}

/** What is always logged. Reasons are codes alone, as their quotes, brands and domains come from the text. */
export interface Outcome
  extends
    Decision,
    Pick<LoggedDecision, "verdict" | "probability" | "family" | "model" | "unchecked" | "rule" | "keyName"> {
  reasons: ReasonCode[];
}

/** What is logged only if the operator keeps text. */
export interface Content {
  text: string;
  sender?: string;
  reasons: Reason[];
}

/** `busy`: another request is handling the message, and may yet fail. */
export type Claim = "won" | "busy" | "done";

const CLAIM = `
  INSERT INTO decisions (message_id, id, source, sender, at) VALUES (?1, ?2, ?3, ?4, ?5)
  ON CONFLICT (message_id, id) DO UPDATE SET at = ?5 WHERE outcome IS NULL AND at <= ?5 - ${CLAIM_LAPSES_MS}
  RETURNING id`;
const DONE_AMONG = `
  SELECT decisions.id FROM json_each(?) AS wanted
  CROSS JOIN decisions ON message_id = wanted.value ->> 0 AND decisions.id = wanted.value ->> 1
  WHERE outcome IS NOT NULL`;
// The policy is asked again here, because an isolate may not have heard yet that text is no longer to be kept.
const RECORD = `
  INSERT INTO decisions (message_id, id, source, sender, at, outcome, content)
  VALUES (?, ?, ?, ?, ?, ?, (SELECT ? FROM policy WHERE settings ->> 'logText'))
  ON CONFLICT (message_id, id) DO UPDATE SET outcome = excluded.outcome, content = excluded.content`;
// Reads no further than the oldest row that stays.
const EXPIRE = `
  DELETE FROM decisions WHERE position < min(
    (SELECT min(position) FROM decisions) + ${MOST_EXPIRED_AT_ONCE},
    coalesce((SELECT position FROM decisions WHERE at > ? ORDER BY position LIMIT 1), 1 << 62))`;

async function hashSenders(env: Env, arrivals: readonly Arrival[]): Promise<(string | null)[]> {
  // First, or in a new isolate each sender would ask D1 for the key.
  await hashKey(env);
  return Promise.all(arrivals.map(({ sender }) => hashSender(env, sender)));
}

/** Asks for the sole right to handle each message. */
export async function claimDecisions(env: Env, arrivals: readonly Arrival[]): Promise<Claim[]> {
  const senders = await hashSenders(env, arrivals);
  const [done, ...claims] = await env.DB.batch<{ id: string }>([
    env.DB.prepare(DONE_AMONG).bind(JSON.stringify(arrivals.map(({ messageId, id }) => [messageId, id]))),
    ...arrivals.map(({ messageId, id, source }, at) =>
      env.DB.prepare(CLAIM).bind(messageId, id, source, senders[at], Date.now()),
    ),
  ]);
  const doneIds = new Set(done!.results.map(({ id }) => id));
  return arrivals.map(({ id }, at) => (doneIds.has(id) ? "done" : claims[at]!.results.length > 0 ? "won" : "busy"));
}

/** Lets a retry start at once. */
export async function releaseClaims(env: Env, keys: readonly DecisionKey[]): Promise<void> {
  const release = env.DB.prepare("DELETE FROM decisions WHERE message_id = ? AND id = ? AND outcome IS NULL");
  await env.DB.batch(keys.map(({ messageId, id }) => release.bind(messageId, id)));
}

function outcomeOf({ judgement, decision, unchecked, keyName }: DecisionEntry): Outcome {
  const result = judgement?.result;
  return {
    ...decision,
    verdict: result?.verdict ?? "unknown",
    probability: result?.probability ?? null,
    family: result?.family ?? null,
    model: result?.model ?? null,
    reasons: result?.reasons.map(({ code }) => code) ?? [],
    rule: judgement?.rule?.id,
    unchecked,
    keyName,
  };
}

function contentOf({ text, sender, judgement }: DecisionEntry): Content {
  return { text: text.slice(0, LIMITS.textCharacters), sender, reasons: judgement?.result.reasons ?? [] };
}

/** Logs decisions, which also settles any claim on them. */
export async function recordDecisions(env: Env, entries: readonly DecisionEntry[], withText: boolean): Promise<void> {
  const senders = await hashSenders(env, entries);
  await env.DB.batch(
    entries.map((entry, at) =>
      env.DB.prepare(RECORD).bind(
        entry.messageId,
        entry.id,
        entry.source,
        senders[at],
        Date.now(),
        JSON.stringify(outcomeOf(entry)),
        withText ? JSON.stringify(contentOf(entry)) : null,
      ),
    ),
  );
}

export async function eraseLoggedText(env: Env): Promise<void> {
  await env.DB.prepare("UPDATE decisions SET content = NULL WHERE content IS NOT NULL").run();
}

export async function expireDecisions(env: Env, { logDays }: Policy, now: number): Promise<void> {
  await env.DB.prepare(EXPIRE)
    .bind(now - logDays * DAY_MS)
    .run();
}
