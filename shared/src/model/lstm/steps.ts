// Stored embeddings are indexed by these rows: changing them changes the model format.
import { isTopic } from "../../read/lexicon/concepts.ts";
import type { Lexicon } from "../../read/lexicon/lexicon.ts";
import type { Reading } from "../../read/reading.ts";
import { Type } from "../../read/text/tokens.ts";
import { saltedHash, writeCharacterGrams } from "../../read/word-hashes.ts";
import type { JudgedLink } from "../../signals/common/links.ts";
import { hashPair, hashWord } from "../../tables/hash.ts";

const LONGEST_SPLIT_WORD = 8;
/** A word, its runs of letters and its concept, its brand and its kind of contact. */
export const MOST_HASHES_PER_STEP = 12;

enum Group {
  concept = 1,
  sector,
  host,
  ending,
  line,
}

/** What the sequence model reads. A step's vector is the sum of the rows that its hashes pick. */
export interface Steps {
  count: number;
  hashes: Int32Array;
  /** Step `i` owns the hashes from `ends[i - 1]` up to `ends[i]`. */
  ends: Int32Array;
  /** The token of each step. */
  tokens: Int32Array;
}

function named(group: Group, name: string): number {
  return hashPair(group, hashWord(name));
}

function lineAt(contacts: Reading["contacts"], start: number): string {
  return contacts.find((contact) => contact.start === start)?.phone?.line ?? "";
}

/**
 * One step for each token: its word, runs of its letters, its concept, and the trade of a brand or the kind of a
 * contact. A link takes two, for the kind of host and the ending of the riskiest link.
 */
export function stepsOf(reading: Reading, link: JudgedLink | undefined, lexicon: Lexicon, most: number): Steps {
  const { tokens, brands, contacts } = reading;
  const hashes = tokens.buffers.integers(most * MOST_HASHES_PER_STEP);
  const ends = tokens.buffers.integers(most);
  const owners = tokens.buffers.integers(most);
  let count = 0;
  let next = 0;
  for (let at = 0; at < tokens.count && count < most - 1; at++) {
    const type = tokens.type[at];
    const start = tokens.start[at];
    hashes[next++] = saltedHash(tokens, at, lexicon);
    if (type === Type.word) next = writeCharacterGrams(tokens, at, LONGEST_SPLIT_WORD, hashes, next);
    else if (type === Type.syllable && at > 0) hashes[next++] = hashPair(tokens.hash[at - 1]!, tokens.hash[at]!);
    if (isTopic(tokens.concept[at]!))
      hashes[next++] = hashPair(Group.concept, lexicon.concepts.hashes[tokens.concept[at]!]!);
    for (const mention of brands)
      if (mention.start === start) hashes[next++] = named(Group.sector, mention.brand.sector);
    if (type === Type.phone) hashes[next++] = named(Group.line, lineAt(contacts, start!));
    if (type === Type.link && link) {
      hashes[next++] = named(Group.host, link.kind);
      owners[count] = at;
      ends[count++] = next;
      hashes[next++] = named(Group.ending, link.link.suffix);
      hashes[next++] = named(Group.ending, link.kind);
    }
    owners[count] = at;
    ends[count++] = next;
  }
  return { count, hashes, ends, tokens: owners };
}
