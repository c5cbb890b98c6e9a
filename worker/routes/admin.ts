import { Hono } from "hono";
import { MODEL_UPLOAD_BYTES } from "../../shared/src/api/models.ts";
import { campaignAdminRoutes } from "../campaigns/index.ts";
import { runCron } from "../cron.ts";
import type { AppEnv } from "../env.ts";
import { gatewayAdminRoutes } from "../gateways/index.ts";
import { requireAdmin } from "../http/access.ts";
import { limitBody } from "../http/body.ts";
import { feedbackAdminRoutes } from "./feedback.ts";
import { metricsAdminRoutes } from "./metrics.ts";
import { modelAdminRoutes } from "./models.ts";

export const adminRoutes = new Hono<AppEnv>()
  .use(requireAdmin, limitBody(MODEL_UPLOAD_BYTES))
  .post("/cron", async (c) => {
    await runCron(c.env, c.executionCtx, Date.now());
    return c.body(null, 204);
  })
  .route("/", modelAdminRoutes)
  .route("/", feedbackAdminRoutes)
  .route("/", metricsAdminRoutes)
  .route("/", gatewayAdminRoutes)
  .route("/", campaignAdminRoutes);
