import { sign as signJwt } from "hono/utils/jwt/jwt";
import type { GatewayName } from "../api/gateway-settings.ts";
import { base64, fromBase64, hexDigest } from "./bytes.ts";
import { URL_SECRET_PARAMETER, type Credential } from "./credentials.ts";
import type { Payload } from "./samples.ts";
import {
  androidSignature,
  HTTPSMS_ISSUER,
  plivoV3Signature,
  sinchSignature,
  telnyxSignedBytes,
  twilioSignature,
} from "./signatures.ts";
import { webhookHeaders, webhookKey } from "./standard-webhooks.ts";

interface Signing {
  url: string;
  body: string;
  secret: string;
  seconds: number;
  nonce: string;
}

export interface SignedRequest {
  url: string;
  method: "POST";
  headers: Record<string, string>;
  body: string;
}

const HTTPSMS_LIFETIME_SECONDS = 600;

const SIGNERS: Partial<Record<GatewayName, (signing: Signing) => Promise<Record<string, string>>>> = {
  async twilio({ url, body, secret }) {
    return { "X-Twilio-Signature": await twilioSignature(secret, url, new URLSearchParams(body)) };
  },
  async vonage({ body, secret, seconds, nonce }) {
    const claims = { iat: seconds, jti: nonce, iss: "Vonage", payload_hash: await hexDigest("SHA-256", body) };
    return { Authorization: `Bearer ${await signJwt(claims, secret, "HS256")}` };
  },
  async telnyx({ body, secret, seconds }) {
    const key = await crypto.subtle.importKey("pkcs8", fromBase64(secret) ?? new Uint8Array(), "Ed25519", false, [
      "sign",
    ]);
    const signature = await crypto.subtle.sign("Ed25519", key, telnyxSignedBytes(String(seconds), body));
    return { "telnyx-timestamp": String(seconds), "telnyx-signature-ed25519": base64(signature) };
  },
  async plivo({ url, body, secret, nonce }) {
    const signature = await plivoV3Signature(secret, new URL(url), new URLSearchParams(body), nonce);
    return { "X-Plivo-Signature-V3": signature, "X-Plivo-Signature-V3-Nonce": nonce };
  },
  async sinch({ body, secret, seconds, nonce }) {
    return {
      "x-sinch-webhook-signature": await sinchSignature(secret, body, nonce, String(seconds)),
      "x-sinch-webhook-signature-algorithm": "HmacSHA256",
      "x-sinch-webhook-signature-nonce": nonce,
      "x-sinch-webhook-signature-timestamp": String(seconds),
    };
  },
  bird({ body, secret, seconds, nonce }) {
    return webhookHeaders(webhookKey(secret, "BIRD_WEBHOOK_SECRET"), nonce, seconds, body);
  },
  async "android-sms-gateway"({ body, secret, seconds }) {
    return { "X-Timestamp": String(seconds), "X-Signature": await androidSignature(secret, body, String(seconds)) };
  },
  async httpsms({ url, secret, seconds }) {
    const claims = {
      iss: HTTPSMS_ISSUER,
      aud: [url],
      nbf: seconds - HTTPSMS_LIFETIME_SECONDS,
      exp: seconds + HTTPSMS_LIFETIME_SECONDS,
    };
    return { Authorization: `Bearer ${await signJwt(claims, secret, "HS256")}` };
  },
};

/** The request that `gateway` would make at the time `now`. For Telnyx the secret is a private key (PKCS #8, base64). */
export async function signRequest(
  gateway: GatewayName,
  address: string,
  { contentType, body, query = {} }: Payload,
  { kind, secret }: Credential,
  now: number,
): Promise<SignedRequest> {
  const url = new URL(address);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  if (kind === "url") url.searchParams.set(URL_SECRET_PARAMETER, secret);
  const signing = { url: url.href, body, secret, seconds: Math.floor(now / 1000), nonce: crypto.randomUUID() };
  const signed = kind === "signature" ? await SIGNERS[gateway]?.(signing) : {};
  return { url: url.href, method: "POST", headers: { "Content-Type": contentType, ...signed }, body };
}

/** Only Telnyx has the private half of its key, so samples are signed with a pair made for the purpose. */
export async function newTelnyxTestKeys(): Promise<{ publicKey: string; privateKey: string }> {
  const pair = await crypto.subtle.generateKey("Ed25519", true, ["sign", "verify"]);
  if (!("publicKey" in pair)) throw new Error("Ed25519 keys come in pairs.");
  return {
    publicKey: base64(await crypto.subtle.exportKey("raw", pair.publicKey)),
    privateKey: base64(await crypto.subtle.exportKey("pkcs8", pair.privateKey)),
  };
}
