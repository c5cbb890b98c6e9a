import type { Stretch } from "../text/clauses.ts";
import { Type, type Tokens } from "../text/tokens.ts";
import { Concept, type ConceptSet } from "./concepts.ts";
import type { Language, Lexicon, Pattern } from "./lexicon.ts";

/** In words. */
const SUBJECT_REACH = 2;
const TRAILING_NEGATION_REACH = 5;
const NEGATION = [Concept.negation];
const SELF = [Concept.self];

/** Something that a message asks for or presses with, and the tokens that say so. */
export interface Request extends Stretch {
  pattern: Pattern;
}

/** The index of the nearest token with one of the concepts, in one direction and within the sentence; else -1. */
function nearest(tokens: Tokens, from: number, step: 1 | -1, wanted: readonly Concept[], within: number): number {
  for (let at = from + step; at >= 0 && at < tokens.count; at += step) {
    if ((within -= tokens.widthOf(at)) < 0) break;
    if (tokens.concept[at] !== Concept.none && wanted.includes(tokens.concept[at]!)) return at;
    if (tokens.endsSentence(at) && tokens.typeAt(at + 1) !== Type.link) break;
  }
  return -1;
}

/** "We pay", "your transfer" and "funds transfer" ask for nothing. */
function isStatement(tokens: Tokens, verb: number, { requestLeads }: Language): boolean {
  if (verb === 0) return false;
  const concept = tokens.concept[verb - 1];
  if (concept === Concept.determiner || concept === Concept.possessive) return true;
  if (requestLeads && tokens.type[verb - 1] === Type.word && !requestLeads.has(tokens.hash[verb - 1]!)) return true;
  return nearest(tokens, verb, -1, SELF, SUBJECT_REACH) >= 0;
}

function isNegated(tokens: Tokens, anchor: number, within: number, language: Language): boolean {
  if (nearest(tokens, anchor, -1, NEGATION, within) >= 0) return true;
  const reach = Math.min(within, TRAILING_NEGATION_REACH);
  return language.negationFollows && nearest(tokens, anchor, 1, NEGATION, reach) >= 0;
}

function partnerOf(tokens: Tokens, anchor: number, pattern: Pattern, language: Language): number {
  const { partners, within, negatedWithin, isRequest } = pattern;
  let partner = partners ? nearest(tokens, anchor, 1, partners, within) : anchor;
  if (partners && partner < 0 && (!isRequest || language.verbFollows))
    partner = nearest(tokens, anchor, -1, partners, within);
  if (partner < 0 || (isRequest && isStatement(tokens, anchor, language))) return -1;
  return negatedWithin > 0 && isNegated(tokens, anchor, negatedWithin, language) ? -1 : partner;
}

function mayMatch({ partners, needs, unless }: Pattern, concepts: ConceptSet): boolean {
  if ((partners && !concepts.hasAny(partners)) || concepts.hasAny(unless)) return false;
  return needs.every((group) => concepts.hasAny(group));
}

/** The first match of each pattern. `concepts` are all those of the tokens. */
export function findRequests(tokens: Tokens, concepts: ConceptSet, lexicon: Lexicon): Request[] {
  const requests: Request[] = [];
  for (let anchor = 0; anchor < tokens.count; anchor++) {
    const concept = tokens.concept[anchor]!;
    if (concept === Concept.none) continue;
    const language = lexicon.languages[tokens.language[anchor]!]!;
    for (const pattern of language.patterns[concept]!) {
      if (!mayMatch(pattern, concepts) || requests.some((request) => request.pattern === pattern)) continue;
      const partner = partnerOf(tokens, anchor, pattern, language);
      if (partner >= 0) requests.push({ pattern, first: Math.min(anchor, partner), last: Math.max(anchor, partner) });
    }
  }
  return requests;
}
