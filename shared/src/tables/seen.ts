import type { Buffers } from "./buffers.ts";

/** A set of well-spread integers from 0 up, in a table small enough to stay in the processor's cache. */
export class Seen {
  private readonly slots: Int32Array;
  private readonly mask: number;

  constructor(most: number, buffers: Buffers) {
    const size = 2 << (32 - Math.clz32(most));
    this.slots = buffers.integers(size).fill(-1, 0, size);
    this.mask = size - 1;
  }

  /** Whether the value is new. */
  add(value: number): boolean {
    const { slots, mask } = this;
    let slot = value & mask;
    for (; slots[slot]! >= 0; slot = (slot + 1) & mask) if (slots[slot] === value) return false;
    slots[slot] = value;
    return true;
  }
}
