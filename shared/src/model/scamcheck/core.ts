// The core of a message is what is left once everything reassuring is taken out. It is judged beside the whole, so
// that padding, boilerplate or a trusted link cannot outweigh a lure.
import type { Contact } from "../../read/contacts/find.ts";
import { Concept } from "../../read/lexicon/concepts.ts";
import { hostOf, isTrusted, type Host } from "../../read/links/host-kind.ts";
import type { Knowledge } from "../../read/links/knowledge.ts";
import { partOf, type Reading } from "../../read/reading.ts";
import { Break, breakAfter, isCapitalised } from "../../read/text/clauses.ts";
import { Type, type Tokens } from "../../read/text/tokens.ts";
import { riskOf, RISKS } from "../../signals/contacts.ts";
import type { Constants } from "./constants.ts";
import type { Observed } from "./view.ts";

/** How many times more a cut costs before a capital letter, and elsewhere inside a sentence. */
const CUT_FACTORS = { capital: 1.5, inside: 3 };
/** What it is worth to keep the words that lead to a risky contact. */
const CONTACT_WORTH = 1.5;
const FEWEST_WORDS = 5;

/** Whether the text sends its reader to the link, or speaks for the link's owner. */
function isPointedAt({ start }: Contact, { brand }: Host, { tokens, brands }: Reading): boolean {
  if (brands.some((named) => named.brand === brand)) return true;
  const before = tokens.indexFrom(start) - 1;
  if (before < 0) return false;
  return (
    tokens.concept[before] === Concept.via || tokens.concept[before] === Concept.open || tokens.markAt(before) === ":"
  );
}

/** The contacts that a scam could be using. A trusted one goes unless it is the only way back and the text points at it. */
function riskyContacts({ reading, findings }: Observed, knowledge: Knowledge): Contact[] {
  const { contacts, message } = reading;
  if (message.email || contacts.length === 0) return contacts;
  const hosts = contacts.map(
    ({ link }) => link && (link === findings.link?.link ? findings.link : hostOf(link, reading, knowledge)),
  );
  const risks = contacts.map((contact, at) => {
    if (!contact.link) return riskOf(contact, reading, knowledge);
    return isTrusted(hosts[at]!.kind) ? RISKS.official : RISKS.private;
  });
  const highest = Math.min(RISKS.unknown, Math.max(...risks));
  return contacts.filter((contact, at) =>
    highest > RISKS.official ? risks[at]! >= highest : !contact.link || isPointedAt(contact, hosts[at]!, reading),
  );
}

function isBoilerplate(tokens: Tokens, at: number): boolean {
  const concept = tokens.concept[at];
  if (concept === Concept.optOut || concept === Concept.ledger || concept === Concept.appointment) return true;
  return tokens.type[at] === Type.mixed && tokens.is(at, "<masked>");
}

function cutFactor(text: string, tokens: Tokens, at: number): number {
  if (at === 0 || tokens.isContact(at - 1) || breakAfter(text, tokens, at - 1) === Break.sentence) return 1;
  return isCapitalised(text, tokens, at) ? CUT_FACTORS.capital : CUT_FACTORS.inside;
}

enum Step {
  stays,
  starts,
  stops,
}

/** For each token 1 if it lies in a stretch that is worth more than the cuts around it, else 0 (Viterbi). */
function markStretches({ folded, tokens }: Reading, worths: Float64Array, cutCost: number): Int32Array {
  const marks = tokens.buffers.integers(tokens.count);
  let kept = 0;
  let dropped = 0;
  for (let at = 0; at < tokens.count; at++) {
    // Where the two differ by less than the cheapest cut, no cut can pay.
    const cost = Math.abs(kept - dropped) <= cutCost ? cutCost : cutCost * cutFactor(folded.text, tokens, at);
    const step = dropped - cost > kept ? Step.starts : kept - cost > dropped ? Step.stops : Step.stays;
    if (step === Step.starts) kept = dropped - cost;
    else if (step === Step.stops) dropped = kept - cost;
    kept += worths[at]!;
    marks[at] = step;
  }
  for (let at = tokens.count - 1, isKept = kept >= dropped; at >= 0; at--) {
    const step = marks[at];
    marks[at] = Number(isKept);
    if (step === (isKept ? Step.starts : Step.stops)) isKept = !isKept;
  }
  return marks;
}

/** The indexes of the tokens at which the contacts start. */
function tokensOf(contacts: readonly Contact[], tokens: Tokens): number[] {
  const indexes: number[] = [];
  for (const { start } of contacts) {
    const at = tokens.indexFrom(start);
    if (at < tokens.count && tokens.start[at] === start && tokens.concept[at] !== Concept.none) indexes.push(at);
  }
  return indexes;
}

function worthsOf({ reading, scores }: Observed, risky: readonly number[], constants: Constants): Float64Array {
  const { message, tokens, requests } = reading;
  const { coreDilution, coreBoilerplate } = constants;
  const worths = tokens.buffers.floats(tokens.count);
  for (let at = 0; at < tokens.count; at++)
    worths[at] = scores[at]! - coreDilution * tokens.widthOf(at) - (isBoilerplate(tokens, at) ? coreBoilerplate : 0);
  if (!message.email) for (const at of risky) worths[at] = CONTACT_WORTH;
  for (const { pattern, first, last } of requests) {
    if (pattern.signal.direction !== -1) continue;
    worths[first]! -= coreBoilerplate;
    worths[last]! -= coreBoilerplate;
  }
  return worths;
}

/** Whether keeping anything pays: all of it, or a stretch that is worth more than one cut. */
function hasStretch({ count }: Tokens, worths: Float64Array, cutCost: number): boolean {
  let all = 0;
  for (let at = 0, run = 0; at < count; at++) {
    all += worths[at]!;
    run = run > 0 ? run + worths[at]! : worths[at]!;
    if (run >= cutCost) return true;
  }
  return all >= 0;
}

/** Nothing when the core is the whole message, or too little to judge. */
export function coreOf(whole: Observed, constants: Constants, knowledge: Knowledge): Reading | undefined {
  const { reading } = whole;
  const { message, tokens } = reading;
  const contacts = riskyContacts(whole, knowledge);
  const risky = tokensOf(contacts, tokens);
  const worths = worthsOf(whole, risky, constants);
  if (risky.length < FEWEST_WORDS && !hasStretch(tokens, worths, constants.coreCutCost)) return undefined;
  const isKept = markStretches(reading, worths, constants.coreCutCost);
  let kept = 0;
  let words = 0;
  for (let at = 0; at < tokens.count; at++) {
    if (tokens.isContact(at)) isKept[at] = Number(risky.includes(at));
    if (isKept[at] === 0) continue;
    kept++;
    if (tokens.type[at] !== Type.mark) words += tokens.widthOf(at);
  }
  if (kept === tokens.count || words < FEWEST_WORDS) return undefined;
  const links = message.email ? reading.links : contacts.filter(({ link }) => link).map(({ link }) => link!);
  return partOf(reading, tokens.select(isKept), links, contacts, knowledge.lexicon);
}
