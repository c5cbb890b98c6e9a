import { LOOK_ALIKES, SMALL_CAPITALS } from "./look-alikes.ts";
import { pieceAround, type Span } from "./span.ts";

export type DisguiseKind = "hidden" | "look-alike" | "styled" | "spaced" | "digits";

export interface Disguise extends Span {
  kind: DisguiseKind;
}

/** A text with disguised characters made plain. Letter case, accents, vowel signs and emoji are kept. */
export interface Folded {
  original: string;
  text: string;
  /** Pairs of positions in `text` and in `original`, in order: one wherever the distance between the two changes. */
  shifts: number[];
  /** The first disguise of each kind, as spans of `text`. */
  disguises: Disguise[];
}

const NOT_ASCII = /[^\0-\x7f]/; // oxlint-disable-line no-control-regex
/** Anything but what never folds: ASCII, accented Latin, currency signs, the Indic scripts, Thai, kana, Han and Hangul. */
const MAY_FOLD =
  /[^\0-\x7f£¥¡¿\xc0-\u0131\u0134-\u013e\u0141-\u017e\u0900-\u0e7f€₹\u3041-\u30ff\u4e00-\u9fff\uac00-\ud7a3]/g; // oxlint-disable-line no-control-regex, no-misleading-character-class
/** Wide and circled Latin letters are everyday typing in these scripts. */
const EAST_ASIAN = /[\u3041-\u30ff\u4e00-\u9fff\uac00-\ud7a3]/;
const EAST_ASIAN_FORM = /[\uff00-\uffef\u2160-\u217f\u24b6-\u24e9]/;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}]/u;
const JOINER_OR_SELECTOR = /\u200c|\u200d|\ufe0e|\ufe0f/;
const LATIN = /\p{Script=Latin}/u;
const LETTER = /\p{L}/u;
const ASCII_LETTER = /^[a-z]$/i;
const PRINTABLE_ASCII = /^[ -~]+$/;
const PUNCTUATION = new Map([..."‘’ʼ′“”‐‑–—。｡、【】"].map((mark, index) => [mark, `''''""----..,[]`[index]!]));

interface Glyph {
  character: string;
  plain: string;
  type: "latin" | "styled" | "look-alike" | "foreign" | "invisible" | "other";
}

/** 🅐-🅩 and 🅰-🆉 have no compatibility form. The four in emoji use (🅰 🅱 🅾 🅿) do no harm as letters. */
function enclosedLetter(point: number): string | undefined {
  const index = point - (point >= 0x1f170 ? 0x1f170 : 0x1f150);
  return index >= 0 && index < 26 ? String.fromCharCode(65 + index) : undefined;
}

function describe(character: string): Glyph {
  if (INVISIBLE.test(character)) return { character, plain: "", type: "invisible" };
  const styled = SMALL_CAPITALS.get(character) ?? enclosedLetter(character.codePointAt(0)!);
  if (styled) return { character, plain: styled, type: "styled" };
  const twin = LOOK_ALIKES.get(character);
  if (twin) return { character, plain: twin, type: "look-alike" };
  const compatible = PUNCTUATION.get(character) ?? character.normalize("NFKC");
  if (compatible !== character && PRINTABLE_ASCII.test(compatible)) {
    return {
      character,
      plain: compatible,
      type: ASCII_LETTER.test(compatible) && !"ºª".includes(character) ? "styled" : "other",
    };
  }
  if (LATIN.test(character)) return { character, plain: character, type: "latin" };
  return { character, plain: character, type: LETTER.test(character) ? "foreign" : "other" };
}

const MOST_CACHED_GLYPHS = 8192;
const glyphs = new Map<number, Glyph>();

function glyphOf(point: number): Glyph {
  let glyph = glyphs.get(point);
  if (!glyph) {
    if (glyphs.size >= MOST_CACHED_GLYPHS) glyphs.clear();
    glyphs.set(point, (glyph = describe(String.fromCodePoint(point))));
  }
  return glyph;
}

const isLatin = ({ type }: Glyph): boolean => type === "latin" || type === "styled";

/** Real Russian or Greek is full of letters with no Latin twin; a disguise uses almost only the twins. */
function usesRealForeignScript(text: string): boolean {
  let twins = 0;
  let others = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit < 0x370 || unit > 0x58f) continue;
    if (LOOK_ALIKES.has(text[at]!)) twins++;
    else others++;
  }
  return others * 8 > twins;
}

