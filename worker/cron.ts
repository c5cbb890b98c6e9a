import { logFailure } from "./background.ts";
import { runCampaignCron } from "./campaigns/index.ts";
import type { Env, Lifetime } from "./env.ts";
import { expireFeedback } from "./feedback/review.ts";
import { runGatewayCron } from "./gateways/index.ts";
import { expireCounts } from "./stores/counts.ts";

/** Runs every task even if one fails, then fails itself so that the failure shows in Cloudflare's cron log. */
export async function runCron(env: Env, ctx: Lifetime, now: number): Promise<void> {
  const outcomes = await Promise.allSettled([
    runGatewayCron(env, ctx, now),
    runCampaignCron(env, ctx, now),
    expireCounts(env, now),
    expireFeedback(env, now),
  ]);
  const failures = outcomes.filter((outcome) => outcome.status === "rejected");
  for (const { reason } of failures) logFailure("A scheduled task", reason);
  if (failures.length > 0) throw new Error(`${failures.length} of ${outcomes.length} scheduled tasks failed.`);
}
