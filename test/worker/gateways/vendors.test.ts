import { describe, expect, it } from "vitest";
import { hexDigest } from "../../../shared/src/gateways/bytes.ts";
import { formPayload, jsonPayload, samplePayload } from "../../../shared/src/gateways/samples.ts";
import { plivoV2Signature, vonageSignedText } from "../../../shared/src/gateways/signatures.ts";
import { CODE, newSecrets, sampleText, SCAM, SECRETS, signText } from "../../support/gateways.ts";
import {
  counted,
  cron,
  forwarded,
  post,
  queued,
  resetEachTest,
  rows,
  sendPayload,
  sendText,
} from "../../support/worker-gateways.ts";
import { brokenBinding, ORIGIN } from "../../support/worker.ts";

resetEachTest();

const FORM = { "Content-Type": "application/x-www-form-urlencoded" };

describe("Twilio", () => {
  it("accepts a GET whose apostrophe the runtime rewrote, and refuses one changed character", async () => {
    const get = (body) =>
      post(
        {
          url: `/webhooks/twilio?Body=${body}&From=%2B12025550143`,
          headers: { "X-Twilio-Signature": "1RA3bcphHd4noZbIIAxuTbzOqr8=" },
        },
        { TWILIO_AUTH_TOKEN: "test-token" },
      );
    for (const body of ["I'm+running+late", "I%27m+running+late"]) expect((await get(body)).status).toBe(200);
    expect((await get("I'm+running+lata")).status).toBe(403);
    expect(forwarded().map(({ message }) => message.text)).toEqual(["I'm running late", "I'm running late"]);
  });

  it("refuses a made-up or missing signature, and everything while no token is set", async () => {
    const request = {
      url: "/webhooks/twilio",
      method: "POST",
      body: "Body=See+you+at+six&From=%2B12025550143&MessageSid=SMtest1",
    };
    const headers = { ...FORM, "X-Twilio-Signature": "AAAAAAAAAAAAAAAAAAAAAAAAAAA=" };
    expect((await post({ ...request, headers })).status).toBe(403);
    expect((await post({ ...request, headers: FORM })).status).toBe(403);
    expect((await post({ ...request, headers }, { TWILIO_AUTH_TOKEN: undefined })).status).toBe(503);
    expect([queued, await rows("decisions"), await counted()]).toEqual([[], [], 0]);
  });

  it("answers a picture with empty TwiML and passes its address on", async () => {
    const picture = {
      MessageSid: "MM1",
      From: "+12025550143",
      Body: "",
      NumMedia: "1",
      MediaUrl0: "https://media.example/1",
    };
    const response = await sendPayload("twilio", formPayload(picture));
    expect(response.headers.get("Content-Type")).toMatch(/^text\/xml/);
    expect(await response.text()).toMatch(/<Response><\/Response>$/);
    expect(forwarded()[0].message.media).toEqual(["https://media.example/1"]);
    expect(fetch).not.toHaveBeenCalled();
  });

  it("checks the public address when it is behind a proxy", async () => {
    const request = { ...(await signText("https://sms.example.org", "twilio", sampleText())), url: "/webhooks/twilio" };
    expect((await post(request)).status).toBe(403);
    expect((await post(request, { WEBHOOK_ORIGIN: "https://sms.example.org/" })).status).toBe(200);
  });
});

