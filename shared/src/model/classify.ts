import { ScamcheckError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { channelOf, type Channel, type Message } from "../message.ts";
import { calibrated, scoreAt } from "../probability.ts";
import type { WrittenLink } from "../read/contacts/find.ts";
import { placeOf } from "../read/links/address.ts";
import { isShortener } from "../read/links/host-kind.ts";
import { read, type Outline, type Reading } from "../read/reading.ts";
import { MOST_REASONS, toReason, type Evidence } from "../reasons.ts";
import { isWarning, type Result, type ResultLink, type Verdict } from "../result.ts";
import type { Tokens } from "../read/text/tokens.ts";
import { Buffers } from "../tables/buffers.ts";
import type { Assessment, Model, Part, Scorer } from "./file/types.ts";

const READABLE = /[\p{L}\p{N}]/u;
/** For the functions here that are done with a message's tokens before they return. */
const reused = new Buffers();

/** The channel whose part judges this message: its own, or else the one the model has. */
export function judgingChannel(model: Model, message: Message): Channel {
  const own = channelOf(message);
  if (model.parts[own]) return own;
  return own === "sms" ? "email" : "sms";
}

/** A scorer's raw score for a message. */
export function assessWith(scorer: Scorer, message: Message): Pick<Assessment, "score" | "abstains"> {
  return scorer.assess(read(message, scorer.reader, reused.reuse()));
}

function decide(assessment: Assessment, probability: number, { thresholds }: Part, reading: Reading): Verdict {
  if (assessment.abstains) return "unknown";
  if (probability >= thresholds.scam) return "scam";
  if (probability >= thresholds.suspicious) return "suspicious";
  // A part that was read can earn a warning, but cannot clear a larger part that was not.
  if (reading.unreadShare > 0.5 && reading.unreadShare < 1) return "unknown";
  return assessment.isAdvert?.() ? "advert" : "clear";
}

function evidenceFor(verdict: Verdict, assessment: Assessment, { thresholds, calibration }: Part): Evidence[] {
  if (verdict === "unknown") return [{ code: "unsupported-language", quote: "" }];
  const warning = isWarning(verdict);
  const cut = scoreAt(verdict === "scam" ? thresholds.scam : thresholds.suspicious, calibration);
  const found = assessment.evidence(warning ? "scam" : verdict === "advert" ? "advert" : "genuine", cut);
  return found.length > 0
    ? found.slice(0, MOST_REASONS)
    : [{ code: warning ? "message-shape" : "nothing-found", quote: "" }];
}

/** Each link once; in an e-mail, one for each place. */
function distinctLinks({ contacts, message }: Reading): WrittenLink[] {
  const links: WrittenLink[] = [];
  for (const { link } of contacts) if (link) links.push(link);
  if (!message.email) return links;
  const places = new Set<string>();
  return links.filter((link) => !places.has(placeOf(link)) && places.add(placeOf(link)));
}

/** Of more than can be listed, those at both ends. */
function listed<Item>(items: Item[]): Item[] {
  const half = LIMITS.listedContacts / 2;
  return items.length > LIMITS.listedContacts ? [...items.slice(0, half), ...items.slice(-half)] : items;
}

function toResultLink(link: WrittenLink, { lookups }: Model): ResultLink {
  const shown: ResultLink = { url: link.url, domain: link.host };
  if (link.text) shown.text = link.text;
  if (isShortener(link, lookups)) shown.hidesTarget = true;
  return shown;
}

/** Reads a message as the model does. Throws `text-too-long` past the text limit. */
export function readMessage(model: Model, message: Message, buffers?: Buffers): Reading {
  if (message.text.length > LIMITS.textCharacters) {
    throw new ScamcheckError(
      "text-too-long",
      `The text is longer than the limit of ${LIMITS.textCharacters.toLocaleString("en")} characters.`,
    );
  }
  return read(message, model.scorers[judgingChannel(model, message)]!.reader, buffers);
}

function hasKnownWord({ count, languages }: Tokens): boolean {
  for (let at = 0; at < count; at++) if (languages[at] !== 0) return true;
  return false;
}

function judge(model: Model, reading: Reading): Result {
  const { message, contacts } = reading;
  const channel = judgingChannel(model, message);
  const part = model.parts[channel]!;
  const assessment = model.scorers[channel]!.assess(reading);
  const probability = calibrated(assessment.score, part.calibration);
  const links = distinctLinks(reading);
  const isEmpty = links.length === 0 && !message.email?.obstructed && !READABLE.test(message.text);
  const verdict = isEmpty ? "unknown" : decide(assessment, probability, part, reading);
  const evidence: Evidence[] = isEmpty ? [{ code: "no-text", quote: "" }] : evidenceFor(verdict, assessment, part);
  const { tag } = model.lookups.lexicon.languages[reading.language]!;
  const hasLanguage = verdict !== "unknown" && tag !== "und" && hasKnownWord(reading.tokens);
  // An `unknown` says by itself that nothing was read.
  const isUnread = reading.unreadShare === 1 && verdict !== "unknown";
  return {
    verdict,
    probability,
    family: isWarning(verdict) ? (assessment.family?.() ?? null) : null,
    reasons: evidence.map(toReason),
    links: listed(links).map((link) => toResultLink(link, model)),
    contacts: listed(contacts).map(({ kind, text }) => ({ kind, text })),
    language: hasLanguage ? tag : null,
    model: model.id,
    channel: channelOf(message),
    truncated: reading.isPartlyRead || isUnread || links.length > LIMITS.listedContacts,
  };
}

/** Reads and judges one message. Throws `text-too-long` past the text limit. */
export function examine(model: Model, message: Message): { result: Result; outline: Outline } {
  const reading = readMessage(model, message, reused.reuse());
  return { result: judge(model, reading), outline: reading };
}

export function classify(model: Model, message: Message): Result {
  return examine(model, message).result;
}
