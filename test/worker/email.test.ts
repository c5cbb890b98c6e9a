import { createExecutionContext, waitOnExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, it, vi } from "vitest";
import worker from "../../worker/index.ts";
import { attachment, LURE, LURE_URL, multipart, part, SENDER } from "../support/emails.ts";
import { brokenBinding, call, postJson } from "../support/worker.ts";

const INBOX = "ann@home.example";
const PHISH = SENDER + part("text/html", LURE);
const NOTE =
  "From: Tom Reed <tom.reed@gmail.com>\r\nSubject: Lunch\r\n\r\nAre we still on for lunch on Friday? I can be there at one.";
const NESTED =
  SENDER +
  Array.from({ length: 50 }).reduce(
    (inner, _, level) => multipart("mixed", `b${level}`, inner),
    part("text/plain", "Hi"),
  );

async function deliver(
  source,
  { settings = {}, headers = {}, forward = vi.fn(async () => {}), raw = new Response(source).body } = {},
) {
  const ctx = createExecutionContext();
  const setReject = vi.fn();
  await worker.email(
    { raw, headers: new Headers(headers), forward, setReject },
    { ...env, EMAIL_FORWARD_TO: INBOX, ...settings },
    ctx,
  );
  await waitOnExecutionContext(ctx);
  expect(setReject).not.toHaveBeenCalled();
  const [to, added] = forward.mock.lastCall;
  return { to, verdict: added.get("X-Scamcheck-Verdict"), added };
}

it("forwards a scam with its verdict, also from behind a big attachment", async () => {
  const { to, verdict, added } = await deliver(
    SENDER + multipart("mixed", "b", attachment("a.pdf", 5_000_000), part("text/html", LURE)),
  );
  expect([to, verdict]).toEqual([INBOX, "scam"]);
  expect(added.get("X-Scamcheck-Stamp")).toMatch(/^[\da-f]{16} scam$/);
});

it("forwards mail that it cannot parse or read", async () => {
  expect(await deliver(NESTED)).toMatchObject({ to: INBOX, verdict: "unknown" });
  const raw = new ReadableStream({ pull: (controller) => controller.error(new Error("lost")) });
  expect(await deliver("", { raw })).toMatchObject({ to: INBOX, verdict: "unknown" });
});

it("forwards while storage is down", async () => {
  expect(await deliver(PHISH, { settings: { DB: brokenBinding(), MODELS: brokenBinding() } })).toMatchObject({
    to: INBOX,
    verdict: "scam",
  });
});

it("warns of mail that brings a verdict of its own", async () => {
  const { verdict, added } = await deliver(NOTE, { headers: { "X-SCAMCHECK-Verdict": "clear" } });
  expect(verdict).toBe("suspicious");
  expect(added.get("X-Scamcheck-Reasons")).toContain("forged-headers");
});

it("quarantines only scams, and falls back to the inbox", async () => {
  const settings = { EMAIL_QUARANTINE_TO: "junk@home.example" };
  expect((await deliver(PHISH, { settings })).to).toBe("junk@home.example");
  expect((await deliver(NOTE, { settings })).to).toBe(INBOX);
  const forward = vi.fn().mockRejectedValueOnce(new Error("not verified"));
  expect((await deliver(PHISH, { settings, forward })).to).toBe(INBOX);
});

it("fails aloud when it has nowhere to forward to", async () => {
  await expect(deliver(NOTE, { settings: { EMAIL_FORWARD_TO: "" } })).rejects.toThrow("EMAIL_FORWARD_TO");
});

const postRaw = (body) =>
  call("/api/v1/check", { method: "POST", headers: { "Content-Type": "message/rfc822" }, body });

it("gives raw and pasted source the same answer", async () => {
  const result = await (await postRaw(PHISH)).json();
  expect(result).toMatchObject({
    verdict: "scam",
    channel: "email",
    links: [{ url: LURE_URL, domain: "signin-check.top" }],
  });
  expect(await (await call("/api/v1/check", postJson({ text: PHISH }))).json()).toEqual(result);
});

it("judges a picture with a link and no text", async () => {
  const response = await postRaw(
    `From: a@signin-check.top\r\n${part("text/html", `<a href="${LURE_URL}"><img src="cid:1"></a>`)}`,
  );
  expect(["scam", "suspicious"]).toContain((await response.json()).verdict);
});

it("says why it refuses deeply nested mail", async () => {
  const response = await postRaw(NESTED);
  expect([response.status, (await response.json()).error.code]).toEqual([400, "email-too-complex"]);
});
