import type { Example } from "../../message.ts";
import { topicFeatures, wordingFeatures } from "../../model/scamcheck/features.ts";
import { readText, type Reading } from "../../signals/reading.ts";
import type { Vocabulary } from "../../text/repair.ts";
import type { Row } from "./svm.ts";

export interface LabelledRow {
  example: Example;
  row: Row;
}

export function wordingRow(reading: Reading): Row {
  const { buckets, value } = wordingFeatures(reading);
  return { buckets: new Int32Array(buckets), value };
}

/** The wording features of every example, and the topic features of the scams that have a kind. */
export function featureRows(
  examples: readonly Example[],
  knows: Vocabulary,
): { wording: LabelledRow[]; topics: LabelledRow[] } {
  const topics: LabelledRow[] = [];
  const wording = examples.map((example): LabelledRow => {
    const reading = readText(example.text, knows);
    if (example.label === "scam" && example.kind) {
      const buckets = new Int32Array(topicFeatures(reading));
      topics.push({ example, row: { buckets, value: 1 / Math.sqrt(buckets.length || 1) } });
    }
    return { example, row: wordingRow(reading) };
  });
  return { wording, topics };
}
