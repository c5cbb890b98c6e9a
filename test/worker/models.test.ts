import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { withThresholds } from "../../shared/src/evaluation/new-thresholds.ts";
import { parseReport } from "../../shared/src/evaluation/report.ts";
import { decodeContents, encodeModel } from "../../shared/src/model/file/format.ts";
import { shippedModel, shippedReport } from "../../worker/models/shipped.ts";
import { tinyVersion, uploadForm } from "../support/versions.ts";
import { brokenBinding, call, callAdmin, passSeconds, postJson } from "../support/worker.ts";

const [zebra, walrus] = [tinyVersion("zebra"), tinyVersion("walrus")];
const [ZEBRA, WALRUS, SHIPPED] = [zebra.report.model, walrus.report.model, shippedModel.id];

const upload = ({ model, report }, note?, overrides?) =>
  callAdmin("/models", { method: "POST", body: uploadForm(model, report, note) }, overrides);
const list = async () => (await callAdmin("/models")).json();
const promote = async (id, body = {}, overrides?) =>
  callAdmin(`/models/${id}/promote`, postJson({ comparedWith: (await list()).live, ...body }), overrides);
const rollBack = () => callAdmin("/models/rollback", { method: "POST" });
const serving = async (overrides?) =>
  (await (await call("/api/v1/check", postJson({ text: "zebra" }), overrides)).json()).model;
const health = async (overrides?) => (await call("/api/v1/health", {}, overrides)).json();

function withByte(bytes, at, value) {
  const changed = bytes.slice();
  changed[at] = value;
  return changed;
}

const DAMAGED = {
  truncated: zebra.model.slice(0, -8),
  corrupt: withByte(zebra.model, 100, zebra.model[100] ^ 1),
  "newer-format": withByte(zebra.model, 8, 99),
  empty: new Uint8Array(),
};

beforeEach(async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  await env.DB.exec("DELETE FROM releases; DELETE FROM models");
  for (const { name } of (await env.MODELS.list()).keys) await env.MODELS.delete(name);
  passSeconds(60);
  await serving();
});

describe("versions", () => {
  it("lists the shipped model and serves its report on a fresh install", async () => {
    expect(await list()).toMatchObject({
      live: SHIPPED,
      previous: null,
      models: [{ id: SHIPPED, uploaded: null }],
      log: [],
    });
    expect(parseReport(await (await callAdmin("/report")).json()).model).toBe(SHIPPED);
  });

  it("stores an upload without promoting it, and gives it back unchanged", async () => {
    expect(await (await upload(zebra, "first")).json()).toMatchObject({
      id: ZEBRA,
      parts: { sms: { method: "multinomial" } },
    });
    await upload({ ...zebra, report: { ...zebra.report, seed: 99 } }, "second");
    expect((await list()).models.map(({ note }) => note)).toEqual(["first", expect.any(String)]);
    expect(await (await callAdmin(`/models/${ZEBRA}/report.json`)).json()).toEqual(zebra.report);
    expect(new Uint8Array(await (await callAdmin(`/models/${ZEBRA}/model.bin`)).arrayBuffer())).toEqual(zebra.model);
    expect(await serving()).toBe(SHIPPED);
  });

  it.each(Object.entries(DAMAGED))("refuses a %s upload", async (_name, model) => {
    const response = await upload({ model, report: zebra.report });
    expect([response.status, (await response.json()).error.code]).toEqual([400, expect.stringMatching(/^model-/)]);
    expect((await env.MODELS.list()).keys).toEqual([]);
  });

  it("refuses a model whose weights are not numbers", async () => {
    const contents = decodeContents(zebra.model.slice());
    for (const array of Object.values(contents.parts.sms.arrays))
      if (array instanceof Float32Array || array instanceof Float64Array) array.fill(NaN);
    const model = encodeModel(contents);
    const response = await upload({ model, report: { ...zebra.report, model: decodeContents(model).id } });
    expect((await response.json()).error.code).toBe("model-corrupt");
  });

  it("refuses another model's report, and an upload that breaks off", async () => {
    expect((await (await upload({ model: zebra.model, report: walrus.report })).json()).error.code).toBe(
      "report-mismatch",
    );
    const whole = new Response(uploadForm(zebra.model, zebra.report));
    const headers = { "Content-Type": whole.headers.get("Content-Type") };
    const body = (await whole.arrayBuffer()).slice(0, 600);
    expect((await callAdmin("/models", { method: "POST", headers, body })).status).toBe(400);
    expect((await list()).models).toHaveLength(1);
  });
});

