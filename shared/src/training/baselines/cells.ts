import type { SparseVector } from "../../model/baselines/word-features.ts";

/** The non-zero cells of a table of messages by features, numbered feature by feature from the highest value down. */
export interface Cells {
  row: Int32Array;
  feature: Int32Array;
  value: Float32Array;
  /** A feature has the cells from `columnStart[feature]` up to `columnStart[feature + 1]`. */
  columnStart: Int32Array;
  /** A message has the cells listed from `byRow[rowStart[row]]` up to `byRow[rowStart[row + 1]]`. */
  byRow: Int32Array;
  rowStart: Int32Array;
}

function startsOf(lengths: readonly number[]): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  lengths.forEach((length, at) => (starts[at + 1] = starts[at]! + length));
  return starts;
}

export function cellsOf(vectors: readonly SparseVector[], featureCount: number): Cells {
  const columns = Array.from({ length: featureCount }, (): { row: number; value: number }[] => []);
  vectors.forEach(({ features, values }, row) => {
    features.forEach((feature, at) => columns[feature]!.push({ row, value: values[at]! }));
  });
  const columnStart = startsOf(columns.map(({ length }) => length));
  const count = columnStart[featureCount]!;
  const cells = {
    row: new Int32Array(count),
    feature: new Int32Array(count),
    value: new Float32Array(count),
    columnStart,
    byRow: new Int32Array(count),
    rowStart: startsOf(vectors.map(({ features }) => features.length)),
  };
  const nextOfRow = cells.rowStart.slice();
  columns.forEach((column, feature) => {
    column.sort((first, second) => second.value - first.value);
    column.forEach(({ row, value }, rank) => {
      const cell = columnStart[feature]! + rank;
      cells.row[cell] = row;
      cells.feature[cell] = feature;
      cells.value[cell] = value;
      cells.byRow[nextOfRow[row]!++] = cell;
    });
  });
  return cells;
}
