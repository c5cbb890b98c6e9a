// Contacts other than links: whose they are, and how easily anyone can get one.
import type { Contact } from "../read/contacts/find.ts";
import { Concept } from "../read/lexicon/concepts.ts";
import { ownerOf } from "../read/links/host-kind.ts";
import type { Knowledge } from "../read/links/knowledge.ts";
import type { Reading } from "../read/reading.ts";
import { assurance, context, warning } from "../signal.ts";
import type { Finding } from "./common/finding.ts";
import { isFreeMail, siteOf } from "./email/sender.ts";

/** A number is compared by its last digits, since it is written with and without its country's code. */
const COMPARED_DIGITS = 9;

/** From the safest to the riskiest. */
export const RISKS = { official: 0, service: 1, unknown: 2, private: 3 } as const;

export function riskOf({ kind, key, phone }: Contact, { brands }: Reading, knowledge: Knowledge): number {
  if (kind === "email") {
    const site = siteOf(key);
    if (isFreeMail(site, knowledge)) return RISKS.private;
    return ownerOf(site, knowledge.lexicon) ? RISKS.official : RISKS.unknown;
  }
  if (!phone) return RISKS.private;
  const end = key.slice(-COMPARED_DIGITS);
  if (brands.some(({ brand }) => brand.numbers.some((number) => number.slice(-COMPARED_DIGITS) === end)))
    return RISKS.official;
  if (phone.line === "freephone" || phone.line === "short") return RISKS.service;
  return phone.line === "mobile" || phone.line === "premium" || phone.isForeign ? RISKS.private : RISKS.unknown;
}

function phoneFinding({ text, phone }: Contact, risk: number, { brands, concepts, requests }: Reading): Finding {
  const { line, country, isForeign } = phone!;
  if (risk === RISKS.official) return { signals: [assurance("phone:official")] };
  const signals = [(risk === RISKS.private ? warning : context)(`phone:${line}`)];
  // Anyone can rent a freephone line in some countries, and only a registered firm in others.
  if (line === "freephone") signals.push(context(`phone:freephone:${country}`));
  if (isForeign) signals.push(warning("phone:foreign"));
  if (!requests.some(({ pattern }) => pattern.partners?.includes(Concept.phone))) return { signals };
  if (risk === RISKS.private && concepts.has(Concept.ledger)) signals.push(warning("phone:private-for-bank"));
  const brand = brands.find(({ isSpeaker }) => isSpeaker)?.brand;
  // "WhatsApp 07700 900123" says how to reach the number, not whose it is.
  if (brand?.sector === "online" && concepts.has(Concept.chat)) return { signals };
  if (!brand || line === "short") return { signals };
  signals.push(warning(risk === RISKS.private ? "phone:private-for-brand" : "phone:for-brand"));
  if (line === "mobile") return { signals, evidence: { code: "private-number", quote: text, brand: brand.name } };
  if (brand.numbers.length === 0) return { signals };
  signals.push(warning("phone:unlisted"));
  return { signals, evidence: { code: "unlisted-number", quote: text, brand: brand.name } };
}

function findingOf(contact: Contact, risk: number, reading: Reading): Finding {
  const { kind, text } = contact;
  if (kind === "phone") return phoneFinding(contact, risk, reading);
  if (kind === "payment") {
    const isAsked = reading.requests.some(({ pattern }) => pattern.reason === "asks-for-payment");
    if (!isAsked) return { signals: [context("contact:payment")] };
    return { signals: [warning("contact:payment-asked")], evidence: { code: "payment-details", quote: text } };
  }
  if (risk < RISKS.private) return { signals: [context(`contact:${kind}`)] };
  return { signals: [warning(`contact:private-${kind}`)], evidence: { code: "private-contact", quote: text } };
}

/** Judges the riskiest of them alone. A trusted link beside it excuses only itself. */
export function contactFinding(reading: Reading, hasTrustedLink: boolean, knowledge: Knowledge): Finding | undefined {
  let riskiest: Contact | undefined;
  let highest = -1;
  for (const contact of reading.contacts) {
    const risk = contact.link || contact.start === contact.end ? -1 : riskOf(contact, reading, knowledge);
    if (risk > highest) riskiest = contact;
    highest = Math.max(highest, risk);
  }
  const finding = riskiest && findingOf(riskiest, highest, reading);
  if (hasTrustedLink && highest > RISKS.official) finding?.signals.push(warning("contact:beside-trusted-link"));
  return finding;
}
