import { Hono } from "hono";
import type { AppEnv, Env, Lifetime } from "../env.ts";
import { sendDueLetters } from "../forwarding/held.ts";
import { forwardingAdminRoutes } from "../forwarding/routes.ts";
import { policyAdminRoutes } from "../policy/routes.ts";
import { readPolicy } from "../policy/snapshot.ts";
import { expireDecisions } from "../stores/decisions.ts";
import { expireMarks } from "../stores/marks.ts";
import { flushOverdueParts } from "./parts.ts";
import { describeGateways } from "./routes.ts";

export type { GatewaySettings } from "../../shared/src/api/gateway-settings.ts";
export { consumeQueue } from "../forwarding/queue.ts";
export { webhookRoutes } from "./routes.ts";

/** Mounted at /api/v1/admin, behind the admin token. */
export const gatewayAdminRoutes = new Hono<AppEnv>()
  .get("/gateways", (c) => c.json({ gateways: describeGateways(c.env) }))
  .route("/", policyAdminRoutes)
  .route("/", forwardingAdminRoutes);

/** Runs every five minutes. One task's failure does not stop the others. */
export async function runGatewayCron(env: Env, ctx: Lifetime, now: number): Promise<void> {
  const outcomes = await Promise.allSettled([
    sendDueLetters(env, ctx, now),
    flushOverdueParts(env, ctx, now),
    // Not the cached policy: its default would cut short a longer retention.
    readPolicy(env).then((policy) => expireDecisions(env, policy, now)),
    expireMarks(env, now),
  ]);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}
