import type { Buffers } from "../../tables/buffers.ts";
import { HASH_START, hashStep, wordHash } from "../../tables/hash.ts";
import type { Span } from "./span.ts";

export enum Type {
  /** Before the first token and after the last. */
  none,
  word,
  /** One character of a script that may leave spaces out: Japanese, Chinese, Korean or Thai. */
  syllable,
  mixed,
  number,
  phone,
  link,
  mark,
}

const STAR = 42;

/**
 * The tokens of a text, as one typed array for each property. A token's text is a word in lower case without Latin
 * accents, a punctuation mark, or a shape such as `<amount>`.
 */
export class Tokens {
  count = 0;
  readonly buffers: Buffers;
  readonly type: Int32Array;
  /** Its span in the folded text. */
  readonly start: Int32Array;
  readonly end: Int32Array;
  /** Where its own text lies in `letters`. */
  readonly from: Int32Array;
  readonly length: Int32Array;
  readonly hash: Int32Array;
  /** The languages that have the word, one bit each. */
  readonly languages: Int32Array;
  /** The number of the language of its passage. */
  readonly language: Int32Array;
  /** What the word or phrase that starts here does in a message, such as "pay". */
  readonly concept: Int32Array;
  /** UTF-16 units. Most tokens keep theirs at their own place in the text, and the rest go after its end. */
  letters: Int32Array;
  letterCount: number;

  constructor(most: number, letters: Int32Array, letterCount: number, buffers: Buffers) {
    this.buffers = buffers;
    this.type = buffers.integers(most);
    this.start = buffers.integers(most);
    this.end = buffers.integers(most);
    this.from = buffers.integers(most);
    this.length = buffers.integers(most);
    this.hash = buffers.integers(most);
    this.languages = buffers.integers(most);
    this.language = buffers.integers(most);
    this.concept = buffers.integers(most);
    this.letters = letters;
    this.letterCount = letterCount;
  }

  /** Adds a token whose letters stand at `start` already. */
  push(type: Type, start: number, end: number, length: number, hash: number): void {
    const at = this.count++;
    this.type[at] = type;
    this.start[at] = this.from[at] = start;
    this.end[at] = end;
    this.length[at] = length;
    this.hash[at] = hash;
    this.languages[at] = this.language[at] = this.concept[at] = 0;
  }

  pushText(type: Type, text: string, start: number, end: number): void {
    this.push(type, start, end, 0, 0);
    this.setText(this.count - 1, text);
  }

  setText(at: number, text: string): void {
    const from = this.letterCount;
    this.letterCount += text.length;
    if (this.letterCount > this.letters.length) {
      const larger = this.buffers.integers(2 * this.letterCount);
      larger.set(this.letters.subarray(0, from));
      this.letters = larger;
    }
    const { letters } = this;
    for (let index = 0; index < text.length; index++) letters[from + index] = text.charCodeAt(index);
    this.from[at] = from;
    this.length[at] = text.length;
    this.hash[at] = wordHash(this.hashMore(HASH_START, at, text.length));
  }

  /** Puts a token of `source`, which has the same `letters`, at `to`. */
  copy(to: number, source: Tokens, at: number): void {
    this.type[to] = source.type[at]!;
    this.start[to] = source.start[at]!;
    this.end[to] = source.end[at]!;
    this.from[to] = source.from[at]!;
    this.length[to] = source.length[at]!;
    this.hash[to] = source.hash[at]!;
    this.languages[to] = source.languages[at]!;
    this.language[to] = source.language[at]!;
    this.concept[to] = source.concept[at]!;
  }

  /** The tokens whose place in `isKept` is not 0. */
  select(isKept: Int32Array): Tokens {
    const kept = new Tokens(this.count, this.letters, this.letterCount, this.buffers);
    for (let at = 0; at < this.count; at++) if (isKept[at] !== 0) kept.copy(kept.count++, this, at);
    return kept;
  }

  typeAt(at: number): Type {
    return at >= 0 && at < this.count ? this.type[at]! : Type.none;
  }

  spanOf(at: number): Span {
    return { start: this.start[at]!, end: this.end[at]! };
  }

  /** The index of the first token that starts at a position of the text or after it; `count` if none does. */
  indexFrom(position: number): number {
    let low = 0;
    for (let high = this.count; low < high;) {
      const middle = (low + high) >> 1;
      if (this.start[middle]! < position) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  firstUnit(at: number): number {
    return this.letters[this.from[at]!]!;
  }

  /** Empty for anything but a mark. */
  markAt(at: number): string {
    return this.typeAt(at) === Type.mark ? String.fromCharCode(this.firstUnit(at)) : "";
  }

  textOf(at: number): string {
    const from = this.from[at]!;
    let text = "";
    for (let index = from; index < from + this.length[at]!; index++) text += String.fromCharCode(this.letters[index]!);
    return text;
  }

  is(at: number, text: string): boolean {
    return this.length[at] === text.length && this.standsAt(at, text, 0);
  }

  /** Whether `text` has the token's text at a position. */
  standsAt(at: number, text: string, position: number): boolean {
    const { letters } = this;
    const from = this.from[at]!;
    const length = this.length[at]!;
    if (position + length > text.length) return false;
    for (let index = 0; index < length; index++)
      if (letters[from + index] !== text.charCodeAt(position + index)) return false;
    return true;
  }

  standsIn(at: number, text: string): boolean {
    const first = this.firstUnit(at);
    for (let position = text.length - this.length[at]!; position >= 0; position--)
      if (text.charCodeAt(position) === first && this.standsAt(at, text, position)) return true;
    return false;
  }

  /** Goes on from `hash` over the token's first `length` letters. */
  hashMore(hash: number, at: number, length: number): number {
    const { letters } = this;
    const from = this.from[at]!;
    for (let index = from; index < from + length; index++) hash = hashStep(hash, letters[index]!);
    return hash;
  }

  /** The hash of its first letters as a word. */
  prefixHash(at: number, length: number): number {
    return wordHash(this.hashMore(HASH_START, at, length));
  }

  /** The hash of its first letters and a `*`. */
  stemHash(at: number, length: number): number {
    return wordHash(hashStep(this.hashMore(HASH_START, at, length), STAR));
  }

  /** How much of a word it is, for measuring lengths and distances. */
  widthOf(at: number): number {
    return this.type[at] === Type.syllable ? 0.4 : 1;
  }

  endsSentence(at: number): boolean {
    const mark = this.markAt(at);
    return mark === "." || mark === "!" || mark === "?" || mark === "।";
  }

  /** A link or a telephone number. */
  isContact(at: number): boolean {
    return this.type[at] === Type.link || this.type[at] === Type.phone;
  }
}
