// Vonage's older API delivers a long text as separate parts, in any order.
import type { Env, Lifetime } from "../env.ts";
import { keyedHash } from "../stores/keyed-hash.ts";
import { DAY_MS } from "../time.ts";
import type { Inbound } from "./adapter.ts";
import { ifStorageAllows } from "./patience.ts";
import { receive, type Handled } from "./pipeline.ts";

const WAIT_FOR_PARTS_MS = 5 * 60_000;
/** Vonage retries for a day. */
const REMEMBER_PARTS_MS = 2 * DAY_MS;
const MOST_OVERDUE_AT_ONCE = 100;

export type Part = Inbound & Required<Pick<Inbound, "part">>;

interface Row {
  whole: string;
  content: string;
}

interface Gathered {
  whole: string;
  parts: Part[];
}

export function isPart(inbound: Inbound): inbound is Part {
  return inbound.part !== undefined && inbound.id !== "";
}

/** References are reused, so two texts can claim one position. The later part stays behind for its own text. */
function gather(whole: string, oldestFirst: readonly Row[]): Gathered {
  const byPosition = new Map<number, Part>();
  for (const row of oldestFirst.filter((candidate) => candidate.whole === whole)) {
    const part = JSON.parse(row.content) as Part;
    if (!byPosition.has(part.part.position)) byPosition.set(part.part.position, part);
  }
  return { whole, parts: [...byPosition.values()].sort((first, second) => first.part.position - second.part.position) };
}

function join(parts: readonly Part[]): Inbound {
  const { id, from, to, part } = parts[0]!;
  return {
    id,
    // A fuller text that starts with the same part is not a retry.
    identity: parts.map((each) => each.id).join(" "),
    from,
    to,
    text: parts.map(({ text }) => text).join(""),
    incomplete: parts.length < part.total,
  };
}

async function store(env: Env, inbound: Part): Promise<Gathered> {
  const { from, to, part } = inbound;
  const whole = await keyedHash(env, "message-parts", JSON.stringify([from, to, part.reference, part.total]));
  const [, held] = await env.DB.batch<Row>([
    env.DB.prepare("INSERT OR IGNORE INTO message_parts (whole, id, at, content) VALUES (?, ?, ?, ?)").bind(
      whole,
      inbound.id,
      Date.now(),
      JSON.stringify(inbound),
    ),
    env.DB.prepare("SELECT whole, content FROM message_parts WHERE whole = ? AND content IS NOT NULL ORDER BY at").bind(
      whole,
    ),
  ]);
  return gather(whole, held!.results);
}

async function finish(env: Env, ctx: Lifetime, texts: readonly Gathered[]): Promise<Handled[]> {
  const handled = await receive(
    env,
    ctx,
    "vonage",
    texts.map(({ parts }) => join(parts)),
  );
  await ifStorageAllows(ctx, "Erasing joined parts", () => {
    const erase = env.DB.prepare("UPDATE message_parts SET content = NULL WHERE whole = ? AND id = ?");
    return env.DB.batch(texts.flatMap(({ whole, parts }) => parts.map(({ id }) => erase.bind(whole, id))));
  });
  return handled;
}

/** Holds a part until its text is whole. If it cannot be held, it goes on alone. */
export async function receivePart(env: Env, ctx: Lifetime, part: Part): Promise<Handled[]> {
  const gathered = await ifStorageAllows(ctx, "Holding a part", () => store(env, part));
  if (!gathered) return receive(env, ctx, "vonage", [join([part])]);
  return gathered.parts.length < part.part.total ? [] : finish(env, ctx, [gathered]);
}

/** Sends on, marked incomplete, the texts whose other parts never came. */
export async function flushOverdueParts(env: Env, ctx: Lifetime, now: number): Promise<void> {
  const [overdue] = await env.DB.batch<Row>([
    env.DB.prepare(
      `SELECT whole, content FROM message_parts WHERE content IS NOT NULL AND whole IN (
         SELECT whole FROM message_parts WHERE (content IS NULL) = 0 AND at < ? LIMIT ?)
       ORDER BY at`,
    ).bind(now - WAIT_FOR_PARTS_MS, MOST_OVERDUE_AT_ONCE),
    env.DB.prepare("DELETE FROM message_parts WHERE (content IS NULL) = 1 AND at < ?").bind(now - REMEMBER_PARTS_MS),
  ]);
  const rows = overdue!.results;
  const texts = [...new Set(rows.map(({ whole }) => whole))].map((whole) => gather(whole, rows));
  if (texts.length > 0) await finish(env, ctx, texts);
}
