import { Hono } from "hono";
import { joinBytes } from "../shared/src/gateways/bytes.ts";
import { decodeModel } from "../shared/src/model/load.ts";
import { app } from "./app.ts";
import { createCheckRoutes } from "./intake/api/check.ts";
import { twilio } from "./intake/gateways/adapters/twilio.ts";
import { receive } from "./intake/gateways/pipeline.ts";
import { createIsolate, type WorkerEnv } from "./isolate.ts";
import { findApiKey } from "./keys/store.ts";
import { SAMPLE_MESSAGES, shippedFile, shippedModel } from "./models/shipped.ts";
import { logFailure } from "./platform/background.ts";
import { securityHeaders } from "./platform/http/headers.ts";
import { EMAIL, TEXTS } from "./rehearsal/messages.ts";
import { BINDINGS } from "./rehearsal/storage.ts";

/** V8 interprets a pattern on its first use and compiles it on the next. */
const ROUNDS = 3;
const ORIGIN = "https://example.org";

// Outside a request, no request or response can be made with a body.
const bodiless = new Hono().use(securityHeaders).route(
  "/",
  createCheckRoutes(() => new Response()),
);

async function check(env: WorkerEnv, type: string, body: string): Promise<void> {
  const headers = { "Content-Type": type, "Content-Length": "1", "Accept-Language": "en-GB,en;q=0.9" };
  const request = Object.assign(new Request(`${ORIGIN}/check`, { method: "POST", headers }), {
    text: async () => body,
    arrayBuffer: async () => joinBytes(body).buffer,
  });
  const { ok, status } = await bodiless.fetch(request, env);
  if (!ok) throw new Error(`a check was answered with ${status}`);
}

async function rehearseWebhook(env: WorkerEnv): Promise<void> {
  const fields = new URLSearchParams({ MessageSid: "SM1", From: "+12025550143", To: "+12025550100", Body: TEXTS[0]! });
  const webhook = { method: "POST", url: ORIGIN, header: () => "", body: joinBytes(fields.toString()) } as const;
  await twilio.verify!(webhook, "token", env);
  await receive(env, "twilio", twilio.parse(webhook));
}

async function rehearse(env: WorkerEnv): Promise<void> {
  await app.request("/api/v1/check", { method: "OPTIONS", headers: { Origin: ORIGIN } });
  await findApiKey(env, `sck_${"0".repeat(48)}`);
  for (const { text, sender } of SAMPLE_MESSAGES)
    await check(env, "application/json", JSON.stringify({ text, sender }));
  for (const text of TEXTS) await check(env, "application/json", JSON.stringify({ text }));
  await check(env, "message/rfc822", EMAIL);
  await rehearseWebhook(env);
  // As for a promoted model.
  decodeModel(shippedFile);
}

/** Runs `work` in a new isolate, and waits for what it leaves in the background. */
async function inRehearsal(work: (env: WorkerEnv) => Promise<void>): Promise<void> {
  const background: Promise<unknown>[] = [];
  const env = createIsolate()(BINDINGS, { waitUntil: (left) => void background.push(left) });
  env.timer = async () => {};
  env.withTimeout = (_, awaited) => awaited;
  await work(env);
  await Promise.all(background);
}

/** Start-up has a CPU allowance of its own, so what is built and compiled here is not charged to the first request. */
export async function warmUp(): Promise<void> {
  try {
    for (let round = 0; shippedModel && round < ROUNDS; round++) await inRehearsal(rehearse);
  } catch (error) {
    logFailure("Warming up", error);
  }
}
