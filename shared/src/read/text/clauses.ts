import { isAsciiCapital, isAsciiDigit, isAsciiSmall } from "./characters.ts";
import { quote, type Folded } from "./fold.ts";
import { Type, type Tokens } from "./tokens.ts";

export enum Break {
  none,
  clause,
  sentence,
}

/** In words. A shorter clause takes in its neighbours, and a text without punctuation is cut at the longest. */
const SHORTEST_CLAUSE = 5;
const LONGEST_SIDE = 16;

/** Tokens from `first` to `last`, both included. */
export interface Stretch {
  first: number;
  last: number;
}

function isThai(tokens: Tokens, at: number): boolean {
  return tokens.firstUnit(at) >> 7 === 0x0e00 >> 7;
}

function breakOfMark(text: string, tokens: Tokens, index: number, isSpaced: boolean): Break {
  const mark = tokens.markAt(index);
  // The dots of "U.S." and of an e-mail address end nothing.
  if (mark === "." && tokens.typeAt(index - 1) === Type.word)
    return tokens.length[index - 1] === 1 || isAsciiSmall(text.charCodeAt(tokens.end[index]!))
      ? Break.none
      : Break.sentence;
  if (tokens.endsSentence(index)) return Break.sentence;
  return ",:;()[]".includes(mark) || (mark === "-" && isSpaced) ? Break.clause : Break.none;
}

/** How strongly the text breaks between the token at `index` and the next. */
export function breakAfter(text: string, tokens: Tokens, index: number): Break {
  if (index + 1 >= tokens.count) return Break.sentence;
  const end = tokens.end[index]!;
  const next = tokens.start[index + 1]!;
  for (let at = end; at < next; at++) if (text.charCodeAt(at) === 10) return Break.sentence;
  const type = tokens.type[index];
  if (type === Type.mark) return breakOfMark(text, tokens, index, next > end);
  return type === Type.syllable && next > end && isThai(tokens, index) && isThai(tokens, index + 1)
    ? Break.clause
    : Break.none;
}

/** Whether a token has a capital and the one before has none, as where a full stop was left out. */
export function isCapitalised(text: string, { type, start }: Tokens, index: number): boolean {
  if (!isAsciiCapital(text.charCodeAt(start[index]!))) return false;
  return type[index - 1] !== Type.mark && !isAsciiCapital(text.charCodeAt(start[index - 1]!));
}

/** A quote never starts or ends inside a figure such as "R18.60", even where scoring sees a break. */
function mayCutAfter(text: string, tokens: Tokens, index: number, least: Break): boolean {
  if (breakAfter(text, tokens, index) < least) return false;
  const at = tokens.start[index]!;
  const isInFigure =
    at > 0 && isAsciiDigit(text.charCodeAt(at - 1)) && at + 1 < text.length && isAsciiDigit(text.charCodeAt(at + 1));
  return !(isInFigure && tokens.type[index] === Type.mark && index + 1 < tokens.count);
}

function widen(text: string, tokens: Tokens, { first, last }: Stretch, until: Break): Stretch {
  for (let width = 0; first > 0 && width < LONGEST_SIDE && !mayCutAfter(text, tokens, first - 1, until);)
    width += tokens.widthOf(--first);
  for (let width = 0; width < LONGEST_SIDE && !mayCutAfter(text, tokens, last, until);) width += tokens.widthOf(++last);
  return { first, last };
}

function isLoose(tokens: Tokens, at: number): boolean {
  return tokens.type[at] === Type.mark && !"%$£€".includes(tokens.markAt(at));
}

/** The original wording of the whole clauses that hold a stretch. */
export function quoteClauses(folded: Folded, tokens: Tokens, stretch: Stretch): string {
  let { first, last } = widen(folded.text, tokens, stretch, Break.clause);
  let width = 0;
  for (let at = first; at <= last; at++) if (tokens.type[at] !== Type.mark) width += tokens.widthOf(at);
  if (width < SHORTEST_CLAUSE) ({ first, last } = widen(folded.text, tokens, stretch, Break.sentence));
  while (first < last && isLoose(tokens, first)) first++;
  while (first < last && isLoose(tokens, last)) last--;
  return quote(folded, { start: tokens.start[first]!, end: tokens.end[last]! });
}
