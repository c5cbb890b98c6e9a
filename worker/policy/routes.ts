import { Hono } from "hono";
import * as z from "zod/mini";
import { allowSenderSchema, decisionSearchSchema } from "../../shared/src/api/gateways.ts";
import { newKeySchema, newRuleSchema, policySchema } from "../../shared/src/api/policy.ts";
import type { AppEnv } from "../env.ts";
import { readJson } from "../http/body.ts";
import { createKey, listKeys, revokeKey } from "./keys.ts";
import { allowSenderOf, findDecisions } from "./look-up.ts";
import { addRule, listRules, removeRule } from "./rules.ts";
import { changePolicy } from "./settings.ts";
import { readPolicy } from "./snapshot.ts";

const policyChangeSchema = z.partial(policySchema);

export const policyAdminRoutes = new Hono<AppEnv>()
  .get("/policy", async (c) => c.json(await readPolicy(c.env)))
  .post("/policy", async (c) => c.json(await changePolicy(c.env, await readJson(c, policyChangeSchema))))
  .get("/rules", async (c) => c.json({ rules: await listRules(c.env) }))
  .post("/rules", async (c) => c.json(await addRule(c.env, await readJson(c, newRuleSchema)), 201))
  .delete("/rules/:id", async (c) => {
    await removeRule(c.env, c.req.param("id"));
    return c.json({ rules: await listRules(c.env) });
  })
  .get("/keys", async (c) => c.json({ keys: await listKeys(c.env) }))
  .post("/keys", async (c) => c.json(await createKey(c.env, (await readJson(c, newKeySchema)).name), 201))
  .delete("/keys/:id", async (c) => {
    await revokeKey(c.env, c.req.param("id"));
    return c.json({ keys: await listKeys(c.env) });
  })
  .post("/decisions/search", async (c) => c.json(await findDecisions(c.env, await readJson(c, decisionSearchSchema))))
  .post("/decisions/allow", async (c) => c.json(await allowSenderOf(c.env, await readJson(c, allowSenderSchema)), 201));
