import { env } from "cloudflare:workers";
import { expect, it } from "vitest";
import { SCAM } from "../support/gateways.ts";
import { call, postJson } from "../support/worker.ts";

it("writes a check's counts and its campaign print in one round trip to D1", async () => {
  await call("/api/v1/check", postJson({ text: SCAM }));
  const batches = [];
  let prepared = 0;
  const DB = {
    prepare(sql) {
      prepared++;
      return env.DB.prepare(sql);
    },
    batch(statements) {
      batches.push(statements.length);
      return env.DB.batch(statements);
    },
  };
  expect((await call("/api/v1/check", postJson({ text: SCAM }), { DB })).status).toBe(200);
  expect({ prepared, batches }).toEqual({ prepared: 2, batches: [2] });
});
