// Builds raw e-mails for tests and benchmarks.

export const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

export const LURE_URL = "https://signin-check.top/a/login.php";
export const LURE = `<p>Your PayPal account has been suspended. Verify your password within 24 hours.</p><a href="${LURE_URL}">www.paypal.com</a>`;
export const SENDER = "From: PayPal <service@signin-check.top>\r\nSubject: Account suspended\r\n";

export function part(type: string, body: string, ...headers: string[]): string {
  return [`Content-Type: ${type}`, ...headers, "", body].join("\r\n");
}

export function multipart(subtype: string, boundary: string, ...parts: string[]): string {
  const body = `${parts.map((each) => `--${boundary}\r\n${each}\r\n`).join("")}--${boundary}--\r\n`;
  return part(`multipart/${subtype}; boundary="${boundary}"`, body);
}

export function base64Part(type: string, ascii: string): string {
  return part(type, btoa(ascii).replace(/.{76}/g, "$&\r\n"), "Content-Transfer-Encoding: base64");
}

export function attachment(name: string, bytes: number): string {
  const body = `${"QUJD".repeat(19)}\r\n`.repeat(Math.ceil(bytes / 78));
  return part(
    "application/octet-stream",
    body,
    `Content-Disposition: attachment; filename="${name}"`,
    "Content-Transfer-Encoding: base64",
  );
}

/** Harmless sentences, no two alike. */
export function padding(characters: number): string {
  let text = "";
  for (let day = 1; text.length < characters; day++)
    text += `On day ${day} the garden club met and talked about roses and the weather.\r\n`;
  return text;
}
