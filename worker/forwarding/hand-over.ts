import { ScamcheckError } from "../../shared/src/errors.ts";
import { inBackground, logFailure } from "../background.ts";
import type { Env, Lifetime } from "../env.ts";
import { holdLetters, type HeldLetter, type Letter } from "../stores/outbox.ts";
import { TIMEOUT_SECONDS } from "./deliver.ts";
import { sendHeld, SENT_TOGETHER } from "./held.ts";
import { offerToQueue } from "./queue.ts";

/** Until an attempt must have ended, the scheduled sender leaves its letter alone. */
const ATTEMPT_MS = (TIMEOUT_SECONDS + 5) * 1000;

/** Returns only once the letters are safe, in the queue or else in D1. Throws `storage-unavailable` if neither takes them. */
export async function handOver(env: Env, ctx: Lifetime, letters: readonly Letter[]): Promise<void> {
  if (await offerToQueue(env, letters)) return;
  const now = Date.now();
  const held = letters.map((letter, at): HeldLetter => {
    return { ...letter, attempts: 0, due: at < SENT_TOGETHER ? now + ATTEMPT_MS : now, error: "" };
  });
  try {
    await holdLetters(env, held);
  } catch (error) {
    logFailure("Holding messages for the cron", error);
    throw new ScamcheckError("storage-unavailable", "The message could not be stored for forwarding; send it again.");
  }
  // A one-time code cannot wait for the cron. One group is all that the request has time left for.
  inBackground(ctx, "Forwarding", () => sendHeld(env, ctx, held.slice(0, SENT_TOGETHER), now));
}
