import { once } from "node:events";
import { CsvError, parse, type Options } from "csv-parse";
import { parse as parseText } from "csv-parse/sync";
import { ScamcheckError } from "../../src/errors.ts";
import { namedPositions } from "./fields.ts";
import { isPlainName } from "./inputs.ts";
import {
  findLayout,
  isBlank,
  isMessageLike,
  isName,
  listLayout,
  noLayout,
  otherColumn,
  rowsOf,
  SAMPLE_ROWS,
  type Layout,
} from "./layout.ts";
import type { TextFile } from "./text-file.ts";
import type { Cells, ReadOptions, Row, Rows } from "./types.ts";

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
const UNCLOSED = "CSV_QUOTE_NOT_CLOSED";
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
    if (complete || !(error instanceof CsvError) || error.code !== UNCLOSED) return false;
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

/** Whether the delimiter is only the punctuation of sentences, as in "Yes, see you at seven". */
function splitsSentences(sample: Cells[], { firstLine, headerLine, columns, names }: Layout): boolean {
  const later = sample.flatMap(({ cells }) => cells.slice(1)).filter((cell) => cell !== "");
  if (2 * later.filter((cell) => cell.startsWith(" ")).length <= later.length) return false;
  const rows = sample.filter(({ line }) => line >= firstLine);
  if (rows.filter(({ cells }) => cells.length >= names.length).length < REGULAR * rows.length) return true;
  const header = sample.find(({ line }) => line === headerLine)?.cells ?? [];
  if (namedPositions("text", header, {}).length > 0) return !header.every(isName);
  const isAnswer = ({ cells }: Cells): boolean => /^\s*(?:yes|no)\s*$/i.test(cells[columns.label ?? 0] ?? "");
  return rows.some(isAnswer) || sample.some((row) => row.line < firstLine && isMessageLike(row, columns.text));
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
    if (!layout || (layout.names.length === 1 && share < REGULAR)) continue;
    if (options.textColumn || options.labelColumn || !splitsSentences(sample, layout)) return { dialect, layout };
  }

  const dialect = { delimiter: WHOLE_LINES, quoted: followsQuotingRules(file, WHOLE_LINES) };
  const lines = sampleOf(file, dialect);
  const layout = findLayout(path, lines, options);
  if (layout) return { dialect, layout };
  const isProse = isPlainName(path.replace(/\.gz$/i, ""));
  const hasColumns = candidates.some(
    (one) => one.regularity >= REGULAR && (!isProse || one.dialect.delimiter === "\t"),
  );
  if (hasColumns || options.textColumn || options.labelColumn) throw noLayout(path, options);
  const refusal = otherColumn(path, lines, options, isProse);
  if (refusal) throw refusal;
  return { dialect, layout: listLayout([])! };
}

/** A quotation mark that is never closed takes in the lines below it, up to the next mark, and breaks the rules there. */
function hasSwallowedRows(cells: string[], raw: string, dialect: Dialect): boolean {
  if (!cells.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell))) return false;
  try {
    parseText(raw, { ...parserOptions(dialect), relax_quotes: false });
    return false;
  } catch {
    return true;
  }
}

/** Streams a CSV or TSV file, or a list of messages one to a line. The rows before a fault are still given. */
export async function* readDelimited(path: string, file: TextFile, options: ReadOptions): Rows {
  const { dialect, layout } = findFormat(path, file, options);
  // A fault is noted, not thrown, since throwing would drop the rows that the parser has yet to hand over.
  const parser = parse({ ...parserOptions(dialect), raw: true, skip_records_with_error: true });
  let fault: { code: string; afterRecords: number } | undefined;
  parser.once("skip", ({ code }: CsvError) => (fault ??= { code, afterRecords: parser.info.records }));
  let rows: Cells[] = [];
  let [next, records] = [1, 0];
  parser.on("data", ({ record: cells, raw }: { record: string[]; raw: string }) => {
    if (fault && records >= fault.afterRecords) return;
    const lines = linesIn(cells);
    if (lines > 1 && hasSwallowedRows(cells, raw, dialect)) {
      fault = { code: UNCLOSED, afterRecords: records };
      return;
    }
    if (!isBlank(cells)) rows.push({ line: next, cells });
    next += lines;
    records++;
  });
  const ended = once(parser, "end");
  // A failure is thrown where `ended` is awaited.
  ended.catch(() => {});

  function taken(): Row[] {
    const read = rowsOf({ file: path }, rows, layout, dialect.delimiter);
    rows = [];
    return read;
  }
  for await (const chunk of file.chunks) {
    const failure = await new Promise((done) => parser.write(chunk, done));
    if (failure || fault) break;
    yield taken();
  }
  parser.end();
  await ended.catch(({ code }: CsvError) => (fault ??= { code, afterRecords: records }));
  yield taken();
  if (fault?.code === UNCLOSED) {
    throw new ScamcheckError("file-unreadable", `A quotation mark on line ${next} of ${path} is never closed.`);
  }
  if (fault) throw new ScamcheckError("file-unreadable", `Line ${next} of ${path} is too long or wrongly quoted.`);
}