describe("releases", () => {
  it("promotes, and rolls back step by step to the shipped model", async () => {
    await Promise.all([upload(zebra), upload(walrus)]);
    await promote(ZEBRA);
    expect(await health()).toEqual({ status: "ok", model: ZEBRA, source: "kv" });
    await promote(WALRUS, { forced: true });
    await promote(WALRUS);
    expect(await serving()).toBe(WALRUS);
    await rollBack();
    expect(await serving()).toBe(ZEBRA);
    await rollBack();
    expect(await health()).toEqual({ status: "ok", model: SHIPPED, source: "shipped" });
    expect((await rollBack()).status).toBe(409);
    expect((await list()).log.map(({ action, model, forced }) => [action, model, forced])).toEqual([
      ["rollback", "shipped", false],
      ["rollback", ZEBRA, false],
      ["promote", WALRUS, true],
      ["promote", ZEBRA, false],
    ]);
  });

  it("goes back once however often a rollback from one model is sent", async () => {
    await Promise.all([upload(zebra), upload(walrus)]);
    await promote(ZEBRA);
    await promote(WALRUS);
    const send = async () => (await callAdmin(`/models/rollback?from=${WALRUS}`, { method: "POST" })).status;
    expect([await send(), await send()]).toEqual([200, 409]);
    expect(await serving()).toBe(ZEBRA);
  });

  it("refuses an unknown model, and one compared with a model that is no longer live", async () => {
    await upload(zebra);
    expect((await promote(WALRUS)).status).toBe(404);
    expect((await promote(ZEBRA, { comparedWith: WALRUS })).status).toBe(409);
    expect(await serving()).toBe(SHIPPED);
  });

  it("lets only one of two simultaneous promotions through", async () => {
    await Promise.all([upload(zebra), upload(walrus)]);
    const responses = await Promise.all([ZEBRA, WALRUS].map((id) => promote(id, { comparedWith: SHIPPED })));
    expect(responses.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(await serving()).toBe((await list()).live);
  });

  it("logs no promotion that KV did not take", async () => {
    await upload(zebra);
    const MODELS = {
      get: (...args) => env.MODELS.get(...args),
      put: () => Promise.reject(new Error("KV PUT failed: 500")),
    };
    expect((await promote(ZEBRA, {}, { MODELS })).status).toBe(503);
    expect(await list()).toMatchObject({ live: SHIPPED, log: [] });
  });

  it("fails no request while models are swapped under load", async () => {
    await Promise.all([upload(zebra), upload(walrus)]);
    let swapping = true;
    const seen = new Set();
    const callers = Array.from({ length: 4 }, async () => {
      while (swapping) {
        seen.add(await serving());
        // A check that needs no storage never yields, and would starve the swap.
        await scheduler.wait(0);
      }
    });
    for (const swap of [() => promote(ZEBRA), () => promote(WALRUS), rollBack, rollBack]) {
      await swap();
      seen.add(await serving());
    }
    swapping = false;
    await Promise.all(callers);
    expect(seen).toEqual(new Set([SHIPPED, ZEBRA, WALRUS]));
  });
});

describe("the shipped model with other thresholds", () => {
  const strict = withThresholds(shippedModel, JSON.parse(shippedReport), "sms", { suspicious: 0, scam: 0.99 });
  const STRICT = strict.report.model;
  const judged = async () => (await call("/api/v1/check", postJson({ text: "See you at six" }))).json();

  beforeEach(async () => {
    await upload(strict);
    await promote(STRICT);
  });

  it("is served without its file being read, until it is rolled back", async () => {
    await env.MODELS.delete(`model:${STRICT}`);
    expect(await judged()).toMatchObject({ model: STRICT, verdict: "suspicious" });
    await rollBack();
    expect(await judged()).toMatchObject({ model: SHIPPED, verdict: "clear" });
  });

  it("is read from its file once an upgrade ships another model", async () => {
    const metadata = { base: "0123456789abcdef", thresholds: { sms: { suspicious: 1, scam: 1 } } };
    await env.MODELS.put("live", STRICT, { metadata });
    expect(await judged()).toMatchObject({ model: STRICT, verdict: "suspicious" });
  });

  it("does not stand in for a model that differs in more than its thresholds", async () => {
    const sms = { ...shippedModel.parts.sms, calibration: { slope: 1, intercept: 30 } };
    const model = encodeModel({ ...shippedModel, parts: { ...shippedModel.parts, sms } });
    const { id } = decodeContents(model);
    await upload({ model, report: { ...strict.report, model: id } });
    await promote(id);
    expect((await env.MODELS.getWithMetadata("live")).metadata).toEqual({ base: SHIPPED });
    expect(await judged()).toMatchObject({ model: id, verdict: "scam" });
  });

  it("lends its word lists to no model that has others", async () => {
    await upload(zebra);
    await promote(ZEBRA);
    expect(await env.MODELS.getWithMetadata("live")).toMatchObject({ value: ZEBRA, metadata: null });
  });
});

describe("trouble with KV", () => {
  beforeEach(async () => {
    await upload(walrus);
    await promote(WALRUS);
    await serving();
  });

  it("follows a promotion made elsewhere within a minute, reading KV only now and then", async () => {
    await env.MODELS.put(`model:${ZEBRA}`, zebra.model);
    await env.MODELS.put("live", ZEBRA);
    passSeconds(20);
    await serving();
    expect(await serving()).toBe(WALRUS);
    passSeconds(40);
    expect(await serving()).toBe(ZEBRA);
  });

  it.each([...Object.entries(DAMAGED), ["missing", null], ["wrong", walrus.model]])(
    "keeps the last good model while the promoted one is %s, then recovers",
    async (_name, file) => {
      if (file) await env.MODELS.put(`model:${ZEBRA}`, file);
      await env.MODELS.put("live", ZEBRA);
      passSeconds(60);
      expect(await health()).toEqual({ status: "degraded", model: WALRUS, source: "kv" });
      await env.MODELS.put(`model:${ZEBRA}`, zebra.model);
      passSeconds(6);
      await serving();
      expect(await health()).toEqual({ status: "ok", model: ZEBRA, source: "kv" });
    },
  );

  it("keeps serving when KV and D1 both fail", async () => {
    passSeconds(60);
    const down = { MODELS: brokenBinding("KV GET failed"), DB: brokenBinding() };
    expect(await serving(down)).toBe(WALRUS);
    expect((await health(down)).status).toBe("degraded");
    expect((await (await callAdmin("/models", {}, down)).json()).error.code).toBe("storage-unavailable");
  });
});
