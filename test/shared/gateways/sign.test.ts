// The vendors' own SDKs judge our signer. The contract suite then holds the Worker to that signer.
import { BirdClient } from "@messagebird/sdk";
import { SmsCallbackWebhooks } from "@sinch/sdk-core";
import { verifySignature } from "@vonage/jwt";
import plivo from "plivo";
import Telnyx from "telnyx";
import twilio from "twilio";
import { expect, it } from "vitest";
import { plivoV2Signature, plivoV3Signature, twilioSignature } from "../../../shared/src/gateways/signatures.ts";
import { newSecrets, sampleText, SECRETS, signText } from "../../support/gateways.ts";

const ORIGIN = "https://checker.example";
const TEXT = `I'm "late" & 100% sorry + a=b\r\nनमस्ते 🎉`;
const formOf = (body) => Object.fromEntries(new URLSearchParams(body));
const succeeds = async (work) =>
  Promise.resolve()
    .then(work)
    .then(
      () => true,
      () => false,
    );

const JUDGES = {
  twilio: ({ url, headers, body }) =>
    twilio.validateRequest(SECRETS.TWILIO_AUTH_TOKEN, headers["X-Twilio-Signature"], url, formOf(body)),
  vonage: ({ headers }) =>
    verifySignature(headers.Authorization.slice("Bearer ".length), SECRETS.VONAGE_SIGNATURE_SECRET),
  telnyx: ({ headers, body }) =>
    succeeds(() => new Telnyx({ apiKey: "unused" }).webhooks.unwrap(body, { headers, key: SECRETS.TELNYX_PUBLIC_KEY })),
  plivo: ({ url, headers, body }) =>
    plivo.validateV3Signature(
      "POST",
      url,
      headers["X-Plivo-Signature-V3-Nonce"],
      SECRETS.PLIVO_AUTH_TOKEN,
      headers["X-Plivo-Signature-V3"],
      formOf(body),
    ),
  sinch: ({ headers, body }) =>
    new SmsCallbackWebhooks(SECRETS.SINCH_WEBHOOK_SECRET).validateAuthenticationHeader(headers, body),
  bird: ({ headers, body }) =>
    succeeds(() =>
      new BirdClient({ apiKey: "bk_us1_test" }).webhooks.unwrap(body, headers, { secret: SECRETS.BIRD_WEBHOOK_SECRET }),
    ),
};

it.each(Object.keys(JUDGES))(
  "the %s SDK accepts our sample, and not one signed with another secret",
  async (gateway) => {
    const judged = async (secrets) =>
      JUDGES[gateway](await signText(ORIGIN, gateway, sampleText({ text: TEXT }), secrets));
    expect([await judged(SECRETS), await judged(await newSecrets())]).toEqual([true, false]);
  },
);

it("signs repeated Twilio fields as the SDK does", async () => {
  const form = new URLSearchParams("b=2&a=z&B=1&a=y&a=z");
  expect(await twilioSignature("token", ORIGIN, form)).toBe(
    twilio.getExpectedTwilioSignature("token", ORIGIN, { a: ["z", "y", "z"], b: "2", B: "1" }),
  );
});

it.each([
  ["POST", "?b=2&a=x+y", "Text=hi&From=1"],
  ["POST", "", ""],
  ["GET", "?Text=I%27m+late&From=1", ""],
])("signs a Plivo %s with the query %j as the SDK does", async (method, query, body) => {
  const url = new URL(`${ORIGIN}/webhooks/plivo${query}`);
  const v3 = await plivoV3Signature("token", url, new URLSearchParams(body), "123");
  expect(plivo.validateV3Signature(method, url.href, "123", "token", v3, formOf(body))).toBe(true);
  expect(plivo.validateSignature(url.href, "123", await plivoV2Signature("token", url, "123"), "token")).toBe(true);
});
