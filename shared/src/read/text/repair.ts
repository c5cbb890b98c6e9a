// Restores words that are disguised with digits, spaces, marks or swapped letters.
import { HASH_START, hashStep, hashWord, wordHash } from "../../tables/hash.ts";
import { isAsciiDigit } from "./characters.ts";
import type { Disguise, DisguiseKind } from "./fold.ts";
import { mixedShape } from "./shapes.ts";
import type { Span } from "./span.ts";
import { Type, type Tokens } from "./tokens.ts";

const LONGEST_WORD = 16;
const FEWEST_SPACED_LETTERS = 3;
/** Bounds the work on a long text of unknown words. */
const MOST_REPAIRS = 300;
const MOST_ONES = 4;

/** Says whether the word with this hash is in the vocabulary. */
export type KnowsWord = (hash: number) => boolean;

interface Repaired {
  /** The first of each kind. */
  disguises: Disguise[];
  /** Whether there is any new word, whose `languages` are still to be looked up. */
  hasNewWords: boolean;
}

/** By the digit. A 2 or a 6 stands for no letter. */
const LETTER_FOR_DIGIT = "o1_eas_tbg";
const LETTER_FOR_MARK: Readonly<Record<string, string>> = { "-": "", ".": "", "*": "", "!": "i", "@": "a", $: "s" };

function firstKnown(candidates: string[], knows: KnowsWord): string | undefined {
  return candidates.find((candidate) => knows(hashWord(candidate)));
}

/** "acc0unt". A 1 may stand for an i or an l, also both in one word. */
function withoutDigits(run: string, knows: KnowsWord): string | undefined {
  if (run.length < 2 || /[26]|^\d+(?:st|nd|rd|th|am|pm|[a-z])$/.test(run)) return undefined;
  let candidates = [""];
  for (let at = 0; at < run.length; at++) {
    const unit = run.charCodeAt(at);
    const letter = isAsciiDigit(unit) ? LETTER_FOR_DIGIT[unit - 48]! : run[at]!;
    if (letter === "1" && candidates.length < 1 << MOST_ONES)
      candidates = candidates.flatMap((start) => [`${start}i`, `${start}l`]);
    else for (let index = 0; index < candidates.length; index++) candidates[index] += letter;
  }
  return firstKnown(candidates, knows);
}

/** "biIIing" and "NETFLlX": a capital I and a small l look the same. */
function withoutStrokes(written: string, knows: KnowsWord): string | undefined {
  if (!/[a-z]I|.I[a-z]|[A-Z]l[A-Z]/.test(written)) return undefined;
  return firstKnown([written.replaceAll("I", "l").toLowerCase(), written.replaceAll("l", "i").toLowerCase()], knows);
}

/** "acocunt". Honest typing does this too, so it is mended without being held against the message. */
function withoutSwap(tokens: Tokens, index: number, knows: KnowsWord): string | undefined {
  const { letters } = tokens;
  const from = tokens.from[index]!;
  const end = from + tokens.length[index]!;
  if (end - from < 4) return undefined;
  for (let at = from, before = HASH_START; at + 1 < end; before = hashStep(before, letters[at++]!)) {
    let hash = hashStep(hashStep(before, letters[at + 1]!), letters[at]!);
    for (let rest = at + 2; rest < end; rest++) hash = hashStep(hash, letters[rest]!);
    if (!knows(wordHash(hash))) continue;
    const [word, first] = [tokens.textOf(index), at - from];
    return word.slice(0, first) + word[first + 1] + word[first] + word.slice(first + 2);
  }
  return undefined;
}

/** "blo-cked" and "subscript!on": the known word made of the three tokens from `head`, unless both halves are words. */
function withoutMark(tokens: Tokens, head: number, knows: KnowsWord): string | undefined {
  const tail = head + 2;
  if (tokens.typeAt(tail) !== Type.word || tokens.start[tail] !== tokens.end[head]! + 1) return undefined;
  const letter = LETTER_FOR_MARK[tokens.markAt(head + 1)];
  if (letter === undefined || (knows(tokens.hash[head]!) && knows(tokens.hash[tail]!))) return undefined;
  const word = tokens.textOf(head) + letter + tokens.textOf(tail);
  return word.length > 4 && knows(hashWord(word)) ? word : undefined;
}

function isLetter(tokens: Tokens, at: number): boolean {
  return tokens.typeAt(at) === Type.word && tokens.length[at] === 1 && tokens.firstUnit(at) <= 122;
}

/** The indexes of the single letters of "v e r i f y" or "U.S.P.S", from `first` on. */
function spacedLetters(tokens: Tokens, first: number): number[] {
  const letters = [first];
  for (let last = first; ; letters.push(last)) {
    const mark = tokens.markAt(last + 1);
    const at = mark === "." || mark === "-" || mark === "*" ? last + 2 : last + 1;
    if (!isLetter(tokens, at) || tokens.start[at]! - tokens.end[last]! > 3) return letters;
    last = at;
  }
}

interface Word extends Span {
  text: string;
}

