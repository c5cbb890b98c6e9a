import { rateOf } from "../../../shared/src/evaluation/metrics.ts";
import type { Confusion } from "../../../shared/src/evaluation/report.ts";

export interface Traffic {
  daily: number;
  /** From 0 to 1. */
  scamShare: number;
}

/** Messages a day, with the upper end of the 95% interval. */
export interface Expected {
  count: number;
  atMost: number;
}

export interface Forecast {
  /** Scams below the threshold. */
  missed: Expected;
  /** Other messages at or above it. */
  held: Expected;
}

function scaled(wrong: number, right: number, volume: number): Expected {
  const { share, high } = rateOf(wrong, wrong + right);
  return { count: (share ?? 0) * volume, atMost: high * volume };
}

/** Carries each class's error rate over to real traffic, whose mix of classes is seldom that of the test set. */
export function forecast({ tp, fn, fp, tn }: Confusion, { daily, scamShare }: Traffic): Forecast {
  return { missed: scaled(fn, tp, daily * scamShare), held: scaled(fp, tn, daily * (1 - scamShare)) };
}