describe("Vonage's older SMS API", () => {
  async function sendPart(position, text, fields = {}, overrides = {}) {
    const params = {
      msisdn: "12025550143",
      to: "12025550100",
      messageId: `part-${position}`,
      text,
      concat: "true",
      "concat-ref": "7",
      "concat-total": "3",
      "concat-part": String(position),
      timestamp: String(Math.floor(Date.now() / 1000)),
      ...fields,
    };
    const sig = await hexDigest("MD5", vonageSignedText(Object.entries(params)) + SECRETS.VONAGE_SIGNATURE_SECRET);
    return (await post({ url: `/webhooks/vonage?${new URLSearchParams({ ...params, sig })}` }, overrides)).status;
  }
  const PARTS = [SCAM.slice(0, 40), SCAM.slice(40, 90), SCAM.slice(90)];

  it("joins parts that come out of order, together and again, and then holds no text", async () => {
    expect(await sendPart(3, PARTS[2])).toBe(200);
    expect(queued).toEqual([]);
    await Promise.all([2, 1, 1, 2].map((position) => sendPart(position, PARTS[position - 1])));
    await sendPart(2, PARTS[1]);
    await cron(3600);
    expect(forwarded()).toMatchObject([{ verdict: "scam", message: { id: "part-1", text: SCAM, incomplete: false } }]);
    expect(JSON.stringify(await rows("message_parts"))).not.toMatch(/gift|2025550143/);
    await cron(3 * 86_400);
    expect(await rows("message_parts")).toEqual([]);
  });

  it("sends on what it has when a part never comes, and the late part too", async () => {
    await sendPart(1, "One ");
    await sendPart(3, "three");
    await cron(60);
    expect(queued).toEqual([]);
    await cron(600);
    await sendPart(2, "two ");
    await cron(600);
    expect(forwarded().map(({ message }) => [message.text, message.incomplete])).toEqual([
      ["One three", true],
      ["two ", true],
    ]);
  });

  it("keeps apart senders that use the same reference, and a sender that reuses one", async () => {
    for (const position of [1, 2, 3]) {
      await sendPart(position, `a${position}`);
      await sendPart(position, `b${position}`, { msisdn: "12025550199", messageId: `b-${position}` });
    }
    for (const position of [1, 2, 3]) await sendPart(position, `c${position}`, { messageId: `c-${position}` });
    expect(forwarded().map(({ message }) => message.text)).toEqual(["a1a2a3", "b1b2b3", "c1c2c3"]);
  });

  it("forwards a part alone while D1 is down", async () => {
    expect(await sendPart(2, "two", {}, { DB: brokenBinding() })).toBe(200);
    expect(forwarded()[0].message).toMatchObject({ text: "two", incomplete: true });
  });

  it("refuses an old signature unless the window is widened", async () => {
    const timestamp = String(Math.floor(Date.now() / 1000) - 3600);
    expect(await sendPart(1, "Hello", { timestamp })).toBe(403);
    expect(await sendPart(1, "Hello", { timestamp }, { REPLAY_WINDOW_SECONDS: "86400" })).toBe(200);
  });

  it("takes a URL secret only while there is no signing secret", async () => {
    const VONAGE_URL_SECRET = "a+long/random+url+secret";
    const request = { url: `/webhooks/vonage?secret=${VONAGE_URL_SECRET}&msisdn=12025550143&messageId=1&text=Hello` };
    expect((await post(request, { VONAGE_URL_SECRET })).status).toBe(403);
    expect((await post(request, { VONAGE_URL_SECRET, VONAGE_SIGNATURE_SECRET: "" })).status).toBe(200);
  });
});

describe("Plivo's V2 signature", () => {
  async function sendV2(text, overrides, extraHeaders = {}) {
    const url = `${ORIGIN}/webhooks/plivo`;
    const signature = await plivoV2Signature(SECRETS.PLIVO_AUTH_TOKEN, new URL(url), "12345");
    const headers = {
      ...FORM,
      "X-Plivo-Signature-Ma-V2": signature,
      "X-Plivo-Signature-V2-Nonce": "12345",
      ...extraHeaders,
    };
    return post({ url, method: "POST", headers, body: formPayload({ MessageUUID: text, Text: text }).body }, overrides);
  }

  it("is refused by default, naming the setting", async () => {
    expect((await (await sendV2("Hello")).json()).error.message).toContain("PLIVO_ALLOW_V2");
  });

  it("once allowed, admits a retry but no other text under the same nonce, and no failed V3", async () => {
    const allowed = { PLIVO_ALLOW_V2: "true" };
    const statuses = [];
    for (const text of ["Hello", "Hello", "Other"]) statuses.push((await sendV2(text, allowed)).status);
    statuses.push((await sendV2("Hello", allowed, { "X-Plivo-Signature-V3": "wrong" })).status);
    expect(statuses).toEqual([200, 200, 403, 403]);
    expect(queued).toHaveLength(1);
  });
});

