import { h, type Child } from "./dom.ts";
import { emptyState } from "./layout.ts";

export interface Column<Row> {
  header: string;
  cell(row: Row): Child;
  /** Aligned to the right. */
  numeric?: boolean;
}

export interface TableOptions<Row> {
  /** Names the table for screen readers; unique in its page. */
  caption: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  /** Shown in place of a table with no rows. */
  empty?: string;
  highlight?(row: Row): boolean;
}

export function table<Row>({ caption, columns, rows, empty, highlight }: TableOptions<Row>): HTMLElement {
  if (rows.length === 0) return emptyState(empty ?? "Nothing to show.");
  const headers = columns.map(({ header, numeric }) => h("th", { scope: "col", class: numeric && "numeric" }, header));
  const line = (row: Row): Child =>
    h(
      "tr",
      { class: highlight?.(row) && "highlight" },
      columns.map(({ header, cell, numeric }) =>
        h("td", { class: numeric && "numeric", "data-header": header }, cell(row)),
      ),
    );
  // Columns of words do not fit side by side on a phone, so there each row becomes a block.
  const isWordy = columns.filter(({ numeric }) => !numeric).length > 1;
  // Focusable, so that a table too large for its box can be scrolled by keyboard.
  return h(
    "div",
    { class: isWordy ? "table wordy" : "table", role: "group", "aria-label": caption, tabindex: 0 },
    h(
      "table",
      {},
      h("caption", { class: "unseen" }, caption),
      h("thead", {}, h("tr", {}, headers)),
      h("tbody", {}, rows.map(line)),
    ),
  );
}