class Folder implements Folded {
  readonly original: string;
  text = "";
  readonly shifts: number[] = [];
  readonly disguises: Disguise[] = [];
  /** `text` stands for the original up to here. */
  private copied = 0;
  private foreignScript: boolean | undefined;
  private eastAsian: boolean | undefined;

  constructor(original: string) {
    this.original = original;
  }

  copyTo(end: number): void {
    this.text += this.original.slice(this.copied, end);
    this.copied = end;
  }

  private replace(at: number, character: string, plain: string): void {
    this.copyTo(at);
    for (let unit = 1; unit < plain.length; unit++) this.shifts.push(this.text.length + unit, at);
    this.text += plain;
    this.copied += character.length;
    if (plain.length !== 1 || character.length !== 1) this.shifts.push(this.text.length, this.copied);
  }

  private foldsTwins(piece: readonly Glyph[]): boolean {
    if (!piece.some(({ type }) => type === "look-alike") || piece.some(({ type }) => type === "foreign")) return false;
    return !(this.foreignScript ??= usesRealForeignScript(this.original));
  }

  private isEverydayForm({ character }: Glyph): boolean {
    return EAST_ASIAN_FORM.test(character) && (this.eastAsian ??= EAST_ASIAN.test(this.original));
  }

  /** Folds one run of text between spaces. */
  foldPiece({ start, end }: Span): void {
    const piece: Glyph[] = [];
    for (let at = start; at < end; at += piece.at(-1)!.character.length)
      piece.push(glyphOf(this.original.codePointAt(at)!));
    const foldsTwins = this.foldsTwins(piece);
    const readsLatin = (glyph: Glyph): boolean => isLatin(glyph) || (foldsTwins && glyph.type === "look-alike");
    // Three letters at least, so that a unit such as "μg" is no disguise.
    const isMixed = foldsTwins && piece.some(isLatin) && piece.filter(readsLatin).length > 2;
    const foldedStart = this.text.length + start - this.copied;
    const known = this.disguises.length;
    let previous: Glyph | undefined;
    let afterInvisible = false;
    let at = start;
    for (const glyph of piece) {
      const { character, type } = glyph;
      let isKept = glyph.plain === character;
      if (type === "invisible") {
        // Emoji, Persian and the Indic scripts need their joiners.
        if (previous && !readsLatin(previous))
          isKept = NOT_ASCII.test(previous.plain) && JOINER_OR_SELECTOR.test(character);
      } else {
        if (afterInvisible && previous && readsLatin(previous) && readsLatin(glyph)) this.note("hidden", foldedStart);
        if (type === "styled" && !this.isEverydayForm(glyph)) this.note("styled", foldedStart);
        if (type === "look-alike" && isMixed) this.note("look-alike", foldedStart);
        if (type === "look-alike" && !foldsTwins) isKept = true;
        previous = glyph;
      }
      afterInvisible = type === "invisible";
      if (!isKept) this.replace(at, character, glyph.plain);
      at += character.length;
    }
    for (let next = known; next < this.disguises.length; next++)
      this.disguises[next]!.end = this.text.length + end - this.copied;
  }

  private note(kind: DisguiseKind, start: number): void {
    if (!this.disguises.some((seen) => seen.kind === kind)) this.disguises.push({ kind, start, end: start });
  }
}

export function fold(original: string): Folded {
  MAY_FOLD.lastIndex = 0;
  if (!MAY_FOLD.test(original)) return { original, text: original, shifts: [], disguises: [] };
  const folder = new Folder(original);
  do {
    const piece = pieceAround(original, MAY_FOLD.lastIndex - 1);
    folder.foldPiece(piece);
    MAY_FOLD.lastIndex = piece.end;
  } while (MAY_FOLD.test(original));
  folder.copyTo(original.length);
  return { original, text: folder.text, shifts: folder.shifts, disguises: folder.disguises };
}

function originalPosition(shifts: readonly number[], position: number): number {
  let low = 0;
  for (let high = shifts.length / 2; low < high;) {
    const middle = (low + high) >> 1;
    if (shifts[2 * middle]! <= position) low = middle + 1;
    else high = middle;
  }
  return low === 0 ? position : shifts[2 * low - 1]! + position - shifts[2 * low - 2]!;
}

/** Where a span of the folded text lies in the original. */
export function originalSpan({ shifts }: Folded, { start, end }: Span): Span {
  return { start: originalPosition(shifts, start), end: originalPosition(shifts, end) };
}

/** The original wording of a span of the folded text. */
export function quote(folded: Folded, span: Span): string {
  const { start, end } = originalSpan(folded, span);
  return folded.original.slice(start, end);
}
