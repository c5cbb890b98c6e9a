import { ScamcheckError } from "../../src/errors.ts";
import { totalSize, type Archive } from "./archives.ts";
import { findLayout, isBlank, listLayout, noLayout, otherColumn, rowsOf, SAMPLE_ROWS } from "./layout.ts";
import type { Cells, Input, ReadOptions, Rows } from "./types.ts";
import { readTags } from "./xml.ts";

interface Sheet {
  name: string;
  rows: Cells[];
}

const MOST_UNPACKED_MIB = 512;
/** The library fills in every cell up to the furthest, so a few real cells can ask for billions. */
const MOST_EMPTY_CELLS = 5_000_000;
const REFERENCE = /^([A-Z]*)(\d+)$/;

export const isWorkbook = ({ members }: Archive): boolean =>
  members.some(({ path }) => /[\\/]xl[\\/]workbook\.xml$/.test(path));

async function* latin1(bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  for await (const chunk of bytes) yield chunk.toString("latin1");
}

async function refuseFarCells(path: string, sheet: Input): Promise<void> {
  let [rows, columns, cells, furthest] = [1, 1, 0, ""];
  let isSheet = false;
  for await (const tags of readTags(latin1(sheet.open()), new Set(["r"]))) {
    for (const { name, attributes } of tags) {
      // Other parts of a workbook refer to cells too.
      if (!(isSheet ||= name.endsWith("sheetdata"))) continue;
      const [reference, letters = "", row] = REFERENCE.exec(attributes.get("r") ?? "") ?? [];
      if (!reference) continue;
      const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
      if (column > columns || Number(row) >= rows) furthest = reference;
      [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
      cells++;
    }
  }
  if (rows * columns - 4 * cells <= MOST_EMPTY_CELLS) return;
  throw new ScamcheckError(
    "data-too-large",
    `${path} has a cell at ${furthest}, far from its table; delete that row or column, or save the table as CSV.`,
  );
}

const cellText = (value: unknown): string => (value instanceof Date ? value.toISOString() : String(value ?? ""));

/** As Excel shows it, to 15 digits. A whole number, which may be an id, keeps all of its own. */
const numberText = (stored: string): string =>
  /^\d+$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(15)));

async function readSheets(path: string, { members }: Archive, bytes?: Buffer): Promise<Sheet[]> {
  if (totalSize(members) > MOST_UNPACKED_MIB * 2 ** 20) {
    throw new ScamcheckError(
      "data-too-large",
      `${path} expands past the limit of ${MOST_UNPACKED_MIB} MiB; save it as CSV.`,
    );
  }
  for (const member of members) if (/\.xml$/i.test(member.path)) await refuseFarCells(path, member);
  const { default: readExcelFile } = await import("read-excel-file/node");
  const sheets = await readExcelFile(bytes ?? path, { parseNumber: numberText }).catch(() => {
    throw new ScamcheckError("file-unreadable", `${path} cannot be opened as a workbook; save it as xlsx or CSV.`);
  });
  return sheets
    .map(({ sheet, data }) => ({
      name: sheet,
      rows: data.flatMap((values, index) => {
        const cells = values.map(cellText);
        return isBlank(cells) ? [] : [{ line: index + 1, cells }];
      }),
    }))
    .filter(({ rows }) => rows.length > 0);
}

/** Reads every sheet that holds a table or a list of messages. */
export async function* readWorkbook(
  { path }: Input,
  archive: Archive,
  bytes: Buffer | undefined,
  options: ReadOptions,
): Rows {
  const sheets = await readSheets(path, archive, bytes);
  let refusal: ScamcheckError | undefined;
  const layouts = sheets.map(({ rows }) => {
    const sample = rows.slice(0, SAMPLE_ROWS);
    const table = findLayout(path, sample, options);
    if (table || options.textColumn) return table;
    const list = listLayout(rows);
    const other = list && otherColumn(path, sample, options);
    refusal ??= other;
    return other ? undefined : list;
  });
  if (sheets.length > 0 && !layouts.some(Boolean)) throw refusal ?? noLayout(path, options);
  for (const [at, { name, rows }] of sheets.entries()) {
    const place = sheets.length > 1 ? { file: path, sheet: name } : { file: path };
    const layout = layouts[at];
    yield layout ? rowsOf(place, rows, layout, ",") : [{ place, skipped: "none of its columns is named as the text" }];
  }
}
