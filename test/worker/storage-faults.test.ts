import { env } from "cloudflare:workers";
import { expect, it, vi } from "vitest";
import worker from "../../worker/index.ts";
import { ORIGIN, postJson } from "../support/worker.ts";

const PRIZE =
  "You have won a $900 gift card! Pay $1.99 postage in the next hour to claim it: https://prize-desk.example.net";

it("answers from the shipped model in a new isolate whose KV and D1 never answer", async () => {
  const never = () => new Promise(() => {});
  const statement = { bind: () => statement, first: never, all: never, run: never, raw: never };
  const hanging = {
    ...env,
    MODELS: { get: never, getWithMetadata: never },
    DB: { prepare: () => statement, batch: never },
  };
  const ctx = { waitUntil: vi.fn() };
  const response = await worker.fetch(new Request(`${ORIGIN}/api/v1/check`, postJson({ text: PRIZE })), hanging, ctx);
  expect((await response.json()).verdict).toBe("scam");
  const health = await worker.fetch(new Request(`${ORIGIN}/api/v1/health`), hanging, ctx);
  expect(await health.json()).toMatchObject({ status: "degraded", source: "shipped" });
});
