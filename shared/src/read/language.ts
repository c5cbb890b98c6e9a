// Tells the language of each passage by the words that the model knows, and which passages it cannot read.
import { hashPair } from "../tables/hash.ts";
import type { Language } from "./lexicon/lexicon.ts";
import { Break, breakAfter, isCapitalised } from "./text/clauses.ts";
import { Type, type Tokens } from "./text/tokens.ts";

/** The `language` of a token in a passage that cannot be read. */
export const UNREAD = -1;
const STEM_LENGTH = 5;
/** A further language needs this many words of its own to be tried for a passage. */
const FEWEST_OWN_WORDS = 1.5;
/** How much a word counts as known when it is only borrowed, or only its start is known. */
const BORROWED_CREDIT = 0.85;
const STEM_CREDIT = 0.7;
/** Names and slang come in runs too, so setting a passage aside costs this many times more than a change of language. */
const UNREAD_FACTOR = 1.4;
/** In words: what a change of language costs after a link or a number to call, between sentences and inside one. */
const SWITCH_COST = { afterContact: 0.3, between: 0.8, inside: 2 };

export interface Vocabulary {
  /** The languages that have the word with this key, one bit each. */
  languagesOf(key: number): number;
  /** Below this share of known words, a passage is in a language that the model cannot judge. */
  leastCoverage: number;
  /** Fewer unknown Latin words than this are more likely names or slang than another language. */
  fewestWords: number;
}

export const NO_VOCABULARY: Vocabulary = { languagesOf: () => 0, leastCoverage: 0, fewestWords: 0 };

function isLatin(tokens: Tokens, at: number): boolean {
  return tokens.firstUnit(at) < 0x250;
}

export function isWord({ type }: Tokens, at: number): boolean {
  return type[at] === Type.word || type[at] === Type.syllable;
}

function isHan(tokens: Tokens, at: number): boolean {
  return tokens.type[at] === Type.syllable && tokens.firstUnit(at) >= 0x3400 && tokens.firstUnit(at) < 0xa000;
}

/** Chinese and Japanese share their characters, so one of those is looked up together with the syllable before it. */
export function wordKey(tokens: Tokens, at: number): number {
  const { hash } = tokens;
  return isHan(tokens, at) && tokens.typeAt(at - 1) === Type.syllable
    ? hashPair(hash[at - 1]!, hash[at]!) >>> 2
    : hash[at]!;
}

/** The key of a word's start, by which an ending that was never seen still shows the language. */
export function stemKey(tokens: Tokens, at: number): number | undefined {
  return tokens.type[at] === Type.word && tokens.length[at]! > STEM_LENGTH
    ? tokens.stemHash(at, STEM_LENGTH)
    : undefined;
}

/** Words of one or two letters count for nothing, since every language has the same ones. Other scripts weigh by length. */
export function weightOf(tokens: Tokens, at: number): number {
  const type = tokens.type[at];
  if (type !== Type.word) return type === Type.syllable ? tokens.widthOf(at) : 0;
  const length = tokens.length[at]!;
  return isLatin(tokens, at) ? Number(length > 2) : Math.max(1, length / 4);
}

export function lookUpWords(tokens: Tokens, { languagesOf }: Vocabulary): void {
  const { count, languages } = tokens;
  for (let at = 0; at < count; at++)
    if (languages[at] === 0 && isWord(tokens, at)) languages[at] = languagesOf(wordKey(tokens, at));
}

function countBits(bits: number): number {
  let count = 0;
  for (; bits !== 0; bits &= bits - 1) count++;
  return count;
}

/** Each word that no `explained` language has shares one vote among those that have it. */
function castVotes(tokens: Tokens, explained: number, votes: Float64Array): void {
  const { count, languages } = tokens;
  for (let at = 0; at < count; at++) {
    const own = languages[at]!;
    if (own === 0 || own & explained) continue;
    const vote = (weightOf(tokens, at) || 0.5) / countBits(own);
    for (let bits = own; bits !== 0; bits &= bits - 1) votes[31 - Math.clz32(bits & -bits)]! += vote;
  }
}

function leaderOf(scores: Float64Array, count: number): number {
  let leader = 0;
  for (let at = 1; at < count; at++) if (scores[at]! > scores[leader]!) leader = at;
  return leader;
}

/** Whether the first language has every known word, and so wins any vote. */
function isAllFirst({ count, languages }: Tokens): boolean {
  for (let at = 0; at < count; at++) if (languages[at] !== 0 && !(languages[at]! & 1)) return false;
  return true;
}

