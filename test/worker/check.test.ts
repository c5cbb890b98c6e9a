import { describe, expect, it } from "vitest";
import { batchResponseSchema, checkResponseSchema } from "../../shared/src/api/check.ts";
import { brokenBinding, call, postJson } from "../support/worker.ts";

const CODE = "Harbour Bank: 482913 is your sign-in code. It expires in 5 minutes. Never share it.";
const PRIZE =
  "You have won a $900 gift card! Pay $1.99 postage with your card in the next hour to claim it: https://prize-desk.example.net";

const check = (init, overrides?) => call("/api/v1/check", init, overrides);
const raw = (type, body, headers = {}) => ({ method: "POST", headers: { "Content-Type": type, ...headers }, body });

async function expectError(response, status, code, wording) {
  expect(await response.json()).toEqual({ error: { code, message: expect.stringContaining(wording) } });
  expect(response.status).toBe(status);
}

describe("checking", () => {
  it("judges with the shipped model while storage is empty, in the published shape", async () => {
    const answer = checkResponseSchema.parse(await (await check(postJson({ text: PRIZE }))).json());
    expect(answer.verdict).toBe("scam");
    expect(answer).not.toHaveProperty("action");
    expect(await (await call("/api/v1/health")).json()).toEqual({
      status: "ok",
      model: answer.model,
      source: "shipped",
    });
  });

  it("answers a batch in order, with the caller's ids", async () => {
    const response = await check(postJson({ messages: [{ text: CODE, id: "a" }, { text: PRIZE }, { text: " " }] }));
    const { results } = batchResponseSchema.parse(await response.json());
    expect(results.map(({ verdict }) => verdict)).toEqual(["clear", "scam", "unknown"]);
    expect(results.map(({ id }) => id)).toEqual(["a", undefined, undefined]);
  });

  it("gives plain text the same answer as JSON", async () => {
    const plain = await call(
      "/api/v1/check?country=gb",
      raw("Text/Plain; charset=utf-8", PRIZE, { "X-Sender": "+447700900123" }),
    );
    const json = await check(postJson({ text: PRIZE, sender: "+447700900123", country: "GB" }));
    expect(await plain.json()).toEqual(await json.json());
  });

  it("accepts a raw e-mail", async () => {
    const response = await check(
      raw("message/rfc822", "From: a@example.com\r\nSubject: Lunch\r\n\r\nSee you at noon."),
    );
    expect(checkResponseSchema.safeParse(await response.json()).success).toBe(true);
  });
});

describe("bad requests", () => {
  it.each([
    [raw("application/json", "{"), 400, "bad-request", "not valid JSON"],
    [postJson({}), 400, "bad-request", '"text"'],
    [postJson(null), 400, "bad-request", "expected object"],
    [postJson({ text: "hi", country: "Britain" }), 400, "bad-request", "two-letter"],
    [postJson({ messages: [{ text: "hi" }, { text: 7 }] }), 400, "bad-request", '"messages.1.text"'],
    [raw("application/x-www-form-urlencoded", "text=hi"), 415, "unsupported-media-type", "application/json"],
    [{ method: "GET" }, 405, "method-not-allowed", "POST"],
    [postJson({ text: "hi" }, { Authorization: "Bearer nonsense" }), 401, "unauthorized", "API key"],
  ])("case %# names its cause", async (init, status, code, wording) => {
    await expectError(await check(init), status, code, wording);
  });

  it("answers an unknown address in the same shape", async () => {
    await expectError(await call("/api/v1/nothing"), 404, "not-found", "nothing");
  });
});

describe("limits", () => {
  const longest = "see you ".repeat(2500);

  it("takes the longest text and refuses one character more", async () => {
    expect((await check(postJson({ text: longest }))).status).toBe(200);
    await expectError(await check(postJson({ text: `${longest}x` })), 413, "text-too-long", "20,000");
    const batch = { messages: [{ text: "hi" }, { text: `${longest}x` }] };
    await expectError(await check(postJson(batch)), 413, "text-too-long", "Message 2");
  });

  it("takes 100 messages and refuses 101", async () => {
    const batch = (length) => postJson({ messages: Array.from({ length }, () => ({ text: "hi" })) });
    expect((await (await check(batch(100))).json()).results).toHaveLength(100);
    await expectError(await check(batch(101)), 413, "batch-too-large", "100");
  });

  it.each([
    ["/api/v1/check", "application/json", "12 MiB"],
    ["/api/v1/check", "message/rfc822", "25 MiB"],
    ["/api/v1/feedback", "application/json", "12 MiB"],
    ["/webhooks/twilio", "application/x-www-form-urlencoded", "1 MiB"],
  ])("stops reading an endless body to %s as %s", async (path, type, limit) => {
    const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(1 << 20)) });
    await expectError(await call(path, raw(type, endless)), 413, "body-too-large", limit);
  });

  it("refuses a declared length without reading the body", async () => {
    const response = await check(raw("message/rfc822", "x", { "Content-Length": String(26 * 2 ** 20) }));
    await expectError(response, 413, "body-too-large", "25 MiB");
  });

  it("limits by address, counting an IPv6 network as one", async () => {
    const seen = new Set();
    const LIMITER = { limit: async ({ key }) => ({ success: !seen.has(key) && Boolean(seen.add(key)) }) };
    const from = (address) => check(postJson({ text: "hi" }, { "CF-Connecting-IP": address }), { LIMITER });
    for (const address of ["192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8:0:1::1"]) {
      expect((await from(address)).status).toBe(200);
    }
    const refused = await from("2001:db8:0:0:aaaa::2");
    expect(refused.headers.get("Retry-After")).toBe("60");
    await expectError(refused, 429, "rate-limited", "wait a minute");
  });

  it("keeps checking when the limiter is broken", async () => {
    expect((await check(postJson({ text: "hi" }), { LIMITER: brokenBinding("down") })).status).toBe(200);
  });
});

describe("headers", () => {
  const preflight = {
    method: "OPTIONS",
    headers: { Origin: "https://a.example", "Access-Control-Request-Method": "POST" },
  };

  it("opens the check API to other origins, errors included, but not the admin API", async () => {
    expect((await check(preflight)).headers.get("Access-Control-Allow-Origin")).toBe("*");
    expect(
      (await check(postJson({}, { Origin: "https://a.example" }))).headers.get("Access-Control-Allow-Origin"),
    ).toBe("*");
    expect((await call("/api/v1/admin/models", preflight)).headers.has("Access-Control-Allow-Origin")).toBe(false);
  });

  it.each(["/api/v1/health", "/api/v1/admin/models", "/api/v1/nothing"])("protects the answer of %s", async (path) => {
    const { headers } = await call(path);
    expect(headers.get("X-Content-Type-Options")).toBe("nosniff");
    expect(headers.get("Cache-Control")).toBe("no-store");
    expect(headers.get("Content-Security-Policy")).toContain("default-src 'none'");
  });
});

it("describes the open API with references that all resolve", async () => {
  const text = await (await call("/api/v1/openapi.json")).text();
  const { paths, components } = JSON.parse(text);
  expect(Object.keys(paths)).toEqual(["/api/v1/check", "/api/v1/feedback", "/api/v1/health"]);
  expect(components.schemas.CheckRequest.required).toEqual(["text"]);
  for (const [, name] of text.matchAll(/#\/components\/schemas\/(\w+)/g))
    expect(components.schemas).toHaveProperty(name);
});
