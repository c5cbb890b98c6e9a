import type { GatewayName } from "../../shared/src/api/gateway-settings.ts";
import type { ForwardedEvent, Unchecked } from "../../shared/src/api/gateways.ts";
import type { Policy } from "../../shared/src/api/policy.ts";
import { ScamcheckError } from "../../shared/src/errors.ts";
import { hexDigest } from "../../shared/src/gateways/bytes.ts";
import { LIMITS } from "../../shared/src/limits.ts";
import { logFailure, sleep } from "../background.ts";
import type { Env, Lifetime } from "../env.ts";
import { isForwarding } from "../forwarding/deliver.ts";
import { handOver } from "../forwarding/hand-over.ts";
import { judge } from "../judge.ts";
import { decideUnder } from "../policy/index.ts";
import { currentSnapshot } from "../policy/snapshot.ts";
import {
  claimDecisions,
  CLAIM_LAPSES_MS,
  recordDecisions,
  releaseClaims,
  type Arrival,
  type DecisionEntry,
} from "../stores/decisions.ts";
import type { Letter } from "../stores/outbox.ts";
import type { Inbound } from "./adapter.ts";
import { ifStorageAllows } from "./patience.ts";
import { isReplyNumber } from "./replies.ts";

const FIRST_PAUSE_MS = 25;
const LONGEST_MESSAGE_ID = 200;

interface Identified extends Arrival {
  source: GatewayName;
  inbound: Inbound;
}

export interface Handled extends Identified, Omit<DecisionEntry, "source"> {
  /** Whether this is certainly the first time: false while the log is off or down. */
  claimed: boolean;
}

interface Run {
  env: Env;
  ctx: Lifetime;
  policy: Policy;
}

/** The id follows from the gateway's own, so every retry gets the same one even with no storage at all. */
async function identify(source: GatewayName, inbound: Inbound): Promise<Identified> {
  const own = inbound.id || crypto.randomUUID();
  const digest = await hexDigest("SHA-256", JSON.stringify([source, own, inbound.identity ?? ""]));
  const messageId = own.slice(0, LONGEST_MESSAGE_ID);
  return { id: `msg_${digest.slice(0, 32)}`, messageId, source, sender: inbound.from, inbound };
}

function whyUnchecked(error: unknown): Unchecked {
  const code = error instanceof ScamcheckError ? error.code : undefined;
  if (code === "model-unavailable" || code === "text-too-long") return code;
  logFailure("Checking a gateway's message", error);
  return "internal";
}

async function check({ env, ctx, policy }: Run, inbound: Inbound): Promise<Pick<Handled, "judgement" | "unchecked">> {
  if (inbound.encrypted) return { judgement: null, unchecked: "encrypted" };
  // Someone who forwards a text to us is not its sender, so neither rules nor the model may judge it by their number.
  const sender = isReplyNumber(policy, inbound.to) ? undefined : inbound.from || undefined;
  try {
    return { judgement: await judge(env, ctx, { text: inbound.text, sender }) };
  } catch (error) {
    return { judgement: null, unchecked: whyUnchecked(error) };
  }
}

function letterOf({ id, messageId, source, inbound, judgement, unchecked, decision }: Handled): Letter {
  const { from, to, text, media = [], incomplete = false } = inbound;
  const event: ForwardedEvent = {
    type: "message.received",
    timestamp: new Date().toISOString(),
    data: {
      gateway: source,
      message: { id: messageId, from, to, text, media, incomplete },
      verdict: judgement?.result.verdict ?? "unknown",
      ...decision,
      unchecked: unchecked ?? null,
      result: judgement?.result ?? null,
    },
  };
  return { id, body: JSON.stringify(event) };
}

/** Judges, forwards and only then logs, so that a message counts as done only once it is safe. */
async function handle(run: Run, arrivals: readonly Identified[], claimed: boolean): Promise<Handled[]> {
  const { env, ctx, policy } = run;
  if (arrivals.length === 0) return [];
  const handled: Handled[] = [];
  for (const arrival of arrivals) {
    const checked = await check(run, arrival.inbound);
    handled.push({
      ...arrival,
      ...checked,
      text: arrival.inbound.text,
      decision: decideUnder(policy, checked.judgement),
      claimed,
    });
  }
  try {
    if (isForwarding(env)) await handOver(env, ctx, handled.map(letterOf));
  } catch (error) {
    await ifStorageAllows(ctx, "Releasing claims", () => releaseClaims(env, arrivals));
    throw error;
  }
  if (policy.logDays > 0) {
    const logging = ifStorageAllows(ctx, "Logging decisions", () => recordDecisions(env, handled, policy.logText));
    // D1 has just failed to answer the claim; the gateway should not wait for it a second time.
    if (claimed) await logging;
  }
  return handled;
}

/** A retry that meets its twin in mid-flight waits for it, since acknowledging would lose the text if the twin failed. */
async function handleOnce(run: Run, arrivals: readonly Identified[]): Promise<Handled[]> {
  const handled: Handled[] = [];
  let open = arrivals;
  for (let pause = FIRST_PAUSE_MS; ; pause *= 2) {
    const claims = await ifStorageAllows(run.ctx, "Claiming messages", () => claimDecisions(run.env, open));
    // Without D1 a retry may be forwarded again, under the same id. That is better than losing a text.
    if (!claims) return [...handled, ...(await handle(run, open, false))];
    handled.push(
      ...(await handle(
        run,
        open.filter((_, at) => claims[at] === "won"),
        true,
      )),
    );
    open = open.filter((_, at) => claims[at] === "busy");
    if (open.length === 0) return handled;
    if (pause > CLAIM_LAPSES_MS) {
      throw new ScamcheckError(
        "storage-unavailable",
        "Another delivery of this message is still being handled; send it again.",
      );
    }
    await sleep(pause);
  }
}

/**
 * The one path for every gateway's texts. Gives those that were new. When it returns, each text is safe and may be
 * acknowledged; otherwise it throws `storage-unavailable`.
 */
export async function receive(
  env: Env,
  ctx: Lifetime,
  gateway: GatewayName,
  texts: readonly Inbound[],
): Promise<Handled[]> {
  const run = { env, ctx, policy: (await currentSnapshot(env, ctx)).policy };
  const identified = await Promise.all(texts.map((inbound) => identify(gateway, inbound)));
  const arrivals = [...new Map(identified.map((arrival) => [arrival.id, arrival])).values()];
  const handled: Handled[] = [];
  for (let first = 0; first < arrivals.length; first += LIMITS.batchMessages) {
    const batch = arrivals.slice(first, first + LIMITS.batchMessages);
    handled.push(...(await (run.policy.logDays > 0 ? handleOnce(run, batch) : handle(run, batch, false))));
  }
  return handled;
}
