// Whether a domain's name comes from the words of the message, as an honest sender's does.
import { Concept } from "../../read/lexicon/concepts.ts";
import type { Lexicon } from "../../read/lexicon/lexicon.ts";
import { Type, type Tokens } from "../../read/text/tokens.ts";

const OPENING_TOKENS = 8;

/** How many letters the different words of the text that stand in a name have together, apart from `ignored` ones. */
export function lettersFromText(name: string, tokens: Tokens, ignored: RegExp): number {
  let covered = 0;
  const used: number[] = [];
  for (let at = 0; at < tokens.count; at++) {
    if (tokens.type[at] !== Type.word || tokens.length[at]! < 3 || !tokens.standsIn(at, name)) continue;
    if (used.includes(tokens.hash[at]!)) continue;
    used.push(tokens.hash[at]!);
    if (!ignored.test(tokens.textOf(at))) covered += tokens.length[at]!;
  }
  return covered;
}

/** Whether the domain is made of words in the message, as "mapledental.com" in a text from Maple Dental. */
export function echoesText(name: string, tokens: Tokens, { expressions }: Lexicon): boolean {
  const covered = lettersFromText(name, tokens, expressions.bait);
  return covered >= Math.max(4, name.length * 0.45) || (covered === name.length && covered > 0);
}

/** Whether the domain opens with a longish word from the start of the message, as "luigis-trattoria.com" does. */
export function startsWithName(name: string, tokens: Tokens): boolean {
  for (let at = 0; at < Math.min(OPENING_TOKENS, tokens.count); at++) {
    const isName = tokens.type[at] === Type.word && tokens.length[at]! > 4 && tokens.concept[at] === Concept.none;
    if (isName && tokens.standsAt(at, name, 0)) return true;
  }
  return false;
}

/** Whether the domain shortens a name in the message, as "swtpl.co" does Sweatpals: its letters, in order, from a word's start. */
export function abbreviatesText(name: string, tokens: Tokens): boolean {
  if (name.length < 3 || name.length > 8) return false;
  for (let at = 0; at < tokens.count; at++) {
    if (tokens.type[at] !== Type.word || tokens.firstUnit(at) !== name.charCodeAt(0) || tokens.length[at]! < 3)
      continue;
    let matched = 0;
    for (const letter of tokens.textOf(at) + (tokens.typeAt(at + 1) === Type.word ? tokens.textOf(at + 1) : ""))
      if (letter === name[matched]) matched++;
    if (matched === name.length) return true;
  }
  return false;
}
