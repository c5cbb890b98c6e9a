import { Hono } from "hono";
import * as z from "zod/mini";
import type { AppEnv } from "../env.ts";
import { parseInput, queryNumber } from "../http/body.ts";
import { COUNTS_KEPT_DAYS } from "../stores/counts.ts";
import { liveModel } from "../stores/live-model.ts";
import { readMetrics } from "../stores/metrics.ts";

const metricsQuery = z.object({ days: queryNumber(7, 1, COUNTS_KEPT_DAYS) });

export const metricsAdminRoutes = new Hono<AppEnv>().get("/metrics", async (c) => {
  const { days } = parseInput(metricsQuery, c.req.query());
  const { id } = await liveModel(c.env, c.executionCtx);
  return c.json(await readMetrics(c.env, days, id));
});
