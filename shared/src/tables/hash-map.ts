// A map from 32-bit hashes to integers, open-addressed in one array of keys and values.
import { spread } from "./hash.ts";

const LOAD = 0.7;
/** The filter has a bit for each value of a key's top bits. */
const FILTER_SHIFT = 14;

/** The position of the key, or of the empty pair where it would go. Zero marks an empty pair, so it is no key. */
function positionOf(table: Int32Array, key: number): number {
  const last = table.length - 2;
  let at = (spread(key) << 1) & last;
  for (let tries = last; tries > 0 && table[at] !== key && table[at] !== 0; tries -= 2) at = (at + 2) & last;
  return at;
}

export function buildHashMap(entries: ReadonlyMap<number, number>): Int32Array {
  const table = new Int32Array(2 * 2 ** Math.ceil(Math.log2(entries.size / LOAD + 1)));
  for (const [hash, value] of entries) table.set([hash | 1, value], positionOf(table, hash | 1));
  return table;
}

/** Most look-ups find nothing, and a filter small enough to stay in the processor's cache answers those. */
export class HashMap {
  private readonly table: Int32Array;
  private readonly filter = new Int32Array(2 ** (32 - FILTER_SHIFT) / 32);

  constructor(table: Int32Array) {
    this.table = table;
    const { filter } = this;
    for (let at = 0; at < table.length; at += 2) {
      const bit = table[at]! >>> FILTER_SHIFT;
      filter[bit >> 5]! |= 1 << bit;
    }
  }

  mayHave(hash: number): boolean {
    const bit = hash >>> FILTER_SHIFT;
    return (this.filter[bit >> 5]! & (1 << bit)) !== 0;
  }

  /** Zero for a hash that is not in the table. */
  get(hash: number): number {
    return this.mayHave(hash) ? this.table[positionOf(this.table, hash | 1) + 1]! : 0;
  }
}
