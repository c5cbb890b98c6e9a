// https://www.standardwebhooks.com: how Bird signs what it sends us, and how we sign what we forward.
import { ScamcheckError } from "../errors.ts";
import { base64, fromBase64, hmac, type Bytes, type Data } from "./bytes.ts";

const FEWEST_KEY_BYTES = 16;

/** Throws `not-configured`, naming `setting`, when the secret holds no usable key. */
export function webhookKey(secret: string, setting: string): Bytes {
  const key = fromBase64(secret.replace(/^whsec_/, ""));
  if (key && key.length >= FEWEST_KEY_BYTES) return key;
  throw new ScamcheckError(
    "not-configured",
    `${setting} must be whsec_ followed by at least ${FEWEST_KEY_BYTES} bytes in base64.`,
  );
}

export async function webhookSignature(key: Bytes, id: string, timestamp: string, body: Data): Promise<string> {
  return `v1,${base64(await hmac("SHA-256", key, `${id}.${timestamp}.`, body))}`;
}

export async function webhookHeaders(
  key: Bytes,
  id: string,
  seconds: number,
  body: Data,
): Promise<Record<string, string>> {
  const timestamp = String(seconds);
  return {
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": await webhookSignature(key, id, timestamp, body),
  };
}
