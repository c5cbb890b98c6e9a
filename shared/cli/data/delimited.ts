import { extname } from "node:path";
import { pipeline, Readable } from "node:stream";
import { CsvError, parse, type Options } from "csv-parse";
import { parse as parseText } from "csv-parse/sync";
import { ScamcheckError } from "../../src/errors.ts";
import { meaningOf } from "./labels.ts";
import { findLayout, isBlank, noLayout, ONE_COLUMN, rowOf, SAMPLE_ROWS, type Layout } from "./layout.ts";
import type { TextFile } from "./text-file.ts";
import type { Cells, FileRow, ReadOptions } from "./types.ts";

interface Dialect {
  delimiter: string;
  /** False when quotation marks are part of the text. */
  quoted: boolean;
  /** True when a space follows each delimiter, as people type lists. */
  padded?: boolean;
}

const DELIMITERS = ["\t", ",", ";", "|"];
/** A delimiter that leaves every line as one cell. */
const WHOLE_LINES = "\0";
/** The share of rows that must split alike for a file to be a table. */
const REGULAR = 0.8;
const LINE_BREAKS = /\r\n|\r|\n/g;
const MOST_ROW_CHARACTERS = 32 * 1024 * 1024;

function parserOptions({ delimiter, quoted, padded }: Dialect): Options {
  return {
    delimiter,
    quote: quoted && '"',
    ltrim: padded,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: MOST_ROW_CHARACTERS,
  };
}

function linesIn(cells: string[]): number {
  return cells.reduce((lines, cell) => lines + (cell.match(LINE_BREAKS)?.length ?? 0), 1);
}

/** Spreadsheets quote by the rules of CSV, even between tabs; other writers leave quotation marks as they are. */
function followsQuotingRules({ head, complete }: TextFile, delimiter: string): boolean {
  if (!head.includes('"')) return false;
  const records: string[][] = [];
  try {
    const options = { ...parserOptions({ delimiter, quoted: true }), relax_quotes: false };
    parseText(head, { ...options, on_record: (record: string[]) => void records.push(record) });
  } catch (error) {
    if (complete || !(error instanceof CsvError) || error.code !== "CSV_QUOTE_NOT_CLOSED") return false;
  }
  // Two stray marks on different lines look like one quoted cell, but that cell would hold a row's delimiter.
  return !records.flat().some((cell) => cell.includes(delimiter) && cell.includes("\n"));
}

function dialectOf(file: TextFile, delimiter: string): Dialect {
  if (delimiter === "\t") return { delimiter, quoted: followsQuotingRules(file, delimiter) };
  const padded = file.head.includes(`${delimiter} "`) && !file.head.includes(`${delimiter}"`);
  return { delimiter, quoted: true, padded };
}

function sampleOf(file: TextFile, dialect: Dialect): Cells[] {
  const options = { ...parserOptions(dialect), to: SAMPLE_ROWS, skip_records_with_error: true };
  let next = 1;
  return parseText(file.head, options)
    .map((cells) => {
      const line = next;
      next += linesIn(cells);
      return { line, cells };
    })
    .filter(({ cells }) => !isBlank(cells));
}

/** The share of rows that have the commonest number of cells, counting only rows that were split. */
function regularity(sample: Cells[]): number {
  const rowsByWidth = new Map<number, number>();
  for (const { cells } of sample) rowsByWidth.set(cells.length, (rowsByWidth.get(cells.length) ?? 0) + 1);
  rowsByWidth.delete(1);
  return Math.max(0, ...rowsByWidth.values()) / Math.max(1, sample.length);
}

function findFormat(path: string, file: TextFile, options: ReadOptions): { dialect: Dialect; layout: Layout } {
  const candidates = DELIMITERS.filter((delimiter) => file.head.includes(delimiter))
    .map((delimiter) => {
      const dialect = dialectOf(file, delimiter);
      const sample = sampleOf(file, dialect);
      return { dialect, sample, regularity: regularity(sample) };
    })
    .sort((first, second) => second.regularity - first.regularity);
  for (const { dialect, sample, regularity: share } of candidates) {
    const layout = findLayout(path, sample, options);
    if (layout && (layout.width > 1 || share >= REGULAR)) return { dialect, layout };
  }

  const dialect = { delimiter: WHOLE_LINES, quoted: followsQuotingRules(file, WHOLE_LINES) };
  const layout = findLayout(path, sampleOf(file, dialect), options);
  if (layout) return { dialect, layout };
  const isProse = extname(path).toLowerCase() === ".txt";
  const hasColumns = candidates.some(
    (one) => one.regularity >= REGULAR && (!isProse || one.dialect.delimiter === "\t"),
  );
  if (hasColumns || options.textColumn || options.labelColumn) throw noLayout(path, options);
  return { dialect, layout: ONE_COLUMN };
}

/** A quotation mark that is never closed takes in the rows below it, up to the next mark. */
function hasSwallowedRows(cell: string, { delimiter }: Dialect, layout: Layout, options: ReadOptions): boolean {
  const { label } = layout.columns;
  if (label === undefined || !cell.startsWith('"')) return false;
  const below = cell.split(LINE_BREAKS).map((line) => line.split(delimiter));
  return below.slice(1).some((cells) => cells.length > 1 && meaningOf(cells[label] ?? "", options));
}

function unclosedQuote(path: string, line: number): ScamcheckError {
  return new ScamcheckError("file-unreadable", `A quotation mark on line ${line} of ${path} is never closed.`);
}

/** Streams a CSV or TSV file, or a list of messages one to a line. */
export async function* readDelimited(path: string, file: TextFile, options: ReadOptions): AsyncGenerator<FileRow> {
  const { dialect, layout } = findFormat(path, file, options);
  // Errors are collected rather than thrown, so that the rows before one are still delivered and its line is known.
  let failure: CsvError | undefined;
  let rowsBeforeFailure = Infinity;
  const parser = parse({ ...parserOptions(dialect), skip_records_with_error: true });
  parser.once("skip", (error: CsvError) => {
    failure = error;
    rowsBeforeFailure = parser.info.records;
  });
  const records: AsyncIterable<string[]> = pipeline(Readable.from(file.chunks), parser, () => {});

  let next = 1;
  let rows = 0;
  for await (const cells of records) {
    if (rows++ >= rowsBeforeFailure) break;
    const line = next;
    next += linesIn(cells);
    if (line < layout.firstLine || isBlank(cells)) continue;
    if (next > line + 1 && cells.some((cell) => hasSwallowedRows(cell, dialect, layout, options))) {
      throw unclosedQuote(path, line);
    }
    yield rowOf(`${path} line ${line}`, cells, layout, dialect.delimiter);
  }
  if (failure?.code === "CSV_QUOTE_NOT_CLOSED") throw unclosedQuote(path, next);
  if (failure) {
    throw new ScamcheckError("file-unreadable", `Line ${next} of ${path} is too long or wrongly quoted.`);
  }
}
