import { LABELS, type Example } from "../message.ts";
import { mayQuote, shortened, type QuoteOptions } from "./quoting.ts";
import type { DataSummary } from "./report.ts";

export interface Distinct<Given extends Example> extends Pick<DataSummary, "duplicates" | "conflicts"> {
  examples: Given[];
}

const MOST_CONFLICTS_QUOTED = 20;

/** Texts that differ only in letter case and spacing are the same message. */
export function normalisedText(text: string): string {
  return text.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();
}

/**
 * Keeps the first copy of each text. A text that is a scam in some copies and not in others follows the majority,
 * and is dropped when they are even. `duplicates` counts every copy removed.
 */
export function removeDuplicates<Given extends Example>(
  given: readonly Given[],
  options: QuoteOptions = {},
): Distinct<Given> {
  const copiesByText = new Map<string, Given[]>();
  for (const example of given) {
    const text = normalisedText(example.text);
    const copies = copiesByText.get(text);
    if (copies) copies.push(example);
    else copiesByText.set(text, [example]);
  }

  const examples: Given[] = [];
  const conflicting: Given[][] = [];
  for (const copies of copiesByText.values()) {
    const scams = copies.filter(({ label }) => label === "scam").length;
    const others = copies.length - scams;
    if (scams > 0 && others > 0) conflicting.push(copies);
    if (scams !== others) examples.push(copies.find(({ label }) => (label === "scam") === scams > others)!);
  }
  const quoted = conflicting
    .filter((copies) => copies.every((copy) => mayQuote(copy, options)))
    .slice(0, MOST_CONFLICTS_QUOTED)
    .map((copies) => ({
      text: shortened(copies[0]!.text),
      labels: LABELS.filter((label) => copies.some((copy) => copy.label === label)),
    }));
  return { examples, duplicates: given.length - examples.length, conflicts: { total: conflicting.length, quoted } };
}
