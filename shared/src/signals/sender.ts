import { INTERNATIONAL, readPhone } from "../read/contacts/phones.ts";
import { warning } from "../signal.ts";
import type { Finding } from "./common/finding.ts";
import type { Language, Lexicon } from "../read/lexicon/lexicon.ts";
import type { Reading } from "../read/reading.ts";

type SenderKind = "email" | "phone" | "short-code" | "name";

function kindOf(sender: string): SenderKind {
  if (sender.includes("@")) return "email";
  if (/[a-z]/i.test(sender)) return "name";
  return sender.replace(/\D/g, "").length > 8 ? "phone" : "short-code";
}

/** Without its country's code, a sender's number could be anywhere. */
function isMobile(sender: string, { countries }: Language): boolean {
  return INTERNATIONAL.test(sender) && readPhone(sender, countries).line === "mobile";
}

/** A sender's name can be forged, so only its kind is used, and no kind is a comfort. */
export function senderFinding(sender: string, { brands, language }: Reading, lexicon: Lexicon): Finding {
  const kind = kindOf(sender);
  const signals = [warning(`sender:${kind}`)];
  if (brands.length === 0 || (kind !== "email" && kind !== "phone")) return { signals };
  signals.push(warning("sender:private-for-brand"));
  const isPrivate = brands[0]!.isSpeaker && (kind === "email" || isMobile(sender, lexicon.languages[language]!));
  return { signals, evidence: isPrivate ? { code: "odd-sender", quote: sender } : undefined };
}
