import type { Lifetime } from "./env.ts";

export function logFailure(task: string, error: unknown): void {
  console.error(`${task} failed: ${error instanceof Error ? error.message : String(error)}`);
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** One timer serves all of a request's background work, however many messages it holds. */
const answered = new WeakMap<Lifetime, Promise<void>>();

/** Runs `work` once the answer is on its way. A failure is logged under `task` and goes no further. */
export function inBackground(ctx: Lifetime, task: string, work: () => Promise<unknown>): void {
  const start = answered.get(ctx) ?? sleep(0).then(() => void answered.delete(ctx));
  answered.set(ctx, start);
  ctx.waitUntil(start.then(work).catch((error: unknown) => logFailure(task, error)));
}

/** What `work` gives, or `fallback` if it takes too long. The work itself is not cancelled. */
export async function within<Value>(milliseconds: number, work: Promise<Value>, fallback: Value): Promise<Value> {
  let timer: ReturnType<typeof setTimeout> | null = null;
  const late = new Promise<Value>((resolve) => {
    timer = setTimeout(() => resolve(fallback), milliseconds);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
