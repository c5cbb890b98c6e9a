import type { Reading } from "../../read/reading.ts";
import { Break, breakAfter, quoteClauses } from "../../read/text/clauses.ts";
import { Type } from "../../read/text/tokens.ts";

/** The most tokens of a text without punctuation that a quote is built around. */
const LONGEST_RUN = 12;

/** The clause whose words score highest together. Links have reasons of their own, and count for nothing here. */
export function tellingClause({ folded, tokens }: Reading, scores: Float64Array): string | undefined {
  const best = { first: 0, last: 0 };
  let bestSum = 0;
  for (let at = 0, first = 0, sum = 0; at < tokens.count; at++) {
    if (tokens.type[at] !== Type.link && tokens.type[at] !== Type.mark) sum += scores[at]!;
    if (sum > bestSum) {
      best.first = first;
      best.last = at;
      bestSum = sum;
    }
    if (sum <= 0 || at - first >= LONGEST_RUN || breakAfter(folded.text, tokens, at) !== Break.none) {
      first = at + 1;
      sum = 0;
    }
  }
  return bestSum > 0 ? quoteClauses(folded, tokens, best) : undefined;
}
