import { Type, type Tokens } from "../../read/text/tokens.ts";

/** Shorter stretches are a message's own reassurances, such as "never share this code". */
const FEWEST_PADDING_WORDS = 12;
const FEWEST_WORDS_LEFT = 5;

/** A run of tokens: how many, how many of them are not punctuation, and the sum of their scores. */
export interface Stretch {
  tokens: number;
  words: number;
  sum: number;
}

/** The most reassuring long run of plain words at one end of a text, among its first or last `most` tokens. */
function paddingAt(end: "start" | "finish", tokens: Tokens, scores: Float64Array, most: number): Stretch {
  const best: Stretch = { tokens: 0, words: 0, sum: 0 };
  let words = 0;
  let sum = 0;
  for (let taken = 1; taken <= most; taken++) {
    const at = end === "start" ? taken - 1 : tokens.count - taken;
    const type = tokens.type[at];
    if (type === Type.word) words++;
    else if (type !== Type.mark) break;
    sum += scores[at]!;
    if (words < FEWEST_PADDING_WORDS || sum >= best.sum) continue;
    best.tokens = taken;
    best.words = words;
    best.sum = sum;
  }
  return best;
}

/** What is left once harmless talk is cut from both ends. Nothing, if the text has no padding or little else. */
export function withoutPadding(tokens: Tokens, scores: Float64Array): Stretch | undefined {
  const after = paddingAt("finish", tokens, scores, tokens.count);
  const before = paddingAt("start", tokens, scores, tokens.count - after.tokens);
  if (before.tokens + after.tokens === 0) return undefined;
  const left = { tokens: tokens.count - before.tokens - after.tokens, words: 0, sum: 0 };
  for (let at = before.tokens; at < tokens.count - after.tokens; at++) {
    if (tokens.type[at] !== Type.mark) left.words++;
    left.sum += scores[at]!;
  }
  return left.words < FEWEST_WORDS_LEFT ? undefined : left;
}
