import type { ReadExample, Skipped } from "../data/examples.ts";
import { counted, note, printable } from "./terminal.ts";

const MOST_LISTED_PER_REASON = 5;

/** Says how each label was understood. */
export function labelsText(examples: readonly ReadExample[]): string {
  const labels = new Map<string, number>();
  for (const { rawLabel, label } of examples) {
    const written = rawLabel.toLowerCase();
    const name = written === label ? label : `"${written}" as ${label}`;
    labels.set(name, (labels.get(name) ?? 0) + 1);
  }
  const found = [...labels].map(([name, count]) => `${count.toLocaleString("en")} ${name}`);
  return printable(`Read ${counted(examples.length, "message")}: ${found.join(", ")}.`);
}

/** Says which rows were skipped and why. */
export function noteSkipped(skipped: readonly Skipped[], listAll: boolean = false): void {
  const most = listAll ? Infinity : MOST_LISTED_PER_REASON;
  const reasons = new Map<string, number>();
  for (const { where, reason } of skipped) {
    reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
    if (reasons.get(reason)! <= most) note(`Skipped ${where}: ${reason}.`);
  }
  for (const [reason, count] of reasons) {
    if (count > most) note(`Skipped ${counted(count - most, "more row")} (--list-skipped names them): ${reason}.`);
  }
  if (skipped.length > 0) note(`Skipped ${counted(skipped.length, "row")} in all.`);
}