/** The languages that the words may be in, the likeliest first. */
export function likelyLanguages(tokens: Tokens, languages: readonly Language[]): Language[] {
  if (isAllFirst(tokens)) return [languages[0]!];
  const found: Language[] = [];
  const votes = tokens.buffers.floats(languages.length);
  for (let explained = 0; ;) {
    for (let at = 0; at < languages.length; at++) votes[at] = 0;
    castVotes(tokens, explained, votes);
    const best = leaderOf(votes, languages.length);
    if (found.length > 0 && votes[best]! < FEWEST_OWN_WORDS) return found;
    found.push(languages[best]!);
    explained |= 1 << best;
  }
}

function switchCost(text: string, tokens: Tokens, at: number): number {
  if (at > 0 && tokens.isContact(at - 1)) return SWITCH_COST.afterContact;
  const isBetween = at === 0 || breakAfter(text, tokens, at - 1) === Break.sentence || isCapitalised(text, tokens, at);
  return isBetween ? SWITCH_COST.between : SWITCH_COST.inside;
}

function creditOf(words: number, stems: number, { index, reads }: Language): number {
  if (words & reads) return words & (1 << index) ? 1 : BORROWED_CREDIT;
  return stems & reads ? STEM_CREDIT : 0;
}

/** The best-fitting run of states over the tokens (Viterbi). The states are `candidates`, then "unread". */
function labelPassages(
  text: string,
  tokens: Tokens,
  candidates: readonly Language[],
  { languagesOf, leastCoverage }: Vocabulary,
): void {
  const { count, buffers, languages } = tokens;
  const unread = candidates.length;
  const states = unread + 1;
  const scores = buffers.floats(states).fill(0, 0, states);
  const cameFrom = buffers.integers(count * states);
  for (let at = 0; at < count; at++) {
    const cost = switchCost(text, tokens, at);
    const leader = leaderOf(scores, states);
    const best = scores[leader]!;
    const weight = weightOf(tokens, at);
    const stem = weight > 0 && !(languages[at]! & candidates[0]!.reads) ? stemKey(tokens, at) : undefined;
    const stems = stem === undefined ? 0 : languagesOf(stem);
    for (let state = 0; state < states; state++) {
      const switched = best - cost * (state === unread || leader === unread ? UNREAD_FACTOR : 1);
      const isSwitched = switched > scores[state]!;
      cameFrom[at * states + state] = isSwitched ? leader : state;
      const gain = state === unread ? 0 : creditOf(languages[at]!, stems, candidates[state]!) - leastCoverage;
      scores[state] = (isSwitched ? switched : scores[state]!) + weight * gain;
    }
  }
  for (let at = count - 1, state = leaderOf(scores, states); at >= 0; state = cameFrom[at-- * states + state]!)
    tokens.language[at] = state === unread ? UNREAD : candidates[state]!.index;
}

/** Sets the `language` of every token. */
export function markLanguages(
  text: string,
  tokens: Tokens,
  candidates: readonly Language[],
  vocabulary: Vocabulary,
): void {
  const { count, language, languages } = tokens;
  const { index, reads } = candidates[0]!;
  let words = 0;
  let unknown = 0;
  let isAllLatin = true;
  for (let at = 0; at < count; at++) {
    language[at] = index;
    const weight = weightOf(tokens, at);
    if (weight === 0) continue;
    words += weight;
    if (!(languages[at]! & reads)) unknown += weight;
    isAllLatin &&= isLatin(tokens, at);
  }
  if (isAllLatin && words < vocabulary.fewestWords) return;
  const cost = unknown * vocabulary.leastCoverage;
  const isAllRead = cost <= SWITCH_COST.between * UNREAD_FACTOR && words - unknown >= words * vocabulary.leastCoverage;
  if (candidates.length > 1 || !isAllRead) labelPassages(text, tokens, candidates, vocabulary);
}

function isAllIn({ count, language }: Tokens, index: number): boolean {
  for (let at = 0; at < count; at++) if (language[at] !== index) return false;
  return true;
}

/** The language of most of the words that can be read. */
export function mainLanguage(tokens: Tokens): number {
  const { count, language } = tokens;
  const first = count > 0 ? language[0]! : 0;
  if (isAllIn(tokens, first)) return first;
  const weights = new Map<number, number>();
  for (let at = 0; at < count; at++)
    if (language[at] !== UNREAD) weights.set(language[at]!, (weights.get(language[at]!) ?? 0) + weightOf(tokens, at));
  return [...weights].reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}
