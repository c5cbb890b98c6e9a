import { carriesAddress } from "../../shared/src/blocking/links.ts";
import { base64, fromBase64, hexDigest } from "../../shared/src/gateways/bytes.ts";
import type { EmailDetails } from "../../shared/src/message.ts";
import type { Model } from "../../shared/src/model/file/types.ts";
import type { Contact } from "../../shared/src/read/contacts/find.ts";
import { NO_CLAIMS } from "../../shared/src/read/lexicon/brands.ts";
import type { Sector } from "../../shared/src/read/lexicon/source.ts";
import type { Address } from "../../shared/src/read/links/address.ts";
import { hostOf, ownerOf, type HostKind } from "../../shared/src/read/links/host-kind.ts";
import type { Outline } from "../../shared/src/read/reading.ts";
import type { ReasonCode } from "../../shared/src/reasons.ts";
import {
  fingerprint as fingerprintOf,
  NEAR_DUPLICATE,
  similarity,
  type Fingerprint,
} from "../../shared/src/similarity/near-duplicates.ts";
import { readerFor, shippedKnowledge as knowledge, shippedModel } from "../models/shipped.ts";

/** Two messages are near-copies when their anchors are equal and their fingerprints are similar. */
export interface Signature {
  /** A digest of all that a scammer would change in a genuine message: its contacts and requests. */
  anchors: string;
  fingerprint: Fingerprint;
}

/** Raise this whenever the code would give a message another signature. */
const RECIPE = 2;
const ANCHOR_DIGITS = 24;
const SHARED_HOSTS = new Set<HostKind>(["shortener", "chat", "free-host", "popular", "misleading"]);
const SHARED_SECTORS = new Set<Sector>(["online", "payment"]);
const REQUESTS = new Set<ReasonCode>(["asks-for-code", "asks-for-details", "asks-for-payment"]);
/** Wider than what reading takes for a contact, since an anchor too many costs only a missed copy. */
const SHORT_NUMBER = /\b(?:to|call|dial|text|account) \*?(\d{3,9})\b(?![.,:]\d)/gi;

/** Signatures depend on the word lists that read the message, and on the shipped model's lists of hosts. */
export function signatureVersion(live: Model): string {
  return `${RECIPE} ${readerFor(live).id} ${shippedModel?.id}`;
}

function isShared(address: Address): boolean {
  const owner = ownerOf(address, knowledge.lexicon);
  return (
    carriesAddress(address) ||
    (owner !== undefined && SHARED_SECTORS.has(owner.sector)) ||
    SHARED_HOSTS.has(hostOf(address, NO_CLAIMS, knowledge).kind)
  );
}

/** For a link: the host, with the path where the host alone does not say whose page it is. */
function anchorOf({ key, link }: Contact): string {
  return link ? link.host.replace(/^www\./, "") + (isShared(link) ? link.path : "") : key.replace(/^\+/, "");
}

/** Where an e-mail comes from, where a reply goes, and what kinds of file it carries. */
function mailAnchors({ from, replyTo, authentication, attachments = [] }: EmailDetails): string[] {
  return [
    from?.address ?? [],
    replyTo ?? [],
    authentication === "fail" ? "forged" : [],
    ...attachments.map((name) => `file ${name.split(".").at(-1)!.toLowerCase()}`),
  ].flat();
}

async function digest(parts: readonly string[]): Promise<string> {
  return (await hexDigest("SHA-256", JSON.stringify([...new Set(parts)].sort()))).slice(0, ANCHOR_DIGITS);
}

export async function signatureOf({ message, folded, contacts, requests }: Outline): Promise<Signature> {
  const anchors = await digest([
    ...(message.email ? mailAnchors(message.email) : []),
    ...contacts.map(anchorOf),
    ...Array.from(folded.text.matchAll(SHORT_NUMBER), (match) => match[1]!),
    ...requests.flatMap(({ pattern: { reason } }) => (reason && REQUESTS.has(reason) ? reason : [])),
  ]);
  return { anchors, fingerprint: fingerprintOf(folded.text) };
}

/** The candidate whose wording is most like `fingerprint`, if any is like enough. The earlier wins a tie. */
export function closest<Candidate extends { fingerprint: Fingerprint }>(
  fingerprint: Fingerprint,
  candidates: readonly Candidate[],
): Candidate | undefined {
  let best: { candidate: Candidate; score: number } | undefined;
  for (const candidate of candidates) {
    const score = similarity(fingerprint, candidate.fingerprint);
    if (score >= NEAR_DUPLICATE && score > (best?.score ?? 0)) best = { candidate, score };
  }
  return best?.candidate;
}

/** A fingerprint as base64 text, for D1. */
export function packFingerprint(fingerprint: Fingerprint): string {
  return base64(fingerprint.slice().buffer);
}

export function unpackFingerprint(packed: string): Fingerprint {
  return new Uint16Array(fromBase64(packed)!.buffer);
}
