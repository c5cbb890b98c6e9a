import { shuffle, type Random } from "../../random.ts";

/** A message as a list of buckets that all have one value. */
export interface Row {
  buckets: Int32Array;
  value: number;
}

export interface Target {
  row: Row;
  positive: boolean;
  /** What an error on this row costs: C times its weight. */
  cost: number;
  /** How far on its own side the row should score; 1 when absent. */
  margin?: number;
}

export interface SvmOptions {
  /** The square of each bucket's scale: a larger one lets its weight grow more freely, and 0 leaves it out. */
  freedom: Float32Array;
  biasFreedom: number;
  random: Random;
}

const MOST_PASSES = 12;
const TOLERANCE = 0.02;

/**
 * A linear SVM with squared hinge loss, by dual coordinate descent (Hsieh, Chang, Lin, Keerthi and Sundararajan,
 * ICML 2008). Scales are folded into the weights, so scoring needs only the buckets.
 */
export function fitSvm(
  targets: readonly Target[],
  { freedom, biasFreedom, random }: SvmOptions,
): { weights: Float32Array; bias: number } {
  const weights = new Float32Array(freedom.length);
  let bias = 0;
  const duals = new Float64Array(targets.length);
  const curvatures = Float64Array.from(targets, ({ row: { buckets, value }, cost }) => {
    let sum = 0;
    for (let at = 0; at < buckets.length; at++) sum += freedom[buckets[at]!]!;
    return sum * value * value + biasFreedom + 0.5 / cost;
  });
  const order = Uint32Array.from(targets.keys());

  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let worst = 0;
    for (const index of shuffle(order, random)) {
      const { row, positive, cost, margin = 1 } = targets[index]!;
      const { buckets, value } = row;
      const sign = positive ? 1 : -1;
      let sum = 0;
      for (let at = 0; at < buckets.length; at++) sum += weights[buckets[at]!]!;
      const gradient = sign * (sum * value + bias) - margin + (0.5 * duals[index]!) / cost;
      const change = Math.max(-duals[index]!, -gradient / curvatures[index]!);
      if (change === 0) continue;
      worst = Math.max(worst, Math.abs(gradient));
      duals[index]! += change;
      bias += sign * change * biasFreedom;
      const step = sign * change * value;
      for (let at = 0; at < buckets.length; at++) weights[buckets[at]!]! += step * freedom[buckets[at]!]!;
    }
    if (worst < TOLERANCE) break;
  }
  return { weights, bias };
}
