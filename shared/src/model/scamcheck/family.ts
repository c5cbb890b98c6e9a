import type { Lexicon } from "../../read/lexicon/lexicon.ts";
import type { Reading } from "../../read/reading.ts";
import type { Family } from "../../result.ts";
import { topicFeatures } from "./features.ts";
import { FAMILY_CLASSES, type Parameters } from "./parameters.ts";

/** The kind of scam, where one stands out from all the others. */
export function familyOf(
  reading: Reading,
  lexicon: Lexicon,
  { families, layout, constants }: Parameters,
): Family | null {
  const { weights, unit } = families;
  const count = FAMILY_CLASSES.length;
  const { buckets, count: features, value } = topicFeatures(reading, lexicon, layout);
  const sums = reading.tokens.buffers.floats(count).fill(0, 0, count);
  for (let at = 0; at < features; at++)
    for (let family = 0, cell = buckets[at]! * count; family < count; family++) sums[family]! += weights[cell++]!;
  let best = 0;
  let highest = -Infinity;
  let next = -Infinity;
  for (let family = 0; family < count; family++) {
    const score = unit * (sums[family]! * value + weights[layout.familyBuckets * count + family]!);
    next = Math.max(next, Math.min(score, highest));
    if (score >= highest) best = family;
    highest = Math.max(highest, score);
  }
  return highest - next >= constants.familyMargin ? (FAMILY_CLASSES[best] ?? null) : null;
}
