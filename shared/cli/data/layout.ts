import { ScamcheckError } from "../../src/errors.ts";
import { chosenColumn, FIELDS, namedPositions, toRow, type Field } from "./fields.ts";
import { meaningOf } from "./labels.ts";
import { placeText, type Cells, type Place, type ReadOptions, type Row } from "./types.ts";

/** Where a table keeps its messages. */
export interface Layout {
  /** Titles and the header lie above this line. */
  firstLine: number;
  columns: Partial<Record<Field, number>> & { text: number };
  headerLine?: number;
  /** One for each column. Cells past them belong to no column. */
  names: string[];
}

/** How many rows from the top are enough to tell the layout. */
export const SAMPLE_ROWS = 200;
const MOST_HEADING_ROWS = 20;
const USUAL_TITLE_ROWS = 3;
const NARROW_COLUMNS = 4;
const LONGEST_TITLE_WORDS = 16;
const LONGEST_NAME_WORDS = 3;
/** What programs write above a table. */
const REMARK = /^(?:# |sep=|```)/i;
/** Labels that other columns use too. */
const FLAG = /^\s*([\d.,]+|yes|no|true|false)\s*$/i;

const isFilled = (cell: string): boolean => cell.trim() !== "";
const widthOf = (cells: string[]): number => cells.findLastIndex(isFilled) + 1;
const isPosition = (column: string | undefined): boolean => /^[1-9]\d*$/.test(column ?? "");

/** Whether a row is empty, or only closes a Markdown code block. */
export function isBlank(cells: string[]): boolean {
  return !cells.some((cell, at) => isFilled(cell) && (at > 0 || cell !== "```"));
}

export const holdsLink = (text: string): boolean =>
  /https?:|www\.|\w\.[a-z]{2,}\/|\w\.(?:com|net|org|top|xyz|info)\b/i.test(text);
const wordCount = (cell: string = ""): number => cell.trim().split(/\s+/).length;

export const isName = (cell: string): boolean => wordCount(cell) <= LONGEST_NAME_WORDS && !holdsLink(cell);

/** Whether a row is too much like a message, or like a row of the table, to be passed over as a title. */
export function isMessageLike({ cells }: Cells, text: number): boolean {
  const line = cells.join(" ");
  if (REMARK.test(line)) return false;
  if (holdsLink(line) || wordCount(line) > LONGEST_TITLE_WORDS + cells.filter(isFilled).length) return true;
  return (
    text > 0 &&
    isFilled(cells[0]!) &&
    !cells[0]!.trim().endsWith(":") &&
    wordCount(cells[text]) > 2 * LONGEST_NAME_WORDS
  );
}

/** In a single column, "Message" may be a message. It is a header at the top, or where a gap sets it off from titles. */
function headsColumn(rows: Cells[], index: number): boolean {
  const [above, own, below] = [rows[index - 1]!, rows[index]!, rows[index + 1]];
  if (rows.slice(0, index).every(({ cells }) => REMARK.test(cells.join()))) return true;
  const isSetOff = own.line > above.line + 1 && below?.line === own.line + 1;
  return isSetOff && index <= USUAL_TITLE_ROWS && !rows.slice(0, index).some((row) => isMessageLike(row, 0));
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
      : named.includes("text") && headsColumn(rows, index);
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
    (isFilled(cells[label] ?? "") && wordCount(cells[text]) > LONGEST_NAME_WORDS);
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
    // A wide export has columns of ones or of "false" that say nothing about fraud.
    const isOtherFlag = (at: number): boolean =>
      header !== undefined &&
      widthOf(header.cells) > NARROW_COLUMNS &&
      !meaningOf(header.cells[at] ?? "", options) &&
      rows.every(({ cells }) => !isFilled(cells[at] ?? "") || FLAG.test(cells[at]!));
    const found = labelsByContent(
      rows,
      unnamed.filter((at) => !isOtherFlag(at)),
      options,
    );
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

  const columns: Layout["columns"] = { text: texts[0], label };
  for (const field of FIELDS) {
    if (field !== "text" && field !== "label") columns[field] = named(field).find((at) => at !== columns.text);
  }
  const used = Math.max(...Object.values(columns).map((at) => (at ?? 0) + 1));
  const firstLine = header ? header.line + 1 : firstLabelledLine(rows, columns, options);
  const width = Math.max(used, header ? widthOf(header.cells) : usualWidth(rows));
  const nameOf = (at: number): string | undefined =>
    header?.cells[at]?.trim() || FIELDS.find((field) => columns[field] === at);
  const names = Array.from({ length: width }, (_, at) => nameOf(at) ?? `column ${at + 1}`);
  // A header of other names is known by standing just above the first label, at the table's full width.
  const above = sample.findLast(({ line }) => line < firstLine);
  const heading = header ?? (above && widthOf(above.cells) >= width && above.cells.every(isName) ? above : undefined);
  return {
    columns,
    firstLine,
    headerLine: heading?.line,
    names: header || !heading ? names : heading.cells.slice(0, width),
  };
}

/** The layout of a bare list of messages, if the rows fill only one column. */
export function listLayout(rows: Cells[]): Layout | undefined {
  const text = rows[0]?.cells.findIndex(isFilled) ?? 0;
  if (rows.some(({ cells }) => cells.some((cell, at) => at !== text && isFilled(cell)))) return undefined;
  return {
    firstLine: 1,
    columns: { text },
    names: [...Array.from({ length: text }, (_, at) => `column ${at + 1}`), "text"],
  };
}

/**
 * The error for a single column that holds something other than messages, as its header or its labels show. A list in
 * plain text may open with a message such as "Time", so there the lines below must be unlike messages too.
 */
export function otherColumn(
  path: string,
  rows: Cells[],
  options: ReadOptions,
  isProse = false,
): ScamcheckError | undefined {
  const values = rows.map(({ cells }) => cells.find(isFilled) ?? "");
  const fieldOf = (value: string): Field | undefined =>
    FIELDS.find((field) => namedPositions(field, [value], options).length > 0);
  const at = values.findIndex((value) => fieldOf(value) !== undefined);
  const isHeader = at >= 0 && headsColumn(rows, at) && (!isProse || values.slice(at + 1).every(isName));
  const areLabels = values.length > 1 && values.every((value) => meaningOf(value, options) && !FLAG.test(value));
  if (!isHeader && !areLabels) return undefined;
  const found = areLabels ? "holds labels" : `is headed "${values[at]!.trim()}"`;
  return new ScamcheckError(
    "column-missing",
    `${path} has no column of messages: its only column ${found}. Add a column named "text", or read this one with --text-column.`,
  );
}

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
function rowOf(place: Place, cells: string[], { columns, names }: Layout, separator: string): Row {
  const found = widthOf(cells);
  const width = names.length;
  const own = found > width ? [...cells.slice(0, width - 1), cells.slice(width - 1, found).join(separator)] : cells;
  const record = { names, cells: own };
  // Too few cells, and what is there would go unjudged.
  if (found > width ? columns.text !== width - 1 : cells.length <= columns.text) {
    return {
      place,
      record,
      problem: `it has ${found} cell${found === 1 ? "" : "s"} where the table has ${width} columns`,
    };
  }
  const values: Partial<Record<Field, string>> = {};
  for (const field of FIELDS) if (columns[field] !== undefined) values[field] = own[columns[field]] ?? "";
  return toRow(place, values, record);
}

/** Reads the rows of a table. Those above it are skipped as titles, unless they may be messages. */
export function rowsOf(table: Place, rows: readonly Cells[], layout: Layout, separator: string): Row[] {
  const read: Row[] = [];
  for (const row of rows) {
    const place = { file: table.file, sheet: table.sheet, line: row.line };
    if (row.line >= layout.firstLine) read.push(rowOf(place, row.cells, layout, separator));
    else if (row.line === layout.headerLine) continue;
    else if (!isMessageLike(row, layout.columns.text)) read.push({ place, skipped: "it is a title above the table" });
    else {
      throw new ScamcheckError(
        "column-ambiguous",
        `${placeText(place)} stands above the table but looks like a message; move it into the table, or delete it.`,
      );
    }
  }
  return read;
}
