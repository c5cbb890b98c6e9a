import { env } from "cloudflare:workers";
import { expect, it, vi } from "vitest";
import { tinyVersion, uploadForm } from "../support/versions.ts";

it("answers 503, never clear, while the shipped model is empty and none is promoted", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  vi.resetModules();
  vi.doMock("../../shared/data/model/model.bin", () => ({ default: new ArrayBuffer(0) }));
  const { call, callAdmin, postJson } = await import("../support/worker.ts");
  for (const response of [await call("/api/v1/health"), await call("/api/v1/check", postJson({ text: "hello" }))]) {
    expect([response.status, (await response.json()).error.code]).toEqual([503, "model-unavailable"]);
  }

  const { model, report } = tinyVersion("zebra");
  await callAdmin("/models", { method: "POST", body: uploadForm(model, report) });
  await callAdmin(`/models/${report.model}/promote`, postJson({ comparedWith: "shipped" }));
  expect(await env.MODELS.get("live")).toBe(report.model);
  expect((await call("/api/v1/health")).status).toBe(200);
});
