import { Hono, type Context } from "hono";
import { adviceFor, resolveCountry, type AdviceOptions } from "../../shared/src/advice/index.ts";
import type { Audience, BatchResponse, CheckResponse } from "../../shared/src/api/check.ts";
import { inBackground } from "../background.ts";
import { keyOrRateLimit, type OpenEnv } from "../http/access.ts";
import { judge } from "../judge.ts";
import { decide, logKeyedChecks, type KeyedCheck } from "../policy/index.ts";
import { limitMessageBody, readCheckInput, type CheckInput } from "./check-input.ts";

function adviceOptions(c: Context<OpenEnv>, audience: Audience): AdviceOptions {
  return {
    country: resolveCountry({
      requested: audience.country?.toUpperCase(),
      acceptLanguage: c.req.header("Accept-Language"),
      located: c.req.raw.cf?.country as string | undefined,
    }),
    language: audience.language ?? undefined,
    extraChannels: c.env.REPORTING_CHANNELS,
  };
}

async function checkAll(c: Context<OpenEnv>, { submitted, audience }: CheckInput): Promise<CheckResponse[]> {
  const { env, executionCtx: ctx } = c;
  const key = c.get("apiKey");
  const options = adviceOptions(c, audience);
  const answers: CheckResponse[] = [];
  const keyed: KeyedCheck[] = [];
  for (const { id, message } of submitted) {
    const judgement = await judge(env, ctx, message);
    const decision = key && (await decide(env, ctx, judgement));
    if (decision) keyed.push({ id, message, judgement, decision });
    answers.push({ id, ...judgement.result, ...decision, advice: adviceFor(judgement.result, options) });
  }
  if (key && keyed.length > 0) inBackground(ctx, "Logging decisions", () => logKeyedChecks(env, key, keyed));
  return answers;
}

export const checkRoutes = new Hono<OpenEnv>().post("/check", keyOrRateLimit, limitMessageBody, async (c) => {
  const input = await readCheckInput(c);
  const results = await checkAll(c, input);
  return input.isBatch ? c.json({ results } satisfies BatchResponse) : c.json(results[0]);
});
