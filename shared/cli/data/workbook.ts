import { ScamcheckError } from "../../src/errors.ts";
import { findLayout, isBlank, noLayout, ONE_COLUMN, rowOf, SAMPLE_ROWS } from "./layout.ts";
import type { Cells, FileRow, ReadOptions } from "./types.ts";

interface Sheet {
  name: string;
  rows: Cells[];
}

async function readSheets(path: string): Promise<Sheet[]> {
  const { default: readExcelFile } = await import("read-excel-file/node");
  const sheets = await readExcelFile(path).catch(() => {
    throw new ScamcheckError("file-unreadable", `${path} cannot be opened as a workbook; save it as xlsx or CSV.`);
  });
  return sheets
    .map(({ sheet, data }) => ({
      name: sheet,
      rows: data
        .map((values, index) => ({ line: index + 1, cells: values.map((value) => String(value ?? "")) }))
        .filter(({ cells }) => !isBlank(cells)),
    }))
    .filter(({ rows }) => rows.length > 0);
}

/** Reads every sheet that holds a table of messages. */
export async function* readWorkbook(path: string, options: ReadOptions): AsyncGenerator<FileRow> {
  const sheets = await readSheets(path);
  const tables = sheets.flatMap((sheet) => {
    const layout = findLayout(path, sheet.rows.slice(0, SAMPLE_ROWS), options);
    return layout ? [{ ...sheet, layout }] : [];
  });
  const [first] = sheets;
  if (first && tables.length === 0) {
    if (options.textColumn || first.rows.some(({ cells }) => !isBlank(cells.slice(1)))) throw noLayout(path, options);
    tables.push({ ...first, layout: ONE_COLUMN });
  }
  for (const { name, rows, layout } of tables) {
    const place = sheets.length > 1 ? `${path} sheet "${name}"` : path;
    for (const { line, cells } of rows) {
      if (line >= layout.firstLine) yield rowOf(`${place} row ${line}`, cells, layout, ",");
    }
  }
}
