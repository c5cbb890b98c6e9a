// The real Worker, queue included, as the command line and the vendors' SDKs meet it.
import { execFile } from "node:child_process";
import { createHash, createHmac } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseEnv, promisify } from "node:util";
import { SMS } from "@vonage/sms";
import twilio from "twilio";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { PACKAGE_ROOT } from "../../../shared/cli/paths.ts";
import { GATEWAYS } from "../../../shared/src/api/gateway-settings.ts";
import { vonageSignedText } from "../../../shared/src/gateways/signatures.ts";
import { CODE, SCAM, SECRETS } from "../../support/gateways.ts";
import { startReceiver } from "../../support/receiver.ts";
import { scratchFiles } from "../../support/scratch-files.ts";
import { startServer } from "../../support/server.ts";

const { folder, write } = scratchFiles();
let server;
let receiver;
let telnyxKeys;

const webhook = (args, env = {}, cwd = tmpdir()) =>
  promisify(execFile)(process.execPath, [join(PACKAGE_ROOT, "shared/cli/bin.js"), "webhook", ...args], {
    env,
    cwd,
  }).catch((failure) => failure);
const send = (args, env = { ...SECRETS, ...telnyxKeys }) => webhook([...args, "--url", server.url], env);
const attemptsFor = (id) => receiver.attempts.filter(({ data }) => data?.message.id === id);
const delivery = (id) => vi.waitUntil(() => attemptsFor(id).find(({ accepted }) => accepted), { timeout: 60_000 });

beforeAll(async () => {
  telnyxKeys = parseEnv((await webhook(["telnyx", "--new-test-key"])).stdout);
  receiver = await startReceiver();
  server = await startServer({
    vars: { ...SECRETS, ...telnyxKeys, ...receiver.vars, APPLE_APP_ID: "ABCDE12345.com.example.filter" },
  });
});
afterAll(async () => {
  await server?.stop();
  receiver?.stop();
});

describe("scamcheck webhook", () => {
  it("reads the Telnyx test key from .dev.vars, like every other secret", async () => {
    write(".dev.vars", `TELNYX_TEST_PRIVATE_KEY=${telnyxKeys.TELNYX_TEST_PRIVATE_KEY}\n`);
    expect((await webhook(["telnyx", SCAM, "--url", server.url], {}, folder)).stdout).toMatch(/Verdict: +scam/);
  });

  it("sends a sample that each gateway's route accepts and forwards", async () => {
    for (const gateway of GATEWAYS) {
      expect((await send([gateway, SCAM, "--id", gateway])).stdout).toMatch(/Verdict: +scam\nAction: +deliver/);
    }
    for (const gateway of GATEWAYS)
      expect((await delivery(gateway)).data).toMatchObject({ gateway, message: { text: SCAM } });
  });

  it("asks as Apple's filter does, at a host that vouches for the app", async () => {
    expect((await send(["apple", SCAM], {})).stdout).toMatch(/Verdict: +scam\nAction: +deliver/);
    const association = await fetch(`${server.url}/.well-known/apple-app-site-association`, { redirect: "manual" });
    expect(await association.json()).toEqual({ messagefilter: { apps: ["ABCDE12345.com.example.filter"] } });
  });

  it("prints a reply as the sender would read it", async () => {
    const to = "+12025550177";
    await fetch(`${server.url}/api/v1/admin/policy`, {
      method: "POST",
      headers: { Authorization: `Bearer ${server.token}` },
      body: JSON.stringify({ replyNumbers: [to] }),
    });
    const text = "Votre colis est bloqué. Payez les frais de 1,45 € aujourd'hui sur colis-suivi.example.com/p";
    expect((await send(["twilio", text, "--to", to])).stdout).toMatch(/^Reply: +Scamcheck: [^&]*'[^&]*$/m);
  });

  it("gets through a receiver's outage under one id, and shows a retry as handled", async () => {
    receiver.status = 503;
    await send(["twilio", CODE, "--id", "outage"]);
    await vi.waitUntil(() => attemptsFor("outage").length > 0, { timeout: 60_000 });
    receiver.status = 200;
    expect((await send(["twilio", CODE, "--id", "outage"])).stdout).toContain("handled before");
    const { id } = await delivery("outage");
    expect(attemptsFor("outage")).toMatchObject([
      { id, accepted: false },
      { id, accepted: true },
    ]);
  });

  it.each([
    ["no secret", ["twilio", "Hi"], {}, "Set TWILIO_AUTH_TOKEN"],
    ["a wrong secret", ["twilio", "Hi"], { TWILIO_AUTH_TOKEN: "wrong" }, "status 403"],
    ["no Telnyx test key", ["telnyx", "Hi"], {}, "--new-test-key"],
    ["no text", ["twilio"], SECRETS, "Give the text"],
    ["an unknown gateway", ["pigeon", "Hi"], SECRETS, "twilio, vonage"],
  ])("says so in one line given %s", async (_, args, env, wording) => {
    const { code, stderr } = await send(args, env);
    expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(wording)]]);
  });
});

