import { inBackground, sleep } from "../background.ts";
import type { Env, Lifetime } from "../env.ts";

/** Work may outlive its response by 30 seconds; the rest is left for the write. */
const LONGEST_DELAY_SECONDS = 20;
const LIFETIME_MS = 30_000;

export interface WriteBuffer<Pending> {
  /** What is waiting to be written, for the caller to add to at once. A write is then sure to follow. */
  pending(env: Env, ctx: Lifetime): Pending;
  /** Writes now, so that a reader in this isolate sees everything. */
  flush(env: Env): Promise<void>;
}

function delaySeconds(env: Env): number {
  const seconds = Number(env.FLUSH_SECONDS ?? LONGEST_DELAY_SECONDS);
  return seconds >= 0 ? Math.min(seconds, LONGEST_DELAY_SECONDS) : LONGEST_DELAY_SECONDS;
}

const delays = new WeakMap<Lifetime, Promise<void>>();

/** The buffers that one request opens wake together, so that their writes can share a round trip. */
function delayFor(env: Env, ctx: Lifetime): Promise<void> {
  const delay = delays.get(ctx) ?? sleep(delaySeconds(env) * 1000).then(() => void delays.delete(ctx));
  delays.set(ctx, delay);
  return delay;
}

/**
 * Gathers an isolate's counts into one write. The request that opens a buffer stays alive to write it, so a quiet
 * isolate loses nothing. What a failed write held is dropped. Create it at module level.
 */
export function writeBuffer<Pending>(
  name: string,
  empty: () => Pending,
  write: (env: Env, pending: Pending) => Promise<unknown>,
): WriteBuffer<Pending> {
  let waiting: Pending | null = null;
  let scheduledAt = 0;
  let lastWrite: Promise<unknown> = Promise.resolve();

  async function flush(env: Env): Promise<void> {
    const taken = waiting;
    waiting = null;
    if (taken === null) {
      await lastWrite;
      return;
    }
    const writing = write(env, taken);
    lastWrite = writing.catch(() => {});
    await writing;
  }

  return {
    pending(env, ctx) {
      // The second case: the runtime ended the request that was to write it.
      if (waiting === null || Date.now() - scheduledAt > LIFETIME_MS) {
        scheduledAt = Date.now();
        inBackground(ctx, `Writing ${name}`, () => delayFor(env, ctx).then(() => flush(env)));
      }
      return (waiting ??= empty());
    },
    flush,
  };
}
