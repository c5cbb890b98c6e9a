export enum Character {
  space = 1,
  letter,
  digit,
  mark,
  syllable,
  /** A Thai vowel or tone mark, which belongs to the syllable before it. */
  sign,
}

function classify(character: string): Character {
  if (/[\u0e31\u0e34-\u0e3a\u0e47-\u0e4e]/.test(character)) return Character.sign;
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u30fc\u0e01-\u0e3e\u0e40-\u0e46]/u.test(character))
    return Character.syllable;
  if (/[\ufe00-\ufe0f]/.test(character)) return Character.space; // oxlint-disable-line no-misleading-character-class
  if (/[\p{L}\p{M}\u200c\u200d]/u.test(character)) return Character.letter; // oxlint-disable-line no-misleading-character-class
  if (/\p{Nd}/u.test(character)) return Character.digit;
  return /[!?.,:;*#%&@/()[\]$£€₹₦₱¥₩฿₺।+-]/.test(character) ? Character.mark : Character.space;
}

const UNACCENTED: Readonly<Record<string, string>> = { ı: "i", ß: "ss", œ: "oe" };

/** Lower case without Latin accents, which real texts drop as often as not. */
export function plainWord(word: string): string {
  const lower = word.toLowerCase();
  if (!/[\xc0-\u036f\u1e00-\u1eff]/.test(lower)) return lower;
  return lower.normalize("NFD").replace(/[\u0300-\u036fıßœ]/g, (mark) => UNACCENTED[mark] ?? ""); // oxlint-disable-line no-misleading-character-class
}

/** 0 for a unit that has not been met yet. */
const classes = new Uint8Array(0x10000);
const plainUnits = new Uint16Array(0x10000);

function learn(unit: number): Character {
  const character = String.fromCharCode(unit);
  const plain = plainWord(character);
  // A sigma has its own form at a word's end, and a Latin accent makes the other letters of its word decompose.
  const isAlone = plain.length === 1 && character !== "Σ" && plain === plain.normalize("NFD");
  plainUnits[unit] = isAlone ? plain.charCodeAt(0) : 0;
  return (classes[unit] = classify(character));
}

export function classOf(unit: number): Character {
  return classes[unit]! || learn(unit);
}

/** What `plainWord` makes of a letter that `classOf` has seen, or 0 if that is not one unit in every word. */
export function plainUnit(unit: number): number {
  return plainUnits[unit]!;
}

export function classAt(text: string, at: number): Character {
  return at < text.length ? classOf(text.charCodeAt(at)) : Character.space;
}

export function isLetterAt(text: string, at: number): boolean {
  return classAt(text, at) === Character.letter;
}

export function isAsciiDigit(unit: number): boolean {
  return unit >= 48 && unit <= 57;
}

export function isAsciiCapital(unit: number): boolean {
  return unit >= 65 && unit <= 90;
}

export function isAsciiSmall(unit: number): boolean {
  return unit >= 97 && unit <= 122;
}
