const SMALLEST = 256;
/** Room for the longest text. Long texts of several kinds could otherwise leave every array large. */
const MOST_KEPT_BYTES = 8_000_000;

/**
 * The typed arrays that one message is read and judged in. Making one costs more than scanning a sentence, so after
 * `reuse` the same ones are handed out again. Each is at least as long as asked, and holds whatever it last held.
 */
export class Buffers {
  /** Of all the arrays made since the kept ones were last dropped. */
  private bytes = 0;
  private integerArrays: Int32Array[] = [];
  private floatArrays: Float64Array[] = [];
  private integersTaken = 0;
  private floatsTaken = 0;

  integers(length: number): Int32Array {
    const arrays = this.integerArrays;
    const at = this.integersTaken++;
    if (at === arrays.length || arrays[at]!.length < length) arrays[at] = this.make(Int32Array, length);
    return arrays[at]!;
  }

  floats(length: number): Float64Array {
    const arrays = this.floatArrays;
    const at = this.floatsTaken++;
    if (at === arrays.length || arrays[at]!.length < length) arrays[at] = this.make(Float64Array, length);
    return arrays[at]!;
  }

  /** Nothing that was read or judged in these buffers may be used again. */
  reuse(): this {
    if (this.bytes > MOST_KEPT_BYTES) [this.integerArrays, this.floatArrays, this.bytes] = [[], [], 0];
    this.integersTaken = this.floatsTaken = 0;
    return this;
  }

  private make<Cells extends ArrayBufferView>(type: new (length: number) => Cells, length: number): Cells {
    const array = new type(Math.max(SMALLEST, length + (length >> 1)));
    this.bytes += array.byteLength;
    return array;
  }
}
