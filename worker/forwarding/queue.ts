import { logFailure, within } from "../background.ts";
import type { Env, Lifetime } from "../env.ts";
import { countEvent } from "../stores/counts.ts";
import { holdLetters, type Letter } from "../stores/outbox.ts";
import { deliver, retryDelay } from "./deliver.ts";

const QUEUE_PATIENCE_MS = 3_000;
const STORAGE_RETRY_SECONDS = 600;

/** Whether the queue took all of them. It takes at most 100 at once. */
export async function offerToQueue(env: Env, letters: readonly Letter[], delaySeconds = 0): Promise<boolean> {
  const queue = env.FORWARD_QUEUE;
  if (!queue) return false;
  const send = async (): Promise<boolean> => {
    try {
      await queue.sendBatch(letters.map(({ id, body }) => ({ body: { id, body }, delaySeconds })));
      return true;
    } catch (error) {
      logFailure("Queueing", error);
      return false;
    }
  };
  return within(QUEUE_PATIENCE_MS, send(), false);
}

async function bury(env: Env, ctx: Lifetime, queued: Message<Letter>, error: string): Promise<void> {
  try {
    await holdLetters(env, [{ ...queued.body, attempts: queued.attempts, due: null, error }]);
    countEvent(env, ctx, "forward-dead");
    queued.ack();
  } catch (cause) {
    logFailure("Storing a dead letter", cause);
    // A fresh copy has new retries and a new lifetime, so the letter outlasts any outage of D1.
    if (await offerToQueue(env, [queued.body], STORAGE_RETRY_SECONDS)) queued.ack();
    else queued.retry({ delaySeconds: STORAGE_RETRY_SECONDS });
  }
}

async function attempt(env: Env, ctx: Lifetime, queued: Message<Letter>): Promise<void> {
  const failure = await deliver(env, ctx, queued.body);
  if (!failure) return queued.ack();
  const delaySeconds = retryDelay(queued.attempts, failure);
  // Buried here, where the cause is known. The dead-letter queue catches only what this code could not finish.
  if (delaySeconds === null) await bury(env, ctx, queued, failure.error);
  else queued.retry({ delaySeconds });
}

/** Consumes both the forwarding queue and its dead-letter queue, whose name ends in "-dead". */
export async function consumeQueue(batch: MessageBatch, env: Env, ctx: Lifetime): Promise<void> {
  const isDead = batch.queue.endsWith("-dead");
  await Promise.all(
    (batch as MessageBatch<Letter>).messages.map((queued) =>
      isDead ? bury(env, ctx, queued, "The queue gave up after its last retry.") : attempt(env, ctx, queued),
    ),
  );
}
