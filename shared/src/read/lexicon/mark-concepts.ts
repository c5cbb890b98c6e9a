import { hashWord } from "../../tables/hash.ts";
import { Type, type Tokens } from "../text/tokens.ts";
import { Concept } from "./concepts.ts";
import type { Lexicon } from "./lexicon.ts";
import { findPhrase, lengthOf, valueOf } from "./phrases.ts";

/** `<` */
const SHAPE_START = 60;

const SHAPES = new Map([
  [hashWord("<amount>"), Concept.amount],
  [hashWord("<small-amount>"), Concept.amount],
  [hashWord("<round-amount>"), Concept.amount],
  [hashWord("<code>"), Concept.digits],
  [hashWord("<phone>"), Concept.phone],
  [hashWord("<link>"), Concept.address],
]);

/** Gives the first token of each listed word or phrase its concept, by the lists of its passage's language. */
export function markConcepts(tokens: Tokens, { languages, listedConcepts }: Lexicon): void {
  const { count, type, concept } = tokens;
  for (let at = 0; at < count; at++) {
    if (type[at] === Type.mark) continue;
    if (tokens.firstUnit(at) === SHAPE_START) {
      concept[at] = SHAPES.get(tokens.hash[at]!) ?? Concept.none;
      continue;
    }
    const { phrases, lender } = languages[tokens.language[at]!]!;
    const match = findPhrase(phrases, tokens, at) || (lender ? findPhrase(lender.phrases, tokens, at) : 0);
    if (match === 0) continue;
    concept[at] = listedConcepts[valueOf(match) - 1]!;
    at += lengthOf(match) - 1;
  }
}
