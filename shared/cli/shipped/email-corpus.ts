import * as z from "zod/mini";
import { LABELS } from "../../src/message.ts";

/** A line of our own e-mail corpus. */
export const corpusRowSchema = z.object({
  label: z.enum(LABELS),
  kind: z.string(),
  from: z.string(),
  subject: z.string(),
  /** Links are written `[text](target)`, and linked pictures `[](target)`. */
  body: z.string(),
  replyTo: z.optional(z.string()),
  auth: z.optional(z.enum(["pass", "partial", "none", "fail"])),
  hidden: z.optional(z.string()),
  attachments: z.optional(z.array(z.string())),
  plain: z.optional(z.boolean()),
});
export type CorpusRow = z.infer<typeof corpusRowSchema>;

const LINK = /\[([^[\]]*)\]\(([^()\s]+)\)/g;
const BOUNDARY = "corpus-part";
const RESULTS = {
  pass: "spf=pass; dkim=pass; dmarc=pass",
  partial: "spf=pass smtp.mailfrom=relay.invalid; dkim=none; dmarc=none",
  none: "spf=none; dkim=none; dmarc=none",
  fail: "spf=fail; dkim=none; dmarc=fail",
};

const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function textPart({ body, hidden, plain }: CorpusRow): string {
  if (plain) return `Content-Type: text/plain; charset=utf-8\n\n${body.replace(LINK, "$1 $2")}`;
  const shown = escaped(body).replace(
    LINK,
    (_, text: string, url: string) => `<a href="${url}">${text || '<img src="cid:picture">'}</a>`,
  );
  const unseen = hidden ? `<div style="display:none">${escaped(hidden)}</div>` : "";
  return `Content-Type: text/html; charset=utf-8\n\n<html><body>${unseen}${shown.replaceAll("\n", "<br>\n")}</body></html>`;
}

/** The row as the source of an e-mail, so that training reads it through the same parser as real mail. */
export function renderEmail(row: CorpusRow): Uint8Array {
  const files = (row.attachments ?? []).map(
    (name) =>
      `Content-Type: application/octet-stream\nContent-Disposition: attachment; filename=${JSON.stringify(name)}\n\n`,
  );
  const lines = [
    ...(row.auth ? [`Authentication-Results: receiver.invalid; ${RESULTS[row.auth]}`] : []),
    `From: ${row.from}`,
    ...(row.replyTo ? [`Reply-To: ${row.replyTo}`] : []),
    `Subject: ${row.subject}`,
    "MIME-Version: 1.0",
    `Content-Type: multipart/mixed; boundary=${BOUNDARY}`,
    "",
    ...[textPart(row), ...files].map((part) => `--${BOUNDARY}\n${part}`),
    `--${BOUNDARY}--\n`,
  ];
  return new TextEncoder().encode(lines.join("\n"));
}
