const SMALLEST = 256;

class Pool<Cells extends Int32Array | Float64Array> {
  taken = 0;
  readonly arrays: Cells[] = [];
}

/**
 * The typed arrays that one message is read and judged in. Making one costs more than scanning a sentence, so after
 * `reuse` the same ones are handed out again. Each is at least as long as asked, and holds whatever it last held.
 */
export class Buffers {
  private readonly integerPool = new Pool<Int32Array>();
  private readonly floatPool = new Pool<Float64Array>();

  integers(length: number): Int32Array {
    const { arrays } = this.integerPool;
    const at = this.integerPool.taken++;
    if (at === arrays.length || arrays[at]!.length < length) arrays[at] = new Int32Array(roomFor(length));
    return arrays[at]!;
  }

  floats(length: number): Float64Array {
    const { arrays } = this.floatPool;
    const at = this.floatPool.taken++;
    if (at === arrays.length || arrays[at]!.length < length) arrays[at] = new Float64Array(roomFor(length));
    return arrays[at]!;
  }

  /** Nothing that was read or judged in these buffers may be used again. */
  reuse(): this {
    this.integerPool.taken = this.floatPool.taken = 0;
    return this;
  }
}

function roomFor(length: number): number {
  return Math.max(SMALLEST, length + (length >> 1));
}
