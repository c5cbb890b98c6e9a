import type { Confusion, Metrics, Rate, Sweep, SweepPoint } from "./report.ts";

/** A score or probability, and the truth. */
export interface Scored {
  score: number;
  isScam: boolean;
}

/** The normal quantile of a 95% interval. */
const Z = 1.959964;

/** Six decimals keep a report small and are more than its counts support. */
export function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : rounded(part / whole);
}

export function confusionOf<Item extends { isScam: boolean }>(
  items: readonly Item[],
  isFlagged: (item: Item) => boolean,
): Confusion {
  const confusion = { tp: 0, fn: 0, fp: 0, tn: 0 };
  for (const item of items) {
    if (isFlagged(item)) confusion[item.isScam ? "tp" : "fp"]++;
    else confusion[item.isScam ? "fn" : "tn"]++;
  }
  return confusion;
}

export function pooled(confusions: readonly Confusion[]): Confusion {
  const sum = (cell: keyof Confusion): number => confusions.reduce((total, confusion) => total + confusion[cell], 0);
  return { tp: sum("tp"), fn: sum("fn"), fp: sum("fp"), tn: sum("tn") };
}

export function metricsOf({ tp, fn, fp, tn }: Confusion): Metrics {
  return {
    tp,
    fn,
    fp,
    tn,
    precision: ratio(tp, tp + fp),
    recall: ratio(tp, tp + fn),
    f1: ratio(2 * tp, 2 * tp + fp + fn),
    accuracy: ratio(tp + tn, tp + fn + fp + tn),
  };
}

/** A share with its 95% score interval (Wilson, 1927). */
export function rateOf(count: number, total: number): Rate {
  if (total === 0) return { count, total, share: null, low: 0, high: 1 };
  const centre = (count + Z ** 2 / 2) / (total + Z ** 2);
  const margin = (Z * Math.sqrt((count * (total - count)) / total + Z ** 2 / 4)) / (total + Z ** 2);
  const [low, high] = [Math.max(0, centre - margin), Math.min(1, centre + margin)];
  return { count, total, share: ratio(count, total), low: rounded(low), high: rounded(high) };
}

/** The outcome at each threshold. A score counts as a scam from the threshold up, or only above it when `strictly`. */
export function sweepOf(scored: readonly Scored[], thresholds: readonly number[], strictly: boolean = false): Sweep {
  const points = [...new Set(thresholds)]
    .sort((first, second) => first - second)
    .map((threshold): SweepPoint => {
      const confusion = confusionOf(scored, ({ score }) => (strictly ? score > threshold : score >= threshold));
      const { precision, recall, f1 } = metricsOf(confusion);
      return { threshold, ...confusion, precision, recall, f1 };
    });
  const highest = Math.max(...points.map(({ f1 }) => f1 ?? -1));
  // Of equally good thresholds, the highest is the least likely to hold a genuine message.
  return { points, best: highest < 0 ? null : points.findLastIndex(({ f1 }) => f1 === highest) };
}

/** The area under the precision-recall curve, with tied scores taken together. */
export function averagePrecision(scored: readonly Scored[]): number | null {
  const ranked = scored.toSorted((first, second) => second.score - first.score || 0);
  let caught = 0;
  let caughtBefore = 0;
  let area = 0;
  ranked.forEach(({ score, isScam }, at) => {
    if (isScam) caught++;
    if (ranked[at + 1]?.score === score) return;
    area += ((caught - caughtBefore) * caught) / (at + 1);
    caughtBefore = caught;
  });
  return ratio(area, caught);
}
