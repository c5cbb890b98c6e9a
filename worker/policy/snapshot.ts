import { DEFAULT_POLICY, type Policy } from "../../shared/src/api/policy.ts";
import type { Env, Lifetime } from "../env.ts";
import { cached } from "../stores/cache.ts";
import { hashKey } from "../stores/keyed-hash.ts";
import { sharedTrip } from "../stores/shared-trip.ts";
import { ruleMatcher, type RuleMatcher, type StoredRule } from "./matching.ts";

export interface ApiKey {
  id: string;
  name: string;
}

/** All that the operator has decided, as this isolate last read it. */
export interface Snapshot {
  /** Null until D1 has answered once. */
  revision: number | null;
  policy: Policy;
  matchRule: RuleMatcher;
  keysByHash: ReadonlyMap<string, ApiKey>;
}

const UNREAD: Snapshot = { revision: null, policy: DEFAULT_POLICY, matchRule: async () => null, keysByHash: new Map() };

interface PolicyRow {
  revision: number;
  settings: string;
}

const SELECT_POLICY = "SELECT revision, settings FROM policy";
/** SQLite tests this once, before reading any row. */
const IF_CHANGED = "WHERE (SELECT revision FROM policy) IS NOT ?";

function toPolicy({ settings }: PolicyRow): Policy {
  return { ...DEFAULT_POLICY, ...(JSON.parse(settings) as Partial<Policy>) };
}

/** As D1 has it now. */
export async function readPolicy(env: Env): Promise<Policy> {
  return toPolicy((await env.DB.prepare(SELECT_POLICY).first<PolicyRow>())!);
}

async function readSnapshot(env: Env, previous: Snapshot): Promise<Snapshot> {
  const reading = sharedTrip(env.DB, [
    env.DB.prepare(SELECT_POLICY),
    env.DB.prepare(`SELECT * FROM rules ${IF_CHANGED}`).bind(previous.revision),
    env.DB.prepare(`SELECT id, name, hash FROM api_keys ${IF_CHANGED}`).bind(previous.revision),
  ]) as Promise<[D1Result<PolicyRow>, D1Result<StoredRule>, D1Result<ApiKey & { hash: string }>]>;
  // The hash key is read here, so that matching a sender never depends on storage.
  const [[policy, rules, keys]] = await Promise.all([reading, hashKey(env)]);
  const row = policy.results[0]!;
  if (row.revision === previous.revision) return previous;
  return {
    revision: row.revision,
    policy: toPolicy(row),
    matchRule: ruleMatcher(env, rules.results),
    keysByHash: new Map(keys.results.map(({ hash, ...key }) => [hash, key])),
  };
}

const snapshot = cached("the operator's policy", UNREAD, readSnapshot);
let lastKnown = UNREAD;

/** Never throws. An isolate that cannot reach D1 keeps what it last read, or else is watch-only with no rules. */
export async function currentSnapshot(env: Env, ctx: Lifetime): Promise<Snapshot> {
  lastKnown = await snapshot.get(env, ctx);
  return lastKnown;
}

/** For work that follows an answer, which has just read the policy. */
export function lastKnownPolicy(): Policy {
  return lastKnown.policy;
}

/** Runs a statement that changes the policy, rules or keys, and tells every isolate. Gives the rows it returns. */
export async function changeSnapshot<Row>(env: Env, change: D1PreparedStatement): Promise<Row[]> {
  const [changed] = await env.DB.batch<Row>([change, env.DB.prepare("UPDATE policy SET revision = revision + 1")]);
  snapshot.invalidate();
  return changed!.results;
}