/** Joins spaced letters into the known words that cover most of them, preferring long words. */
function joinLetters(tokens: Tokens, letters: readonly number[], knows: KnowsWord): Word[] {
  const joined = letters.map((letter) => tokens.textOf(letter)).join("");
  const best = [{ worth: 0, from: 0 }];
  for (let end = 1; end <= joined.length; end++) {
    best[end] = { worth: best[end - 1]!.worth, from: end - 1 };
    for (let from = Math.max(0, end - LONGEST_WORD); from < end - 1; from++) {
      const worth = best[from]!.worth + (end - from) ** 2;
      if (worth > best[end]!.worth && knows(hashWord(joined.slice(from, end)))) best[end] = { worth, from };
    }
  }
  const words: Word[] = [];
  for (let end = joined.length; end > 0; end = best[end]!.from) {
    const { from } = best[end]!;
    words.push({
      text: joined.slice(from, end),
      start: tokens.start[letters[from]!]!,
      end: tokens.end[letters[end - 1]!]!,
    });
  }
  return words.reverse();
}

/** Works in place: no repair makes more tokens than it takes, so `kept` never passes the token being read. */
class Repairer implements Repaired {
  readonly disguises: Disguise[] = [];
  hasNewWords = false;
  private readonly text: string;
  private readonly tokens: Tokens;
  private readonly knows: KnowsWord;
  private kept = 0;
  private repairs = 0;
  private dotted = 0;

  constructor(text: string, tokens: Tokens, knows: KnowsWord) {
    this.text = text;
    this.tokens = tokens;
    this.knows = knows;
  }

  repair(): this {
    const { tokens } = this;
    for (let at = 0; at < tokens.count;) {
      const type = tokens.type[at];
      const taken = type === Type.word ? this.repairWord(at) : type === Type.mixed ? this.repairMixed(at) : 0;
      if (taken === 0) this.keep(at);
      at += taken || 1;
    }
    tokens.count = this.kept;
    return this;
  }

  private note(kind: DisguiseKind, start: number, end: number): void {
    if (!this.disguises.some((seen) => seen.kind === kind)) this.disguises.push({ kind, start, end });
  }

  private keep(at: number): void {
    if (this.kept < at) this.tokens.copy(this.kept, this.tokens, at);
    this.kept++;
  }

  private keepWord(text: string, start: number, end: number): void {
    const { tokens, kept } = this;
    tokens.type[kept] = Type.word;
    tokens.start[kept] = start;
    tokens.end[kept] = end;
    tokens.languages[kept] = 0;
    tokens.setText(this.kept++, text);
    this.hasNewWords = true;
  }

  /** This and the next return how many tokens they replaced. */
  private repairWord(at: number): number {
    const { tokens } = this;
    const joined = isLetter(tokens, at) && this.repairs < MOST_REPAIRS ? this.joinSpaced(at) : 0;
    if (joined > 0) return joined;
    if (tokens.typeAt(at + 1) === Type.mark && this.joinHalves(at)) return 3;
    return tokens.languages[at] === 0 && this.respell(at) ? 1 : 0;
  }

  private repairMixed(at: number): number {
    if (this.respell(at)) return 1;
    this.tokens.setText(at, mixedShape(this.tokens.textOf(at)));
    return 0;
  }

  private joinSpaced(first: number): number {
    const letters = spacedLetters(this.tokens, first);
    if (letters.length < FEWEST_SPACED_LETTERS) return 0;
    this.repairs += letters.length / 4;
    for (const { text, start, end } of joinLetters(this.tokens, letters.slice(0, 4 * MOST_REPAIRS), this.knows)) {
      if (text.length > 3) this.note("spaced", start, end);
      this.keepWord(text, start, end);
    }
    return letters.at(-1)! + 1 - first;
  }

  private joinHalves(head: number): boolean {
    const { tokens } = this;
    const word = withoutMark(tokens, head, this.knows);
    if (!word) return false;
    const [start, end] = [tokens.start[head]!, tokens.end[head + 2]!];
    // One stray dot is a slip, and a hyphen may be spelling.
    if (tokens.markAt(head + 1) === "." && ++this.dotted > 1) this.note("spaced", start, end);
    this.keepWord(word, start, end);
    return true;
  }

  private respell(at: number): boolean {
    const { text, tokens, knows } = this;
    if (tokens.length[at]! > LONGEST_WORD || this.repairs++ >= MOST_REPAIRS) return false;
    const start = tokens.start[at]!;
    const end = tokens.end[at]!;
    const isMixed = tokens.type[at] === Type.mixed;
    const unmasked = isMixed ? withoutDigits(tokens.textOf(at), knows) : withoutStrokes(text.slice(start, end), knows);
    // Short runs such as "4u" are ordinary, and a reference such as "e995" spells a word only by chance.
    if (unmasked && tokens.length[at]! > 3 && /\D.*\D/.test(tokens.textOf(at))) this.note("digits", start, end);
    const word = unmasked ?? (isMixed ? undefined : withoutSwap(tokens, at, knows));
    if (word) this.keepWord(word, start, end);
    return word !== undefined;
  }
}

/** Words with `languages` are left alone. Mixed runs that are no words get their shape. */
export function repairTokens(text: string, tokens: Tokens, knows: KnowsWord): Repaired {
  return new Repairer(text, tokens, knows).repair();
}
