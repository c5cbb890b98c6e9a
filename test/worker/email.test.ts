import { describe, expect, it, vi } from "vitest";
import attachedSpoof from "../fixtures/faults/email/attached-spoof.eml?raw";
import blockedForward from "../fixtures/faults/email/blocked-fwd.eml?raw";
import forwardSpoof from "../fixtures/faults/email/fwd-spoof.eml?raw";
import partialSpoof from "../fixtures/faults/email/partial-spoof.eml?raw";
import { attachment, LURE, LURE_URL, multipart, part, SENDER } from "../support/emails.ts";
import { admin, lookUp, resetEachTest } from "../support/worker-gateways.ts";
import { brokenBinding, call, invoke, postJson, worker } from "../support/worker.ts";

resetEachTest();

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
  const setReject = vi.fn();
  const mail = { raw, from: "bounce@mailer.example", headers: new Headers(headers), forward, setReject };
  await invoke((env, ctx) => worker.email(mail, env, ctx), { EMAIL_FORWARD_TO: INBOX, ...settings });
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
  expect(await deliver("\0\0")).toMatchObject({ to: INBOX, verdict: "unknown" });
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

const QUARANTINING = { settings: { EMAIL_QUARANTINE_TO: "junk@home.example" } };

it("logs mail without its text", async () => {
  await deliver(PHISH, { ...QUARANTINING, headers: { "Message-ID": "<1@mailer.example>" } });
  const [logged] = await lookUp("<1@mailer.example>");
  expect(logged).toMatchObject({ source: "email", verdict: "scam", action: "block", hasSender: true });
  expect(logged.text).toBeUndefined();
});

it("goes on quarantining when the mode or the actions for texts change", async () => {
  const actions = { ...(await admin("/policy")).actions, scam: "review" };
  for (const change of [{ mode: "enforce" }, { mode: "watch" }, { actions }]) {
    await admin("/policy", change);
    expect((await deliver(PHISH, QUARANTINING)).to).toBe("junk@home.example");
  }
});

it("follows the mode and actions that the operator chooses for mail", async () => {
  await admin("/policy", { emailMode: "watch" });
  expect((await deliver(PHISH, QUARANTINING)).to).toBe(INBOX);
  expect(await lookUp()).toMatchObject([{ action: "deliver", recommendedAction: "block", mode: "watch" }]);
  await admin("/policy", { emailMode: "enforce" });
  expect((await deliver(PHISH, QUARANTINING)).to).toBe("junk@home.example");
  await admin("/policy", { emailActions: { ...(await admin("/policy")).actions, scam: "review" } });
  const { to, added } = await deliver(PHISH, QUARANTINING);
  expect([to, added.get("X-Scamcheck-Action")]).toEqual([INBOX, "review"]);
});

it("still quarantines under a policy that was stored before mail had one", async () => {
  const actions = { ...(await admin("/policy")).actions, scam: "review" };
  const stored = JSON.stringify({ mode: "watch", actions });
  await invoke(({ DB }) => DB.prepare("UPDATE policy SET settings = ?").bind(stored).run());
  await admin("/policy", { logDays: 3 });
  expect((await deliver(PHISH, QUARANTINING)).to).toBe("junk@home.example");
});

it("blocks the sender of a mail that cannot be read", async () => {
  await admin("/rules", { effect: "block", kind: "sender", value: "bounce@mailer.example" });
  const raw = new ReadableStream({ pull: (controller) => controller.error(new Error("lost")) });
  expect(await deliver("", { ...QUARANTINING, raw })).toMatchObject({ to: "junk@home.example", verdict: "scam" });
});

describe("a rule on an e-mail's sender", () => {
  const BANK = "alerts@harbourbank.example.com";
  const add = (effect, value, kind = "sender") => admin("/rules", { effect, kind, value });
  const isRuled = async (source, options?) =>
    (await deliver(source, options)).added.get("X-Scamcheck-Reasons").includes("operator-rule");
  const confirmed = partialSpoof.replace("dmarc=none", "dmarc=pass");

  it.each([forwardSpoof, attachedSpoof, partialSpoof])(
    "does not allow a mail that only claims the address, case %#",
    async (source) => {
      await add("allow", BANK);
      expect((await deliver(source)).verdict).toBe("scam");
      expect((await (await postRaw(source)).json()).verdict).toBe("scam");
    },
  );

  it("allows a mail only when a trusted server confirmed its address", async () => {
    await add("allow", BANK);
    const elsewhere = confirmed.replace("mx.cloudflare.net", "mx.home.example");
    const settings = { EMAIL_TRUSTED_SERVERS: "other.example, MX.home.example" };
    expect([await isRuled(confirmed), await isRuled(elsewhere)]).toEqual([true, false]);
    expect([await isRuled(confirmed, { settings }), await isRuled(elsewhere, { settings })]).toEqual([false, true]);
    const byApi = async (overrides?) =>
      (await (await call("/api/v1/check", postJson({ text: elsewhere }), overrides)).json()).verdict;
    expect([await byApi(), await byApi(settings)]).toEqual(["scam", "clear"]);
  });

  it.each([
    ["sender", "x@evil.example.top"],
    ["sender", "anna@example.org"],
    ["domain", "evil.example.top"],
  ])("blocks the %s %s wherever it stands", async (kind, value) => {
    await add("block", value, kind);
    expect((await deliver(blockedForward, QUARANTINING)).to).toBe("junk@home.example");
  });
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

it("judges deeply nested mail", async () => {
  const response = await postRaw(NESTED);
  expect([response.status, (await response.json()).channel]).toEqual([200, "email"]);
});
