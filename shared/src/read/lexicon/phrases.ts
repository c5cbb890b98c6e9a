// Phrases of one or more tokens, as a trie within a hash map. A node's key is the hash of the path to it.
import { Buffers } from "../../tables/buffers.ts";
import type { HashMap } from "../../tables/hash-map.ts";
import { hashPair, hashWord, spread } from "../../tables/hash.ts";
import { readTokens } from "../text/scan.ts";
import { Type, type Tokens } from "../text/tokens.ts";

const CONTINUES = 1;
const HAS_STEMS = 2;
const FLAG_BITS = 2;
const SHORTEST_STEM = 4;
const LONGEST_STEM = 30;
const VALUE_BITS = 22;

/** The last bit of a key is not stored. */
function child(node: number, hash: number): number {
  return spread(hashPair(node, hash)) | 1;
}

/** Under this key stand the lengths, as bits, of the stems that start as the word does. Its sign sets it apart. */
function stemLengthsKey(node: number, tokens: Tokens, at: number): number {
  return child(~node, tokens.prefixHash(at, SHORTEST_STEM));
}

export const rootOf = (name: string): number => child(0, hashWord(name));

/** The entries of a table of phrases, whose words may be stems (`verif*`). */
export class PhraseEntries extends Map<number, number> {
  private readonly buffers = new Buffers();

  /** A phrase that is there already keeps its value, which is above 0. */
  add(root: number, phrase: string, value: number): void {
    const set = (key: number, bits: number): unknown => this.set(key, (this.get(key) ?? 0) | bits);
    const tokens = readTokens(phrase, [], undefined, this.buffers.reuse());
    let node = root;
    for (let at = 0; at < tokens.count; at++) {
      const [type, length] = [tokens.type[at], tokens.length[at]!];
      if (type === Type.mark) continue;
      const isStem =
        type === Type.word && phrase[tokens.end[at]!] === "*" && length >= SHORTEST_STEM && length < LONGEST_STEM;
      set(node, isStem ? CONTINUES | HAS_STEMS : CONTINUES);
      if (isStem) set(stemLengthsKey(node, tokens, at), (1 << 31) | (1 << length));
      node = child(node, isStem ? tokens.stemHash(at, length) : tokens.hash[at]!);
    }
    if (node !== root && (this.get(node) ?? 0) >>> FLAG_BITS === 0) set(node, value << FLAG_BITS);
  }
}

/** The phrases under one root. */
export interface Phrases {
  table: HashMap;
  root: number;
  entry: number;
}

export const openPhrases = (table: HashMap, root: number): Phrases => ({ table, root, entry: table.get(root) });

/** A phrase's length in tokens above its value, or 0 for none. */
type Match = number;

export function valueOf(match: Match): number {
  return match & ((1 << VALUE_BITS) - 1);
}

export function lengthOf(match: Match): number {
  return match >> VALUE_BITS;
}

function stemLengths(table: HashMap, node: number, entry: number, tokens: Tokens, at: number): number {
  const mayBeStem = entry & HAS_STEMS && tokens.length[at]! >= SHORTEST_STEM && tokens.type[at] === Type.word;
  return mayBeStem ? table.get(stemLengthsKey(node, tokens, at)) : 0;
}

/** `best`, or a longer phrase through the node `key`, which the tokens from `first` to `at` lead to. */
function longerOf(table: HashMap, key: number, tokens: Tokens, first: number, at: number, best: Match): Match {
  const entry = table.get(key);
  if (entry <= 0) return best;
  const length = at + 1 - first;
  if (entry >>> FLAG_BITS > 0 && length > lengthOf(best)) best = (length << VALUE_BITS) | (entry >>> FLAG_BITS);
  if (!(entry & CONTINUES)) return best;
  const next = tokens.typeAt(at + 1) === Type.mark && !",;!?".includes(tokens.markAt(at + 1)) ? at + 2 : at + 1;
  return next < tokens.count ? follow(table, key, entry, tokens, first, next, best) : best;
}

function follow(
  table: HashMap,
  node: number,
  entry: number,
  tokens: Tokens,
  first: number,
  at: number,
  best: Match,
): Match {
  best = longerOf(table, child(node, tokens.hash[at]!), tokens, first, at, best);
  const lengths = stemLengths(table, node, entry, tokens, at);
  for (let length = Math.min(tokens.length[at]!, LONGEST_STEM); lengths !== 0 && length >= SHORTEST_STEM; length--)
    if (lengths & (1 << length))
      best = longerOf(table, child(node, tokens.stemHash(at, length)), tokens, first, at, best);
  return best;
}

/** The longest phrase that starts at a token. It may run across a hyphen or a dot. */
export function findPhrase({ table, root, entry }: Phrases, tokens: Tokens, first: number): Match {
  const mayStart =
    table.mayHave(child(root, tokens.hash[first]!)) || stemLengths(table, root, entry, tokens, first) !== 0;
  return mayStart ? follow(table, root, entry, tokens, first, first, 0) : 0;
}
