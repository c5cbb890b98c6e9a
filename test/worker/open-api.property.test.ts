import { env } from "cloudflare:workers";
import fc from "fast-check";
import { expect, it } from "vitest";
import { checkResponseSchema } from "../../shared/src/api/check.ts";
import { errorSchema } from "../../shared/src/api/service.ts";
import { call, callAdmin, postJson } from "../support/worker.ts";

const runs = { numRuns: Number(env.FUZZ_RUNS), seed: Number(env.FUZZ_SEED) };
const anyText = fc.string({ unit: "binary", maxLength: 200 });

it("answers any JSON with a verdict or with the caller's error", async () => {
  const field = fc.oneof(anyText, fc.jsonValue());
  const body = fc.oneof(
    fc.jsonValue(),
    fc.record({ text: field, sender: field, language: field }, { requiredKeys: ["text"] }),
  );
  const property = fc.asyncProperty(body, async (json) => {
    const response = await call("/api/v1/check", postJson(json));
    expect([200, 400]).toContain(response.status);
    (response.ok ? checkResponseSchema : errorSchema).parse(await response.json());
  });
  await fc.assert(property, runs);
});

it("gives back any reported text unchanged, and applies its label once accepted", async () => {
  const property = fc.asyncProperty(anyText, async (ending) => {
    const text = `Hello ${ending}`;
    await env.DB.exec("DELETE FROM feedback; DELETE FROM feedback_quota");
    await call("/api/v1/feedback", postJson({ text, label: "scam" }));
    const { items } = await (await callAdmin("/feedback")).json();
    expect(items).toMatchObject([{ text }]);
    await callAdmin("/feedback/review", postJson({ ids: [items[0].id], action: "accept" }));
    const { reasons } = await (await call("/api/v1/check", postJson({ text }))).json();
    expect(reasons[0].code).toBe("known-message");
  });
  await fc.assert(property, {
    ...runs,
    examples: [["\u0000 after a null"], ["'); DROP TABLE feedback; --"], ["\ud83d"]],
  });
}, 0);
