// Each vendor's signature, used by the Worker to verify and by the command line to send samples.
import { base64, hex, hmac, joinBytes, type Bytes, type Data } from "./bytes.ts";

type Field = [name: string, value: string];

const byCodeUnit = (first: string, second: string): number => Number(first > second) - Number(first < second);

function sorted(fields: Iterable<Field>): Field[] {
  return [...fields].sort((first, second) => byCodeUnit(first[0], second[0]) || byCodeUnit(first[1], second[1]));
}

/** `form` is empty for a GET and for a JSON body. */
export async function twilioSignature(
  token: string,
  url: string,
  form: Iterable<Field>,
  hash = "SHA-1",
): Promise<string> {
  const distinct = sorted(form).filter(
    ([name, value], at, all) => name !== all[at - 1]?.[0] || value !== all[at - 1]?.[1],
  );
  return base64(await hmac(hash, token, url, distinct.flat().join("")));
}

/** `form` is empty for a GET. */
export async function plivoV3Signature(token: string, url: URL, form: Iterable<Field>, nonce: string): Promise<string> {
  const query = sorted(url.searchParams)
    .map((field) => field.join("="))
    .join("&");
  const fields = sorted(form).flat().join("");
  const signed = [query, fields].filter(Boolean).join(".");
  return base64(await hmac("SHA-256", token, `${url.origin}${url.pathname}${signed && "?"}${signed}.${nonce}`));
}

export async function plivoV2Signature(token: string, url: URL, nonce: string): Promise<string> {
  return base64(await hmac("SHA-256", token, url.origin + url.pathname + nonce));
}

/** What Vonage's older SMS API hashes. */
export function vonageSignedText(fields: Iterable<Field>): string {
  return sorted(fields)
    .filter(([name]) => name !== "sig")
    .map(([name, value]) => `&${name}=${value.replace(/[&=]/g, "_")}`)
    .join("");
}

export function telnyxSignedBytes(timestamp: string, body: Data): Bytes {
  return joinBytes(`${timestamp}|`, body);
}

export async function sinchSignature(secret: string, body: Data, nonce: string, timestamp: string): Promise<string> {
  return base64(await hmac("SHA-256", secret, body, `.${nonce}.${timestamp}`));
}

export async function androidSignature(key: string, body: Data, timestamp: string): Promise<string> {
  return hex(await hmac("SHA-256", key, body, timestamp));
}

export const HTTPSMS_ISSUER = "api.httpsms.com";
