import { ScamcheckError } from "../../src/errors.ts";
import { chosenColumn, FIELDS, namedPositions, toRow, type Field } from "./fields.ts";
import { meaningOf } from "./labels.ts";
import type { Cells, FileRow, ReadOptions } from "./types.ts";

/** Where a table keeps its messages. */
export interface Layout {
  /** Titles and the header lie above this line. */
  firstLine: number;
  columns: Partial<Record<Field, number>> & { text: number };
  /** Cells from this position on belong to no column. */
  width: number;
}

/** How many rows from the top are enough to tell the layout. */
export const SAMPLE_ROWS = 200;
const MOST_HEADING_ROWS = 20;
const USUAL_TITLE_ROWS = 3;
/** Labels that other columns use too. */
const FLAG = /^\s*([\d.,]+|yes|no|true|false)\s*$/i;

const isFilled = (cell: string): boolean => cell.trim() !== "";
const widthOf = (cells: string[]): number => cells.findLastIndex(isFilled) + 1;
const isPosition = (column: string | undefined): boolean => /^[1-9]\d*$/.test(column ?? "");

export function isBlank(cells: string[]): boolean {
  return !cells.some(isFilled);
}

function positionsOf(rows: Cells[]): number[] {
  return Array.from({ length: Math.max(0, ...rows.map(({ cells }) => widthOf(cells))) }, (_, position) => position);
}

/** The row that names the most fields, above any row that already holds a labelled message. */
function findHeader(rows: Cells[], options: ReadOptions): Cells | undefined {
  const isWordedLabel = (cell: string = ""): boolean => meaningOf(cell, options) !== undefined && !FLAG.test(cell);
  let header: Cells | undefined;
  let best = 0;
  for (const [index, row] of rows.slice(0, MOST_HEADING_ROWS).entries()) {
    const named = FIELDS.filter((field) => namedPositions(field, row.cells, options).length > 0);
    const isWide = row.cells.filter(isFilled).length > 1;
    // A header may itself use a label's name, as in `text,spam` above zeros and ones.
    const isData = named.includes("text")
      ? row.cells.some((cell, at) => isWordedLabel(cell) && isWordedLabel(rows[index + 1]?.cells[at]))
      : row.cells.some((cell) => meaningOf(cell, options));
    if (isWide && isData) break;
    const namesEnough = isWide
      ? named.includes("text") || named.includes("label")
      : named.includes("text") && index <= USUAL_TITLE_ROWS;
    if (namesEnough && named.length > best) [header, best] = [row, named.length];
  }
  return header;
}

function ambiguous(path: string, field: Field, positions: number[]): ScamcheckError {
  const columns = positions.map((position) => position + 1).join(" or ");
  return new ScamcheckError(
    "column-ambiguous",
    `The ${field} in ${path} could be column ${columns}; say which with --${field}-column.`,
  );
}

/** The candidates that mostly hold labels. A few lines of prose that start "Yes," do not make a column. */
function labelsByContent(rows: Cells[], candidates: number[], options: ReadOptions): number[] {
  const wide = rows.filter(({ cells }) => cells.filter(isFilled).length > 1);
  const labelsAt = (at: number): string[] =>
    wide.map(({ cells }) => cells[at] ?? "").filter((cell) => meaningOf(cell, options));
  const worded = candidates.filter((at) => {
    const count = labelsAt(at).filter((cell) => !FLAG.test(cell)).length;
    return count > 0 && 2 * count >= rows.length - USUAL_TITLE_ROWS;
  });
  return worded.length > 0 ? worded : candidates.filter((at) => 2 * labelsAt(at).length > rows.length);
}

/** The candidates that hold about as much wording as the wordiest of them. */
function textsByContent(rows: Cells[], candidates: number[]): number[] {
  const letters = candidates.map((at) =>
    rows.reduce((sum, { cells }) => sum + (cells[at]?.match(/\p{L}/gu)?.length ?? 0), 0),
  );
  const most = Math.max(1, ...letters);
  return candidates.filter((_, index) => letters[index]! >= most / 2);
}