it("takes every text of a long Infobip batch once", async () => {
  const results = Array.from({ length: 130 }, (_, at) => ({
    messageId: `m${at % 120}`,
    from: 12025550143,
    text: CODE,
  }));
  await sendPayload("infobip", jsonPayload({ results: results.slice(0, 10) }));
  expect((await sendPayload("infobip", jsonPayload({ results }))).status).toBe(200);
  expect(forwarded().map(({ message }) => message.id)).toEqual(results.slice(0, 120).map(({ messageId }) => messageId));
});

it("tells apart Android messages whose short ids collide", async () => {
  for (const receivedAt of ["2026-01-05T09:00:00Z", "2026-01-05T09:01:00Z"]) {
    const payload = { messageId: "9f3a11c2", message: CODE, phoneNumber: "HARBOUR", recipient: null, receivedAt };
    await sendPayload("android-sms-gateway", jsonPayload({ deviceId: "d", event: "sms:received", payload }));
  }
  expect(forwarded().map(({ message }) => message.from)).toEqual(["HARBOUR", "HARBOUR"]);
});

it("reads the text of a Sinch media message", async () => {
  await sendPayload(
    "sinch",
    jsonPayload({ type: "mo_media", id: "1", body: { message: SCAM, media: [{ url: "https://media.example/1" }] } }),
  );
  expect(forwarded()).toMatchObject([{ verdict: "scam", message: { media: ["https://media.example/1"] } }]);
});

it("forwards encrypted httpSMS content unchecked, and refuses a token made for another address", async () => {
  await sendPayload(
    "httpsms",
    jsonPayload({ type: "message.phone.received", data: { message_id: "1", content: "Zm9v", encrypted: true } }),
  );
  expect(forwarded()).toMatchObject([{ unchecked: "encrypted", result: null }]);
  const elsewhere = await signText("https://other.example", "httpsms", sampleText());
  expect((await post({ ...elsewhere, url: "/webhooks/httpsms" })).status).toBe(403);
});

it("accepts any of several Telnyx keys", async () => {
  const TELNYX_PUBLIC_KEY = `${(await newSecrets()).TELNYX_PUBLIC_KEY}, ${SECRETS.TELNYX_PUBLIC_KEY}`;
  expect((await sendText("telnyx", {}, { TELNYX_PUBLIC_KEY })).status).toBe(200);
});

it.each([
  ["telnyx", "TELNYX_PUBLIC_KEY"],
  ["bird", "BIRD_WEBHOOK_SECRET"],
  ["infobip", "INFOBIP_URL_SECRET"],
])("stays closed to %s while %s is unusable", async (gateway, setting) => {
  const response = await sendText(gateway, {}, { [setting]: "short" });
  expect([response.status, (await response.json()).error.message]).toEqual([503, expect.stringContaining(setting)]);
});

it("refuses broken JSON, other methods, unknown gateways and a body past the limit", async () => {
  expect((await sendPayload("bird", { contentType: "application/json", body: "{" })).status).toBe(400);
  expect((await post({ url: "/webhooks/twilio", method: "PUT" })).status).toBe(405);
  expect((await post({ url: "/webhooks/constructor", method: "POST" })).status).toBe(404);
  const { body } = samplePayload("twilio", sampleText({ text: "a".repeat(1_100_000) }), 0);
  expect((await post({ url: "/webhooks/twilio", method: "POST", body: new Blob([body]).stream() })).status).toBe(413);
});
