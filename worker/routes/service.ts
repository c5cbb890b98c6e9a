import { Hono } from "hono";
import type { Health } from "../../shared/src/api/service.ts";
import type { AppEnv } from "../env.ts";
import { isLiveModelCurrent, liveModel } from "../stores/live-model.ts";
import { shippedModel } from "../stores/shipped.ts";
import { describeApi } from "./openapi.ts";

export const serviceRoutes = new Hono<AppEnv>()
  .get("/health", async (c) => {
    const model = await liveModel(c.env, c.executionCtx);
    return c.json({
      status: isLiveModelCurrent() ? "ok" : "degraded",
      model: model.id,
      source: model === shippedModel ? "shipped" : "kv",
    } satisfies Health);
  })
  .get("/openapi.json", (c) => c.json(describeApi()));
