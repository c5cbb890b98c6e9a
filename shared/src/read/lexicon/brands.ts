import { isAsciiSmall } from "../text/characters.ts";
import type { Span } from "../text/span.ts";
import { Type, type Tokens } from "../text/tokens.ts";
import { Concept } from "./concepts.ts";
import { DISTINCTIVE, ORDINARY, SHORTEST_DISTINCTIVE, type Brand, type Lexicon } from "./lexicon.ts";
import { findPhrase, lengthOf, valueOf } from "./phrases.ts";

export interface BrandMention extends Span {
  brand: Brand;
  /** The text opens or signs off with the name, and so speaks for the brand instead of merely mentioning it. */
  isSpeaker: boolean;
}

const OPENING_TOKENS = 6;
const OPENING_SYLLABLES = 14;
const CLOSING_TOKENS = 3;

function isSpeaker(tokens: Tokens, first: number, last: number): boolean {
  const before = first > 0 ? tokens.concept[first - 1] : Concept.none;
  if (before === Concept.via) return false;
  const opening = tokens.type[first] === Type.syllable ? OPENING_SYLLABLES : OPENING_TOKENS;
  return first < opening || before === Concept.possessive || last >= tokens.count - CLOSING_TOKENS;
}

/** Each brand that the text names, once, in order. */
export function findBrands(text: string, tokens: Tokens, lexicon: Lexicon): BrandMention[] {
  const mentions: BrandMention[] = [];
  const { languages } = lexicon;
  let hasCapitals: boolean | undefined;
  for (let first = 0; first < tokens.count; first++) {
    const type = tokens.type[first];
    if (type === Type.mark) continue;
    const language = tokens.language[first]!;
    const own = findPhrase(languages[language]!.brandNames, tokens, first);
    const match = own || (language > 0 ? findPhrase(languages[0]!.brandNames, tokens, first) : 0);
    if (match === 0) continue;
    const entry = valueOf(match);
    const brand = lexicon.brandOf(entry);
    if (mentions.some((mention) => mention.brand === brand)) continue;
    const start = tokens.start[first]!;
    // A short name from abroad may be an everyday word here.
    const mayBeWord = entry & ORDINARY || (!own && !(entry & DISTINCTIVE));
    if (mayBeWord && type === Type.word && text[start]! >= "a" && (hasCapitals ??= /[A-Z]/.test(text))) continue;
    const last = first + lengthOf(match) - 1;
    mentions.push({ brand, start, end: tokens.end[last]!, isSpeaker: isSpeaker(tokens, first, last) });
  }
  return mentions;
}

/** A brand of another language is seen in a host only by a name of this length. */
const DISTINCTIVE_ABROAD = 8;

function distinctiveName(letters: string, languages: number, lexicon: Lexicon): Brand | undefined {
  for (let start = 0; start + SHORTEST_DISTINCTIVE <= letters.length; start++) {
    const longest = lexicon.longestLabel(letters, start);
    for (let length = Math.min(longest, letters.length - start); length >= SHORTEST_DISTINCTIVE; length--) {
      const entry = lexicon.labelEntry(letters, start, start + length);
      if (!(entry & DISTINCTIVE)) continue;
      const brand = lexicon.brandOf(entry);
      if (length >= DISTINCTIVE_ABROAD || brand.languages & languages) return brand;
    }
  }
  return undefined;
}

/** What a message says that bears on whose its links are. */
export interface Claims {
  brands: readonly BrandMention[];
  /** The number of its language. */
  language: number;
}

export const NO_CLAIMS: Claims = { brands: [], language: 0 };

function brandInLabels(labels: string, { brands, language }: Claims, lexicon: Lexicon): Brand | undefined {
  const languages = 1 | (1 << language);
  const inside = distinctiveName(labels.includes("-") ? labels.replaceAll("-", "") : labels, languages, lexicon);
  if (inside) return inside;
  const spoken = brands.find(({ brand }) => brand.name.length > 3 && labels.includes(brand.name.toLowerCase()));
  if (spoken) return spoken.brand;
  for (let start = 0, end = 0; start < labels.length; start = ++end) {
    while (end < labels.length && isAsciiSmall(labels.charCodeAt(end))) end++;
    const entry = end > start ? lexicon.labelEntry(labels, start, end) : 0;
    if (entry === 0) continue;
    const brand = lexicon.brandOf(entry);
    const isUnmistakable = end - start > 2 && !(entry & ORDINARY) && brand.languages & languages;
    if (isUnmistakable || brands.some((mention) => mention.brand === brand)) return brand;
  }
  return undefined;
}

/** The brand whose name a host borrows, also when spelt with digits or look-alike pairs of letters. */
export function imitatedBrand(labels: string, claims: Claims, lexicon: Lexicon): Brand | undefined {
  const plain = brandInLabels(labels, claims, lexicon);
  if (plain || !/[0135]|rn|vv/.test(labels)) return plain;
  const respelt = labels.replaceAll("0", "o").replaceAll("3", "e").replaceAll("5", "s").replaceAll("vv", "w");
  return (
    brandInLabels(respelt.replaceAll("1", "l").replaceAll("rn", "m"), claims, lexicon) ??
    brandInLabels(respelt.replaceAll("1", "i"), claims, lexicon)
  );
}
