// MinHash with banding (Broder, 1997) over words and word pairs. Fingerprints and band keys may be stored, so
// changing how they are made orphans the stored ones.
import { hashPair, hashText, spread } from "../tables/hash.ts";

/** 64 numbers that keep no text. */
export type Fingerprint = Uint16Array;

/** The similarity from which two messages count as one with names, amounts or links changed. */
export const NEAR_DUPLICATE = 0.6;

const SIZE = 64;
const LARGEST = 0x7fffffff;

/** How a fingerprint is cut into keys. Shorter bands find less alike pairs, and more false candidates. */
export interface Banding {
  bands: number;
  bandSize: number;
}

const NEAR_BANDING: Banding = { bands: 12, bandSize: 3 };
/** Finds over 98% of the pairs of similarity 0.35. */
export const LOOSE_BANDING: Banding = { bands: 32, bandSize: 2 };
const MOST_CHARACTERS = 3000;
/** Bounds the work per message however crowded a band is. */
const MOST_CANDIDATES_PER_BAND = 8;

const MULTIPLIERS = Int32Array.from({ length: SIZE }, (_, index) => hashText(`fingerprint ${index}`) | 1);
const ADDRESS = /:\/\/|[a-z\d][.@][a-z]{2}/;
const INVISIBLE = /\p{Cf}/gu;
/** Scripts written without spaces count each character as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{N}[\p{L}\p{N},.:/-]*|[\p{L}\p{M}][\p{L}\p{M}\p{N}]*/gu;
/** Most pieces are this, which is far quicker to tell than `WORD`. */
const PLAIN_WORD = /^[a-z]+$/;
const DIGIT = /\p{N}/u;

function maskedWords(text: string): string[] {
  const words: string[] = [];
  const plain = text.slice(0, MOST_CHARACTERS).normalize("NFKC").replace(INVISIBLE, "").toLowerCase();
  for (const piece of plain.split(/\s+/)) {
    if (PLAIN_WORD.test(piece)) words.push(piece);
    else if (ADDRESS.test(piece)) words.push("/");
    else for (const word of piece.match(WORD) ?? []) words.push(DIGIT.test(word) ? "0" : word);
  }
  return words.length > 0 ? words : [plain];
}

/** The hashes of each word, and of each word with the one before. */
function shinglesOf(words: readonly string[]): Int32Array {
  const shingles = new Int32Array(2 * words.length - 1);
  for (let at = 0, previous = 0; at < words.length; at++) {
    const hash = hashText(words[at]!);
    shingles[2 * at] = spread(hash);
    if (at > 0) shingles[2 * at - 1] = spread(hashPair(previous, hash));
    previous = hash;
  }
  return shingles;
}

/** A mask in place of a branch, which the processor would often guess wrong. */
function lower(first: number, second: number): number {
  return first ^ ((first ^ second) & -Number(second < first));
}

/** Ignores letter case, punctuation, and what stands in each number, link and address. */
export function fingerprint(text: string): Fingerprint {
  const shingles = shinglesOf(maskedWords(text));
  const print = new Uint16Array(SIZE);
  // Two minimums at a time, since neither waits for the other.
  for (let at = 0; at < SIZE; at += 2) {
    const even = MULTIPLIERS[at]!;
    const odd = MULTIPLIERS[at + 1]!;
    let first = LARGEST;
    let second = LARGEST;
    for (let next = 0; next < shingles.length; next++) {
      first = lower(first, Math.imul(shingles[next]!, even));
      second = lower(second, Math.imul(shingles[next]!, odd));
    }
    print[at] = spread(first);
    print[at + 1] = spread(second);
  }
  return print;
}

/** Estimates the share of words and word pairs that two messages have in common, from 0 to 1. */
export function similarity(first: Fingerprint, second: Fingerprint): number {
  let same = 0;
  for (let at = 0; at < SIZE; at++) same += Number(first[at] === second[at]);
  return same / SIZE;
}

function bandKey(print: Fingerprint, band: number, bandSize: number): number {
  let key = band + 1;
  for (let at = band * bandSize; at < (band + 1) * bandSize; at++) key = hashPair(key, print[at]!);
  return spread(key);
}

/**
 * Twelve unsigned 32-bit keys to index a message under. Messages of similarity 0.6 share one 95% of the time, and
 * those of 0.7 over 99%. Confirm a candidate with `similarity`.
 */
export function bandKeys(print: Fingerprint): number[] {
  return Array.from({ length: NEAR_BANDING.bands }, (_, band) => bandKey(print, band, NEAR_BANDING.bandSize));
}

/** Given a fingerprint and its number, returns the number of the fingerprint that leads its group. */
export type Grouper = (print: Fingerprint, index: number) => number;

/**
 * Groups fingerprints as they come, each in constant time. One joins a group only by resembling the group's first, so
 * groups cannot grow by chains of small changes. Only the first `capacity` groups can be joined.
 */
export function grouper(
  capacity: number,
  threshold: number = NEAR_DUPLICATE,
  banding: Banding = NEAR_BANDING,
): Grouper {
  const { bands, bandSize } = banding;
  // A chained hash table in typed arrays: a Map would run out of room at about a million messages.
  const newest = new Int32Array(2 ** Math.ceil(Math.log2(capacity * bands + 1))).fill(-1);
  const older = new Int32Array(capacity * bands);
  const leaders: { index: number; print: Fingerprint; comparedIn: number; score: number }[] = [];
  let search = 0;
  const slots = new Int32Array(bands);

  const closestLeader = (print: Fingerprint): number | undefined => {
    let closest: number | undefined;
    let best = threshold;
    search++;
    for (let band = 0; band < bands; band++) {
      let entry = newest[slots[band]!]!;
      for (let tried = 0; entry >= 0 && tried < MOST_CANDIDATES_PER_BAND; tried++, entry = older[entry]!) {
        const leader = leaders[Math.floor(entry / bands)]!;
        // Most entries of a slot are there only by a collision.
        if (leader.print[band * bandSize] !== print[band * bandSize]) continue;
        // A leader turns up in every band that it shares.
        if (leader.comparedIn !== search) leader.score = similarity(print, leader.print);
        leader.comparedIn = search;
        if (leader.score < best) continue;
        best = leader.score;
        closest = leader.index;
      }
    }
    return closest;
  };

  return (print, index) => {
    for (let band = 0; band < bands; band++) slots[band] = bandKey(print, band, bandSize) & (newest.length - 1);
    const leader = closestLeader(print);
    if (leader !== undefined || leaders.length === capacity) return leader ?? index;
    for (let band = 0; band < bands; band++) {
      const entry = leaders.length * bands + band;
      older[entry] = newest[slots[band]!]!;
      newest[slots[band]!] = entry;
    }
    leaders.push({ index, print, comparedIn: 0, score: 0 });
    return index;
  };
}

/** For each text, the index of the first text of its group. */
export function groupNearDuplicates(texts: readonly string[], threshold: number = NEAR_DUPLICATE): number[] {
  const leaderOf = grouper(texts.length, threshold);
  return texts.map((text, index) => leaderOf(fingerprint(text), index));
}
