// Stored weights are indexed by these hashes: changing them changes the model format.
import { HASH_START, hashStep } from "../tables/hash.ts";
import type { Lexicon } from "./lexicon/lexicon.ts";
import { Type, type Tokens } from "./text/tokens.ts";

/** Short words are the ones that collide between languages; a longer one that the lender has is borrowed. */
const SHORTEST_BORROWED = 4;
const BOUNDARY = 32;

/** A word's hash within its language, so that "gift" in German shares no weight with "gift" in English. */
export function saltedHash(tokens: Tokens, at: number, lexicon: Lexicon): number {
  const hash = tokens.hash[at]!;
  const language = tokens.language[at]!;
  if (language === 0 || tokens.type[at] !== Type.word) return hash;
  const languages = tokens.languages[at]!;
  const { salt, lender } = lexicon.languages[language]!;
  const isOwn = tokens.length[at]! < SHORTEST_BORROWED && languages & (1 << language);
  return hash ^ (lender && !isOwn && languages & (1 << lender.index) ? lender.salt : salt);
}

/**
 * Writes the hash of each run of four characters in the start of a word, with its edges, from `count` on. Returns the new
 * count. All languages share these.
 */
export function writeCharacterGrams(
  tokens: Tokens,
  at: number,
  longest: number,
  hashes: Int32Array,
  count: number,
): number {
  const { letters } = tokens;
  const from = tokens.from[at]!;
  const end = from + Math.min(tokens.length[at]!, longest);
  if (end - from < 2) return count;
  // The hashes of the last one, two and three characters.
  let one = hashStep(HASH_START, letters[from + 1]!);
  let two = hashStep(hashStep(HASH_START, letters[from]!), letters[from + 1]!);
  let three = hashStep(hashStep(hashStep(HASH_START, BOUNDARY), letters[from]!), letters[from + 1]!);
  for (let index = from + 2; index < end; index++) {
    const unit = letters[index]!;
    hashes[count++] = hashStep(three, unit);
    three = hashStep(two, unit);
    two = hashStep(one, unit);
    one = hashStep(HASH_START, unit);
  }
  hashes[count] = hashStep(three, BOUNDARY);
  return count + 1;
}
