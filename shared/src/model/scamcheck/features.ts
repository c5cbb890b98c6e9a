// Stored weights are indexed by these features: changing them changes the model format.
import { isTopic } from "../../read/lexicon/concepts.ts";
import type { Lexicon } from "../../read/lexicon/lexicon.ts";
import type { Reading } from "../../read/reading.ts";
import { Type } from "../../read/text/tokens.ts";
import { saltedHash, writeCharacterGrams } from "../../read/word-hashes.ts";
import type { Buffers } from "../../tables/buffers.ts";
import { HASH_START, hashMore, hashPair, hashWord, spread, wordHash } from "../../tables/hash.ts";
import { Seen } from "../../tables/seen.ts";

const LONGEST_SPLIT_WORD = 24;
/** A word, a pair, a triple or a length, and a concept's place. */
const MOST_SEEN_PER_TOKEN = 4;
const TOPIC_LETTERS = 5;

const GROUP_SIZES = { pairs: 2 ** 17, words: 2 ** 15, characters: 2 ** 16, concepts: 2 ** 12 } as const;
export type WordingGroup = keyof typeof GROUP_SIZES;

interface Group {
  start: number;
  size: number;
}

/** Each group of wording features has its own range of buckets. */
export interface Layout extends Record<WordingGroup, Group> {
  buckets: number;
  /** The advert and family heads fold the buckets into smaller tables. */
  advertBuckets: number;
  familyBuckets: number;
}

export const SMALLEST_LAYOUT = Object.values(GROUP_SIZES).reduce((sum, size) => sum + size, 0);

/** `scale` is a power of two, larger for a model of many languages. */
export function layoutOf(scale: number): Layout {
  let end = 0;
  const next = (name: WordingGroup): Group => {
    const size = GROUP_SIZES[name] * scale;
    return { start: (end += size) - size, size };
  };
  return {
    pairs: next("pairs"),
    words: next("words"),
    characters: next("characters"),
    concepts: next("concepts"),
    buckets: end,
    advertBuckets: 2 ** 15 * scale ** 2,
    familyBuckets: 2 ** 12 * scale ** 2,
  };
}

/** The first `count` of `buckets`. */
export interface Features {
  buckets: Int32Array;
  count: number;
  /** The value of each feature: smaller in a longer text. */
  value: number;
}

export interface WordingFeatures extends Features {
  /** Token `i` owns the buckets from `ends[i - 1]` up to `ends[i]`. */
  ends: Int32Array;
}

export function featureValue(words: number): number {
  return 1 / Math.sqrt(words + 4);
}

function bucketIn({ start, size }: Group, hash: number): number {
  return start + (spread(hash) & (size - 1));
}

class FeatureList {
  readonly buckets: Int32Array;
  count = 0;
  private readonly seen: Seen;

  constructor(most: number, mostSeen: number, buffers: Buffers) {
    this.buckets = buffers.integers(most);
    this.seen = new Seen(mostSeen, buffers);
  }

  add(bucket: number): void {
    this.buckets[this.count++] = bucket;
  }

  /** Repeating a harmless word must gain nothing. `key` tells features apart that may share a bucket. */
  addOnce(bucket: number, key: number = bucket): boolean {
    const isNew = this.seen.add(key);
    if (isNew) this.add(bucket);
    return isNew;
  }
}

/** Hashed words, word pairs, character runs and concepts. Numbers count by shape and length, and syllables in threes too. */
export function wordingFeatures(
  { tokens, concepts: present }: Reading,
  lexicon: Lexicon,
  layout: Layout,
): WordingFeatures {
  const { pairs, words, characters, concepts } = layout;
  const { count, buffers } = tokens;
  const meanings = lexicon.concepts.hashes;
  const mostSeen = MOST_SEEN_PER_TOKEN * count;
  const list = new FeatureList(mostSeen + tokens.letterCount + present.all.length ** 2, mostSeen, buffers);
  const { buckets } = list;
  const ends = buffers.integers(count);
  const met = buffers.integers(present.all.length);
  let metCount = 0;
  let distinct = 0;
  let previous = 0;
  let previousPair = 0;
  let previousMeaning = 0;
  for (let at = 0; at < count; ends[at++] = list.count) {
    const type = tokens.type[at];
    const hash = saltedHash(tokens, at, lexicon);
    const pair = hashPair(previous, hash);
    const isNew = list.addOnce(bucketIn(words, hash));
    list.addOnce(bucketIn(pairs, pair));
    if (type === Type.mark) continue;
    if (isNew) distinct += type === Type.syllable ? 2 * tokens.widthOf(at) : 1;
    if (type === Type.word && isNew) {
      const end = writeCharacterGrams(tokens, at, LONGEST_SPLIT_WORD, buckets, list.count);
      for (let gram = list.count; gram < end; gram++) buckets[gram] = bucketIn(characters, buckets[gram]!);
      list.count = end;
    } else if (type === Type.syllable) list.addOnce(bucketIn(pairs, hashPair(previousPair, hash)));
    else if (type !== Type.word && type !== Type.link)
      list.addOnce(bucketIn(words, hashPair(hash, tokens.end[at]! - tokens.start[at]!)));
    previous = hash;
    previousPair = pair;
    if (!isTopic(tokens.concept[at]!)) continue;

    // The concept, its place after the one before, and its meeting with each other one anywhere in the text.
    const meaning = meanings[tokens.concept[at]!]!;
    list.addOnce(bucketIn(concepts, hashPair(previousMeaning, meaning)));
    previousMeaning = meaning;
    let other = 0;
    while (other < metCount && met[other] !== meaning) other++;
    if (other < metCount) continue;
    list.add(bucketIn(concepts, meaning));
    for (other = 0; other < metCount; other++) list.add(bucketIn(concepts, met[other]! ^ meaning));
    met[metCount++] = meaning;
  }
  return { buckets, count: list.count, value: featureValue(distinct), ends };
}

const CONCEPT = hashMore(HASH_START, "concept ");
const SECTOR = hashMore(HASH_START, "sector ");
const TRADE = hashMore(HASH_START, "trade ");

/** What a scam is about: its words, its concepts, and the trade of the brand it names. */
export function topicFeatures(
  { tokens, concepts, brands, links }: Reading,
  lexicon: Lexicon,
  { familyBuckets }: Layout,
): Features {
  const hostParts = links[0]?.host.split(/[.-]/) ?? [];
  const most = tokens.count + concepts.all.length + hostParts.length + 2;
  const list = new FeatureList(most, most, tokens.buffers);
  const add = (hash: number): boolean => list.addOnce(hash & (familyBuckets - 1), hash);
  for (let at = 0; at < tokens.count; at++) {
    const type = tokens.type[at];
    if (type === Type.syllable) add(wordHash(hashPair(at > 0 ? tokens.hash[at - 1]! : 0, tokens.hash[at]!)));
    else if (type !== Type.mark) add(tokens.prefixHash(at, Math.min(TOPIC_LETTERS, tokens.length[at]!)));
  }
  for (const concept of concepts.all)
    if (isTopic(concept)) add(wordHash(hashMore(CONCEPT, lexicon.concepts.names[concept]!)));
  for (const part of hostParts) add(hashWord(part.slice(0, TOPIC_LETTERS)));
  // Twice, since the brand says more than any one word.
  if (brands.length > 0) for (const start of [SECTOR, TRADE]) add(wordHash(hashMore(start, brands[0]!.brand.sector)));
  return { buckets: list.buckets, count: list.count, value: 1 / Math.sqrt(list.count || 1) };
}
