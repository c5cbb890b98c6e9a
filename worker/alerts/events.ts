// What is wrong now. No wording here may hold anything from a message, not even a link's domain.
import type { AlertType } from "../../shared/src/api/alerts.ts";
import { warnedIn } from "../../shared/src/api/campaigns.ts";
import type { CountedEvent } from "../../shared/src/api/metrics.ts";
import { risingCampaigns } from "../campaigns/list.ts";
import { listLists } from "../lists/store.ts";
import { readCounts, type CountsEnv } from "../metrics/counts.ts";
import { readLive, type ModelEnv } from "../models/live.ts";
import { shippedModel } from "../models/shipped.ts";
import { HOUR_MS } from "../platform/time.ts";

export type AlertsEnv = CountsEnv & ModelEnv;

export interface OngoingEvent {
  type: AlertType;
  /** Tells it from others of its type. */
  subject?: string;
  text: string;
}

const FEWEST_FAILURES = 3;
/** A busy receiver drops the odd request, which a retry mends. */
const TOLERATED_FAILURES = 0.05;

async function campaignEvents(env: AlertsEnv, now: number): Promise<OngoingEvent[]> {
  return (await risingCampaigns(env, now)).map(({ id, recent, messages, verdicts, family, keys }) => {
    const names = keys.map(({ name }) => name ?? "a revoked key").join(", ");
    const sentences = [
      `Campaign ${id} is rising, with ${recent} messages in this hour and the last.`,
      `${warnedIn(verdicts)} of its ${messages} messages were warned about${family ? `, as ${family} scams` : ""}.`,
      ...(names ? [`It came through the API keys: ${names}.`] : []),
    ];
    return { type: "campaign.rising", subject: id, text: sentences.join(" ") };
  });
}

async function forwardingEvents(env: AlertsEnv, now: number): Promise<OngoingEvent[]> {
  const hours = await readCounts(env, (Math.floor(now / HOUR_MS) - 1) * HOUR_MS);
  const total = (event: CountedEvent): number =>
    hours.reduce((sum, { counts }) => sum + (counts[`event:${event}`] ?? 0), 0);
  const [sent, failed, dead] = [total("forward-sent"), total("forward-failed"), total("forward-dead")];
  if (dead === 0 && failed < Math.max(FEWEST_FAILURES, sent * TOLERATED_FAILURES)) return [];
  const text = `Forwarding is failing. In this hour and the last, ${failed} of ${failed + sent} attempts failed, and ${dead} texts became dead letters.`;
  return [{ type: "forwarding.failing", text }];
}

async function modelEvents(env: AlertsEnv): Promise<OngoingEvent[]> {
  const serving = await env.model.get(env);
  // The cache also gives up on a read that is merely slow, so a failure is confirmed.
  if (serving && env.model.isCurrent()) return [];
  if (await readLive(env, serving, shippedModel).catch(() => null)) return [];
  const text = `The live model cannot be read, so ${serving ? `model ${serving.id} is serving instead` : "nothing is being checked"}.`;
  return [{ type: "model.degraded", text }];
}

async function listEvents(env: AlertsEnv, now: number): Promise<OngoingEvent[]> {
  return (await listLists(env, now))
    .filter(({ stale }) => stale)
    .map(({ name, updated }) => ({
      type: "list.stale",
      subject: `${name} ${updated}`,
      text: `The block list ${name} was last loaded ${Math.floor((now - updated) / HOUR_MS)} hours ago. It stays in force.`,
    }));
}

export async function ongoingEvents(env: AlertsEnv, now: number): Promise<OngoingEvent[]> {
  const finders = [modelEvents, forwardingEvents, listEvents, campaignEvents];
  return (await Promise.all(finders.map((find) => find(env, now)))).flat();
}
