import { logFailure, within } from "../background.ts";
import type { Lifetime } from "../env.ts";

/** The least patient gateway that retries only once waits five seconds. */
const STORAGE_PATIENCE_MS = 3_000;

/** What `work` gives, or undefined if it fails or is slow. Slow work goes on after the answer. */
export function ifStorageAllows<Value>(
  ctx: Lifetime,
  task: string,
  work: () => Promise<Value>,
): Promise<Value | undefined> {
  const attempt = work().catch((error: unknown) => void logFailure(task, error));
  ctx.waitUntil(attempt);
  return within(STORAGE_PATIENCE_MS, attempt, undefined);
}
