import { hasHash } from "../../tables/hash-set.ts";
import { HASH_START, hashStep, hashText, spread } from "../../tables/hash.ts";
import { storedArray, type Arrays } from "../../tables/stored.ts";
import { compileLexicon, NO_WORDS } from "../lexicon/compile.ts";
import { openLexicon, type Lexicon } from "../lexicon/lexicon.ts";
import { isAsciiDigit } from "../text/characters.ts";

export const DOMAIN_LISTS = [
  "popular",
  "known",
  "shortener",
  "freeHost",
  "riskyEnding",
  "bulkMailer",
  "freeMail",
] as const;
export type DomainList = (typeof DOMAIN_LISTS)[number];

/** What a model file knows about words and domains. The public lists of domains are stored only as hashes and weights. */
export interface Knowledge {
  lexicon: Lexicon;
  has(list: DomainList, name: string): boolean;
  /** How much a domain's name resembles those of phishing sites: about -1 for established ones, 1 for made-up ones. */
  oddness(name: string): number;
  /** Whether hardly any well-known site has this ending. */
  isRareEnding(ending: string): boolean;
}

export const NAME_BUCKETS = 2 ** 15;
/** Stored name weights are this many times the real ones. */
export const NAME_WEIGHT_SCALE = 64;

const LONGEST_NAME = 40;
/** A name ends in `$`, and its digits count as `0`. */
const END = 36;
const ZERO = 48;

/** Hashed runs of two to four characters. The first is skipped: the public phishing list is an alphabetical slice. */
export function nameFeatures(name: string): number[] {
  const features: number[] = [];
  const end = Math.min(name.length, LONGEST_NAME);
  const unitAt = (at: number): number =>
    at === end ? END : isAsciiDigit(name.charCodeAt(at)) ? ZERO : name.charCodeAt(at);
  for (let start = 1; start < end; start++) {
    let hash = hashStep(HASH_START, unitAt(start));
    for (let at = start + 1; at < start + 4 && at <= end; at++) {
      hash = hashStep(hash, unitAt(at));
      features.push(spread(hash) & (NAME_BUCKETS - 1));
    }
  }
  return features;
}

/** A model that was trained without word lists or lists of domains knows none. */
export function openKnowledge(arrays: Arrays): Knowledge {
  const lexicon = openLexicon(arrays.lexicon ? arrays : compileLexicon(NO_WORDS));
  if (!arrays.nameWeights) return { lexicon, has: () => false, oddness: () => 0, isRareEnding: () => false };
  const lists = new Map(DOMAIN_LISTS.map((list) => [list, storedArray(arrays, list, Uint16Array)]));
  const { usualEndings } = arrays;
  const weights = storedArray(arrays, "nameWeights", Int8Array, NAME_BUCKETS + 1);
  return {
    lexicon,
    has: (list, name) => hasHash(lists.get(list)!, hashText(name)),
    isRareEnding: (ending) => usualEndings instanceof Uint16Array && !hasHash(usualEndings, hashText(ending)),
    oddness(name) {
      const features = nameFeatures(name);
      let sum = 0;
      for (const feature of features) sum += weights[feature]!;
      return (sum / Math.sqrt(features.length || 1) + weights[NAME_BUCKETS]!) / NAME_WEIGHT_SCALE;
    },
  };
}
