import { Concept } from "../read/lexicon/concepts.ts";
import type { Lexicon } from "../read/lexicon/lexicon.ts";
import type { Reading } from "../read/reading.ts";
import { Type } from "../read/text/tokens.ts";
import { assurance, context, warning, withValue, type Signal } from "../signal.ts";
import type { Finding } from "./common/finding.ts";

const LONGEST_NAME = 4;
/** Below this many tokens, the shorter a text is, the less its wording can show. */
const USUAL_LENGTH = 20;
/** India's toll-free and shared-cost numbers, which only registered firms can get. */
const FIRM_NUMBER = /18[06]0 ?\d/y;
const CUT_LINK = /:\/\/|https?:|: ?$/i;

const LAYOUT = {
  lostLink: warning("layout:lost-link"),
  short: assurance("layout:short"),
  signed: context("layout:signed"),
  optOut: context("layout:opt-out"),
  statement: assurance("layout:statement"),
  phone: context("layout:phone"),
  freephone: context("layout:freephone"),
  firmNumber: context("layout:firm-number"),
  maskedNumber: assurance("layout:masked-number"),
  codeOnly: assurance("layout:code-only"),
  noWayBack: assurance("layout:no-way-back"),
};

/** Carriers and screenshots cut links out, and what is left still points at one. */
function lostLinkFinding({ folded, tokens, concepts }: Reading, { expressions }: Lexicon): Finding | undefined {
  const pointer = concepts.has(Concept.open) ? folded.text.search(expressions.pointsToLink) : -1;
  const first = pointer >= 0 ? tokens.indexFrom(pointer) : tokens.count;
  if (first < tokens.count && tokens.start[first] === pointer)
    return { signals: [LAYOUT.lostLink], evidence: { code: "asks-to-open", quote: "" }, words: { first, last: first } };
  return folded.text.includes(":") && CUT_LINK.test(folded.text) ? { signals: [LAYOUT.lostLink] } : undefined;
}

interface Layout {
  /** In words. */
  length: number;
  /** It opens with "Name:" or closes with "- Name". */
  isSigned: boolean;
  hasPhone: boolean;
  hasFreephone: boolean;
  hasFirmNumber: boolean;
  hasMaskedNumber: boolean;
}

function layoutOf({ folded, tokens }: Reading): Layout {
  const seen = {
    length: 0,
    isSigned: false,
    hasPhone: false,
    hasFreephone: false,
    hasFirmNumber: false,
    hasMaskedNumber: false,
  };
  for (let at = 0; at < tokens.count; at++) {
    const type = tokens.type[at];
    seen.length += tokens.widthOf(at);
    if (type === Type.mark) {
      const mark = tokens.markAt(at);
      seen.isSigned ||= at > 0 && at < LONGEST_NAME + 2 && (mark === ":" || mark === "]");
      seen.isSigned ||= mark === "-" && at >= tokens.count - LONGEST_NAME;
    } else if (type === Type.phone || type === Type.number || type === Type.mixed) {
      seen.hasPhone ||= type === Type.phone && tokens.is(at, "<phone>");
      seen.hasFreephone ||= type === Type.phone && tokens.is(at, "<freephone>");
      seen.hasMaskedNumber ||= type === Type.mixed && tokens.is(at, "<masked>");
      const start = tokens.start[at]!;
      if (folded.text[start] !== "1") continue;
      FIRM_NUMBER.lastIndex = start;
      seen.hasFirmNumber ||= FIRM_NUMBER.test(folded.text);
    }
  }
  return seen;
}

/** How a text message is put together, whatever it says. */
export function layoutFindings(reading: Reading, lexicon: Lexicon): Finding[] {
  const { folded, concepts, links } = reading;
  const { length, isSigned, hasPhone, hasFreephone, hasFirmNumber, hasMaskedNumber } = layoutOf(reading);
  const signals: Signal[] = [];
  if (length < USUAL_LENGTH) signals.push(withValue(LAYOUT.short, Math.log(USUAL_LENGTH / (length + 1))));
  if (isSigned) signals.push(LAYOUT.signed);
  if (concepts.has(Concept.optOut)) signals.push(LAYOUT.optOut);
  if (concepts.has(Concept.ledger) && concepts.has(Concept.amount)) signals.push(LAYOUT.statement);
  if (hasPhone) signals.push(LAYOUT.phone);
  if (hasFreephone) signals.push(LAYOUT.freephone);
  if (hasFirmNumber) signals.push(LAYOUT.firmNumber);
  if (hasMaskedNumber) signals.push(LAYOUT.maskedNumber);
  if (links.length > 0) return [{ signals }];
  // A code with no link to open, no number to call and no account to pay gives a thief no way in.
  if (concepts.has(Concept.digits) && !concepts.has(Concept.phone) && !concepts.has(Concept.payee))
    signals.push(LAYOUT.codeOnly);
  const lostLink = lostLinkFinding(reading, lexicon);
  if (lostLink) return [{ signals }, lostLink];
  // A scam needs a way back to its sender, if only a reply.
  const asks = concepts.has(Concept.open) || reading.requests.some(({ pattern }) => pattern.isAsking);
  if (reading.contacts.length === 0 && !asks && !folded.text.includes("?")) signals.push(LAYOUT.noWayBack);
  return [{ signals }];
}
