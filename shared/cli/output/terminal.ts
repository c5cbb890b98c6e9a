export { counted } from "../../src/wording.ts";

/** Control characters, line separators, and the marks that reverse the direction of text. */
const UNPRINTABLE = /[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g; // oxlint-disable-line no-control-regex

/** Makes someone else's text safe to show on one line of a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, " ");
}

/** One line of JSON. It also escapes what `JSON.stringify` leaves for a terminal to act on. */
export function jsonLine(value: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(UNPRINTABLE, escape);
}

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** Aligns the first `textColumns` columns to the left and the others, which hold figures, to the right. */
export function table(rows: (string | number)[][], textColumns: number = 1): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = cells[0]!.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const aligned = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!);
  return cells.map((row) => row.map(aligned).join("  ").trimEnd()).join("\n");
}

/** Progress and warnings. */
export function note(line: string): void {
  console.error(printable(line));
}
