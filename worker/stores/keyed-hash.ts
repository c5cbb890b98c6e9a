import { hex } from "../../shared/src/gateways/bytes.ts";
import type { Env } from "../env.ts";
import { sharedTrip } from "./shared-trip.ts";

const HASH_BYTES = 16;
const encoder = new TextEncoder();
let key: CryptoKey | undefined;

const SELECT_SECRET = "SELECT value FROM secrets WHERE name = 'hash-key'";

/** The insert settles a race between isolates. */
async function makeSecret(db: D1Database): Promise<D1Result | undefined> {
  const secret = hex(crypto.getRandomValues(new Uint8Array(32)).buffer);
  const insert = db.prepare("INSERT OR IGNORE INTO secrets (name, value) VALUES ('hash-key', ?)").bind(secret);
  return (await db.batch([insert, db.prepare(SELECT_SECRET)]))[1];
}

/** The first isolate to ask makes the secret. Later ones only read, which works past the day's allowance of writes. */
async function storedSecret(db: D1Database): Promise<string> {
  const [found] = await sharedTrip(db, [db.prepare(SELECT_SECRET)]);
  const row = found!.results[0] ?? (await makeSecret(db))!.results[0];
  return (row as { value: string }).value;
}

/** Once this has succeeded, hashing needs no storage. Throws if the key has yet to be read and D1 is down. */
export async function hashKey(env: Env): Promise<CryptoKey> {
  key ??= await crypto.subtle.importKey(
    "raw",
    encoder.encode(env.HASH_KEY || (await storedSecret(env.DB))),
    { name: "HMAC", hash: "SHA-256" },
    false,
    ["sign"],
  );
  return key;
}

/**
 * 32 hex digits that stand for `value` in this installation alone. Hashes made for different purposes cannot be
 * matched with each other. Throws as `hashKey` does.
 */
export async function keyedHash(env: Env, purpose: string, value: string): Promise<string> {
  const signature = await crypto.subtle.sign("HMAC", await hashKey(env), encoder.encode(`${purpose}\n${value}`));
  return hex(signature.slice(0, HASH_BYTES));
}
