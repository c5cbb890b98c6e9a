// Splits a folded text into tokens in one pass, hashing on the way.
import { Buffers } from "../../tables/buffers.ts";
import { HASH_START, hashStep, wordHash } from "../../tables/hash.ts";
import {
  Character,
  classAt,
  classOf,
  isAsciiDigit,
  isAsciiSmall,
  isLetterAt,
  plainUnit,
  plainWord,
} from "./characters.ts";
import { amountShape, numberShape } from "./shapes.ts";
import type { Span } from "./span.ts";
import { Tokens, Type } from "./tokens.ts";

const APOSTROPHE = 39;
const LOWER_CASE_BIT = 32;
const LONGEST_GLUED_CURRENCY = 3;

export interface Currencies {
  /** The hashes of the signs and words that stand before a number. */
  before: ReadonlySet<number>;
  /** A sticky pattern for one that follows a number. */
  after: RegExp | undefined;
}

/** What stays one token, such as a link. */
export interface Whole extends Span {
  type: Type;
  shape: string;
}

const NO_CURRENCIES: Currencies = { before: new Set(), after: undefined };

/** One of `,-./:` */
function isSeparator(unit: number): boolean {
  return (unit >= 44 && unit <= 47) || unit === 58;
}

class Scanner {
  readonly tokens: Tokens;
  private readonly text: string;
  private readonly currencies: Currencies;

  constructor(text: string, currencies: Currencies, buffers: Buffers) {
    this.tokens = new Tokens(text.length, buffers.integers(2 * text.length), text.length, buffers);
    this.text = text;
    this.currencies = currencies;
  }

  scan(from: number, limit: number): void {
    const { text } = this;
    for (let at = from; at < limit;) {
      const unit = text.charCodeAt(at);
      const kind = classOf(unit);
      if (kind === Character.letter) at = this.readRun(at, at, limit);
      else if (kind === Character.space) at++;
      else if (kind === Character.digit) at = this.readNumber(at, limit);
      else if (kind === Character.mark) this.readMark(at++, unit);
      else at = kind === Character.syllable ? this.readSyllable(at) : at + 1;
    }
  }

  /** A repeated mark counts once. */
  private readMark(at: number, unit: number): void {
    const { tokens } = this;
    if (tokens.count > 0 && tokens.firstUnit(tokens.count - 1) === unit) return;
    tokens.letters[at] = unit;
    tokens.push(Type.mark, at, at + 1, 1, wordHash(hashStep(HASH_START, unit)));
  }

  private readSyllable(start: number): number {
    const { text, tokens } = this;
    let hash = HASH_START;
    let end = start;
    do hash = hashStep(hash, (tokens.letters[end] = text.charCodeAt(end)));
    while (classAt(text, ++end) === Character.sign);
    tokens.push(Type.syllable, start, end, end - start, wordHash(hash));
    return end;
  }

  /** A number keeps its separators. With a currency beside it, the two become one amount. */
  private readNumber(start: number, limit: number): number {
    const { text, tokens } = this;
    let hasSeparator = false;
    let end = start + 1;
    for (; end < limit; end++) {
      const unit = text.charCodeAt(end);
      if (classOf(unit) === Character.digit) continue;
      if (!isSeparator(unit) || end + 1 === limit || classAt(text, end + 1) !== Character.digit) break;
      hasSeparator = true;
    }
    const digits = text.slice(start, end);
    const isGlued = end < limit && isLetterAt(text, end);
    const currency = isGlued ? -1 : this.currencyBefore();
    if (currency >= 0) {
      tokens.count = currency;
      tokens.pushText(Type.number, amountShape(digits), tokens.start[currency]!, end);
      return end;
    }
    const { after } = this.currencies;
    if (after) after.lastIndex = end;
    if (after?.test(text) && after.lastIndex <= limit) {
      tokens.pushText(Type.number, amountShape(digits), start, after.lastIndex);
      return after.lastIndex;
    }
    if (isGlued) return this.readRun(start, end, limit);
    tokens.pushText(Type.number, numberShape(digits, hasSeparator), start, end);
    return end;
  }

  /** The index of the currency that the tokens so far end with, or -1. */
  private currencyBefore(): number {
    const { tokens } = this;
    const { before } = this.currencies;
    const sign = tokens.count - (tokens.markAt(tokens.count - 1) === "." ? 2 : 1);
    if (sign < 0 || !before.has(tokens.hash[sign]!)) return -1;
    if (sign === 0) return sign;
    // A sign may have letters of its own, as in "R$".
    const letters = tokens.hashMore(HASH_START, sign - 1, tokens.length[sign - 1]!);
    return before.has(wordHash(tokens.hashMore(letters, sign, tokens.length[sign]!))) ? sign - 1 : sign;
  }

  /** A run of letters and digits. It starts with a number if `from`, its first letter, is past `start`. */
  private readRun(start: number, from: number, limit: number): number {
    const { text, tokens } = this;
    const { letters } = tokens;
    let hasDigits = from > start;
    let isSpelt = true;
    let hash = HASH_START;
    let next = start;
    let end = start;
    for (; end < limit; end++) {
      const unit = text.charCodeAt(end);
      let plain = unit | LOWER_CASE_BIT;
      if (!isAsciiSmall(plain)) {
        const kind = classOf(unit);
        if (unit === APOSTROPHE && this.joinsAt(end)) continue;
        if (kind !== Character.letter && kind !== Character.digit && end >= from) break;
        hasDigits ||= kind === Character.digit;
        plain = plainUnit(unit);
        isSpelt &&= plain !== 0;
      }
      letters[next++] = plain;
      hash = hashStep(hash, plain);
    }
    tokens.push(hasDigits ? Type.mixed : Type.word, start, end, next - start, wordHash(hash));
    if (!isSpelt) tokens.setText(tokens.count - 1, plainWord(text.slice(start, end)).replaceAll("'", ""));
    return hasDigits ? this.splitCurrency(tokens.count - 1) : end;
  }

  /** An apostrophe joins a short ending, as in "don't" but not "l'adresse". */
  private joinsAt(at: number): boolean {
    const { text } = this;
    return isLetterAt(text, at + 1) && !(isLetterAt(text, at + 2) && isLetterAt(text, at + 3));
  }

  /** Cuts a token such as "Rs500" down to its currency. Returns where the token then ends. */
  private splitCurrency(at: number): number {
    const { tokens } = this;
    const { letters } = tokens;
    const from = tokens.from[at]!;
    let length = tokens.length[at]!;
    while (length > 0 && isAsciiDigit(letters[from + length - 1]!)) length--;
    const hash = length <= LONGEST_GLUED_CURRENCY && isAsciiSmall(letters[from]!) ? tokens.prefixHash(at, length) : -1;
    if (!this.currencies.before.has(hash)) return tokens.end[at]!;
    tokens.type[at] = Type.word;
    tokens.length[at] = length;
    tokens.hash[at] = hash;
    return (tokens.end[at] = tokens.start[at]! + length);
  }
}

/** The `wholes` come in order and do not overlap. */
export function readTokens(
  text: string,
  wholes: readonly Whole[] = [],
  currencies: Currencies = NO_CURRENCIES,
  buffers: Buffers = new Buffers(),
): Tokens {
  const scanner = new Scanner(text, currencies, buffers);
  let at = 0;
  for (const { type, shape, start, end } of wholes) {
    scanner.scan(at, start);
    scanner.tokens.pushText(type, shape, start, end);
    at = end;
  }
  scanner.scan(at, text.length);
  return scanner.tokens;
}
