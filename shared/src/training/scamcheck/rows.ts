import type { Example } from "../../message.ts";
import { stepsOf } from "../../model/lstm/steps.ts";
import { topicFeatures, wordingFeatures, type Features, type Layout } from "../../model/scamcheck/features.ts";
import type { Lexicon } from "../../read/lexicon/lexicon.ts";
import { read, type Reading } from "../../read/reading.ts";
import { textLinkFinding, type LinkFinding } from "../../signals/common/links.ts";
import { Buffers } from "../../tables/buffers.ts";
import type { Prepared } from "../common/vocabulary.ts";
import { toSequence, type Sequence } from "../lstm/fit.ts";
import type { Row } from "./svm.ts";

export interface LabelledRow {
  example: Example;
  row: Row;
  /** How far its link already speaks for fraud, on a scale where a clear scam scores 1. */
  headStart?: number;
}

/**
 * The wording need only make up what the link leaves open. Without this, a scam that copies a genuine text and swaps
 * its link would teach that the genuine wording is fraud.
 */
const HEAD_STARTS = new Map([
  ["link:official", -0.5],
  ["link:government", -0.5],
  ["link:untrusted", 0.3],
  ["link:lookalike", 0.5],
  ["link:misleading", 0.5],
  ["link:numeric", 0.5],
  ["ending:risky", 0.5],
]);
const LONGEST_HEAD_START = 0.8;

function headStartOf(link: LinkFinding | undefined): number {
  const sum = link?.signals.reduce((total, { name }) => total + (HEAD_STARTS.get(name) ?? 0), 0) ?? 0;
  return Math.min(LONGEST_HEAD_START, sum);
}

const toRow = ({ buckets, count, value }: Features): Row => ({ buckets: buckets.slice(0, count), value });

export function wordingRow(reading: Reading, lexicon: Lexicon, layout: Layout): Row {
  return toRow(wordingFeatures(reading, lexicon, layout));
}

export interface Rows {
  /** One for each example. */
  wording: LabelledRow[];
  /** One for each example, if the sequence model is wanted. */
  sequences: Sequence[];
  /** Of the examples that have a kind. */
  topics: LabelledRow[];
}

export function featureRows(
  examples: readonly Example[],
  { reader, lookups }: Prepared,
  layout: Layout,
  mostSteps?: number,
): Rows {
  const rows: Rows = { wording: [], sequences: [], topics: [] };
  const buffers = new Buffers();
  for (const example of examples) {
    const reading = read(example, reader, buffers.reuse());
    const link = textLinkFinding(reading, lookups);
    const row = wordingRow(reading, reader.lexicon, layout);
    rows.wording.push({ example, row, headStart: example.email ? 0 : headStartOf(link) });
    if (mostSteps) rows.sequences.push(toSequence(stepsOf(reading, link, reader.lexicon, mostSteps), example.label));
    if (example.kind) rows.topics.push({ example, row: toRow(topicFeatures(reading, reader.lexicon, layout)) });
  }
  return rows;
}