/** Without a recognised header, titles and a header of other names may still stand above the first label. */
function firstLabelledLine(rows: Cells[], { label, text }: Layout["columns"], options: ReadOptions): number {
  if (label === undefined) return rows[0]!.line;
  const isData = ({ cells }: Cells): boolean =>
    meaningOf(cells[label] ?? "", options) !== undefined ||
    (isFilled(cells[label] ?? "") && (cells[text] ?? "").trim().split(/\s+/).length > 3);
  return (rows.find(isData) ?? rows[0]!).line;
}

function usualWidth(rows: Cells[]): number {
  return rows.map(({ cells }) => widthOf(cells)).sort((a, b) => a - b)[Math.floor(rows.length / 4)] ?? 0;
}

/** Finds the columns by flag, header name or content; undefined when nothing marks the rows as a table of messages. */
export function findLayout(path: string, sample: Cells[], options: ReadOptions): Layout | undefined {
  const header = findHeader(sample, options);
  const rows = header ? sample.filter(({ line }) => line > header.line) : sample;
  const named = (field: Field): number[] => {
    const chosen = chosenColumn(field, options);
    return isPosition(chosen) ? [Number(chosen) - 1] : namedPositions(field, header?.cells ?? [], options);
  };
  if (sample.length === 0 || FIELDS.some((field) => chosenColumn(field, options) && named(field).length === 0)) return;

  const positions = positionsOf(sample);
  const unnamed = positions.filter((at) => FIELDS.every((field) => !named(field).includes(at)));
  let label = labelsByContent(rows, named("label"), options)[0] ?? named("label")[0];
  if (label === undefined) {
    const found = labelsByContent(rows, unnamed, options);
    if (found.length > 1 && !header) throw ambiguous(path, "label", found);
    if (found.length === 1) label = found[0];
  }

  let texts = named("text");
  if (texts.length === 0 && label !== undefined) {
    const width = header ? widthOf(header.cells) : Math.max(2, usualWidth(rows));
    texts = unnamed.filter((at) => at !== label && at < width);
  }
  if (texts.length > 1 && rows.length > 0) texts = textsByContent(rows, texts);
  if (texts.length > 1) throw ambiguous(path, "text", texts);
  if (texts[0] === undefined) return;

  const columns = {
    text: texts[0],
    label,
    sender: named("sender")[0],
    kind: named("kind")[0],
    subject: named("subject").find((at) => at !== texts[0]),
  };
  const used = Math.max(...Object.values(columns).map((at) => (at ?? 0) + 1));
  return header
    ? { columns, firstLine: header.line + 1, width: Math.max(used, widthOf(header.cells)) }
    : { columns, firstLine: firstLabelledLine(rows, columns, options), width: Math.max(used, usualWidth(rows)) };
}

/** The layout of a bare list of messages. */
export const ONE_COLUMN: Layout = { firstLine: 1, columns: { text: 0 }, width: 1 };

export function noLayout(path: string, options: ReadOptions): ScamcheckError {
  const wanted = FIELDS.flatMap((field) => chosenColumn(field, options) ?? []).filter((name) => !isPosition(name));
  return new ScamcheckError(
    "column-missing",
    wanted.length > 0
      ? `No header row in ${path} has the column "${wanted.join('" and the column "')}".`
      : `Cannot tell which column of ${path} holds the text; give its name or number with --text-column, and the label's with --label-column.`,
  );
}

/** Reads one row. Text in the last column takes back what an unquoted `separator` split from it. */
export function rowOf(where: string, cells: string[], { columns, width }: Layout, separator: string): FileRow {
  const cell = (position: number | undefined): string | undefined =>
    position === undefined ? undefined : (cells[position] ?? "");
  const found = widthOf(cells);
  if (found > width && columns.text !== width - 1) {
    return { where, problem: `it has ${found} cells where the table has ${width} columns` };
  }
  return toRow(where, {
    text: found > width ? cells.slice(columns.text, found).join(separator) : cell(columns.text),
    label: cell(columns.label),
    sender: cell(columns.sender),
    kind: cell(columns.kind),
    subject: cell(columns.subject),
  });
}
