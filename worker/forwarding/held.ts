// Sends the letters that D1 holds: those that no queue took, and dead letters that the admin replays.
import type { Replayed } from "../../shared/src/api/gateways.ts";
import { ScamcheckError } from "../../shared/src/errors.ts";
import type { Env, Lifetime } from "../env.ts";
import { countEvent } from "../stores/counts.ts";
import {
  deadLetters,
  dropLetters,
  dueLetters,
  holdLetters,
  reviveDeadLetters,
  type HeldLetter,
} from "../stores/outbox.ts";
import { deliver, retryDelay, type Failure } from "./deliver.ts";
import { offerToQueue } from "./queue.ts";

/** The free plan allows an invocation 50 outgoing requests, six at a time. */
const MOST_SENT_AT_ONCE = 40;
export const SENT_TOGETHER = 5;
const QUEUED_TOGETHER = 50;
const MOST_QUEUE_BATCHES = 8;

interface Round {
  sent: HeldLetter[];
  failed: { letter: HeldLetter; failure: Failure }[];
}

/** Stops at the first group that fails whole: the receiver is down, and each try may take the full timeout. */
async function sendRound(env: Env, ctx: Lifetime, letters: readonly HeldLetter[]): Promise<Round> {
  const round: Round = { sent: [], failed: [] };
  for (let first = 0; first < letters.length; first += SENT_TOGETHER) {
    const group = letters.slice(first, first + SENT_TOGETHER);
    const failures = await Promise.all(group.map((letter) => deliver(env, ctx, letter)));
    group.forEach((letter, at) => {
      const failure = failures[at];
      if (failure) round.failed.push({ letter, failure });
      else round.sent.push(letter);
    });
    if (failures.every(Boolean)) break;
  }
  await dropLetters(env, round.sent);
  return round;
}

function rescheduled(letter: HeldLetter, failure: Failure, now: number): HeldLetter {
  const attempts = letter.attempts + 1;
  const delay = retryDelay(attempts, failure);
  return { ...letter, attempts, error: failure.error, due: delay === null ? null : now + delay * 1000 };
}

/** A backlog is cleared far sooner by the queue, once that takes messages again. */
async function requeueBacklog(env: Env, now: number): Promise<void> {
  for (let batch = 0; batch < MOST_QUEUE_BATCHES; batch++) {
    const letters = await dueLetters(env, now, QUEUED_TOGETHER);
    if (letters.length === 0 || !(await offerToQueue(env, letters))) return;
    await dropLetters(env, letters);
  }
}

/** Tries each letter once, and drops or postpones it. Gives the number delivered. */
export async function sendHeld(env: Env, ctx: Lifetime, letters: readonly HeldLetter[], now: number): Promise<number> {
  const { sent, failed } = await sendRound(env, ctx, letters);
  const postponed = failed.map(({ letter, failure }) => rescheduled(letter, failure, now));
  await holdLetters(env, postponed);
  for (const { due } of postponed) if (due === null) countEvent(env, ctx, "forward-dead");
  return sent.length;
}

/** Gives the number delivered; more may still be due. */
export async function sendDueLetters(env: Env, ctx: Lifetime, now: number): Promise<number> {
  const sent = await sendHeld(env, ctx, await dueLetters(env, now, MOST_SENT_AT_ONCE), now);
  if (sent > 0 && env.FORWARD_QUEUE) await requeueBacklog(env, now);
  return sent;
}

async function findDead(env: Env, id?: string): Promise<HeldLetter[]> {
  const letters = await deadLetters(env, MOST_SENT_AT_ONCE, id);
  if (id !== undefined && letters.length === 0) throw new ScamcheckError("not-found", "There is no such dead letter.");
  return letters;
}

/** Sends one dead letter, or the first of all, at once. If the receiver takes any, the rest go back to the cron. */
export async function replay(env: Env, ctx: Lifetime, id?: string): Promise<Replayed> {
  const { sent, failed } = await sendRound(env, ctx, await findDead(env, id));
  await holdLetters(
    env,
    failed.map(({ letter, failure }) => ({ ...letter, attempts: letter.attempts + 1, error: failure.error })),
  );
  if (sent.length === 0) return { sent: 0, waiting: 0, error: failed[0]?.failure.error ?? null };
  return { sent: sent.length, waiting: id === undefined ? await reviveDeadLetters(env, Date.now()) : 0, error: null };
}

export async function discard(env: Env, id: string): Promise<void> {
  await dropLetters(env, await findDead(env, id));
}