describe("a request signed by Twilio's SDK", () => {
  const fields = { MessageSid: "SM1", From: "+12025550143", Body: "I'm late & sorry 🎉", FieldOfTheFuture: "1" };
  const sign = (url, params, algorithm?) =>
    twilio.getExpectedTwilioSignature(SECRETS.TWILIO_AUTH_TOKEN, url, params, algorithm);
  const statusOf = async (url, signature, body?, headers = {}) =>
    (
      await fetch(url, {
        method: body ? "POST" : "GET",
        body,
        headers: { "X-Twilio-Signature": signature, ...headers },
      })
    ).status;

  it("is accepted as a form, with or without the port, with a shared key, and as a GET", async () => {
    const url = `${server.url}/webhooks/twilio?tenant=a`;
    const form = new URLSearchParams(fields);
    const sharedKey = { "X-Twilio-Webhooks-Signature-Settings": "key=k,algorithm=HMAC_SHA256" };
    const query = `${url}&Body=I'm+late`;
    expect([
      await statusOf(url, sign(url, fields), form),
      await statusOf(url, sign(url.replace(/:\d+/, ""), fields), form),
      await statusOf(url, sign(url, fields, "HMAC_SHA256"), form, sharedKey),
      await statusOf(query, sign(query, {})),
    ]).toEqual([200, 200, 200, 200]);
  });

  it("is accepted as JSON only with the body that was hashed", async () => {
    const body = JSON.stringify(fields);
    const url = `${server.url}/webhooks/twilio?bodySHA256=${twilio.getExpectedBodyHash(body)}`;
    const post = (sent) => statusOf(url, sign(url, {}), sent, { "Content-Type": "application/json" });
    expect([await post(body), await post(body.replace("late", "lata"))]).toEqual([200, 403]);
  });
});

it.each(["MD5HASH", "MD5HMAC", "SHA1HMAC", "SHA256HMAC", "SHA512HMAC"])(
  "accepts what Vonage's SMS SDK accepts as %s",
  async (method) => {
    const secret = SECRETS.VONAGE_SIGNATURE_SECRET;
    const params = {
      msisdn: "12025550143",
      messageId: method,
      text: "a=b & c 🎉",
      timestamp: String(Math.floor(Date.now() / 1000)),
    };
    const signed = vonageSignedText(Object.entries(params));
    const hash =
      method === "MD5HASH"
        ? createHash("md5").update(signed + secret)
        : createHmac(method.replace("HMAC", ""), secret).update(signed);
    const sig = hash.digest("hex").toUpperCase();
    expect(new SMS({ apiKey: "unused", apiSecret: "unused" }).verifySignature(sig, params, secret, method)).toBe(true);

    const post = async (sent) =>
      (await fetch(`${server.url}/webhooks/vonage`, { method: "POST", body: new URLSearchParams({ ...sent, sig }) }))
        .status;
    expect([await post(params), await post({ ...params, text: "Other" })]).toEqual([200, 403]);
  },
);
