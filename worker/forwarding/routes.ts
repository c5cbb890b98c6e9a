import { Hono } from "hono";
import { replaySchema, type ForwardingStatus } from "../../shared/src/api/gateways.ts";
import type { AppEnv, Env } from "../env.ts";
import { readJson } from "../http/body.ts";
import { describeOutbox } from "../stores/outbox.ts";
import { destinationOf, isForwarding } from "./deliver.ts";
import { discard, replay, sendDueLetters } from "./held.ts";

function describeDestination(env: Env): Pick<ForwardingStatus, "destination" | "problem"> {
  try {
    return { destination: isForwarding(env) ? destinationOf(env).url.origin : null, problem: null };
  } catch (error) {
    return { destination: null, problem: (error as Error).message };
  }
}

async function describeForwarding(env: Env): Promise<ForwardingStatus> {
  return { ...describeDestination(env), ...(await describeOutbox(env)) };
}

export const forwardingAdminRoutes = new Hono<AppEnv>()
  .get("/forwarding", async (c) => c.json(await describeForwarding(c.env)))
  .post("/forwarding/send", async (c) => c.json({ sent: await sendDueLetters(c.env, c.executionCtx, Date.now()) }))
  .post("/forwarding/replay", async (c) =>
    c.json(await replay(c.env, c.executionCtx, (await readJson(c, replaySchema)).id)),
  )
  .delete("/forwarding/dead/:id", async (c) => {
    await discard(c.env, c.req.param("id"));
    return c.json(await describeForwarding(c.env));
  });
