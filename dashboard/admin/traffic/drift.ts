import type { Evaluation } from "../../../shared/src/evaluation/report.ts";

export interface Drift {
  /** Shares of the messages, by probability bin. */
  live: number[];
  expected: number[];
  /** The share of scams at which the report's scores come closest to the live ones. */
  scamShare: number;
  /** The share of live messages that would have to change bin to match: the total variation distance. */
  distance: number;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function sharesOf(counts: readonly number[]): number[] {
  const total = sum(counts);
  return counts.map((count) => (total === 0 ? 0 : count / total));
}

/**
 * Training data holds far more scams than real traffic, and that alone is not drift. So the report's scams and other
 * messages are first mixed in the proportion that fits the live scores best, by least squares.
 */
export function measureDrift(scores: readonly number[], histogram: Evaluation["histogram"]): Drift {
  const live = sharesOf(scores);
  const scams = sharesOf(histogram.scam);
  const others = sharesOf(histogram.genuine.map((count, bin) => count + (histogram.advert[bin] ?? 0)));
  const gaps = others.map((share, bin) => (scams[bin] ?? 0) - share);
  const fitted = sum(gaps.map((gap, bin) => gap * (live[bin]! - others[bin]!))) / sum(gaps.map((gap) => gap ** 2));
  const scamShare = Math.min(1, Math.max(0, fitted || 0));
  const expected = others.map((share, bin) => share + scamShare * gaps[bin]!);
  return { live, expected, scamShare, distance: sum(expected.map((share, bin) => Math.abs(share - live[bin]!))) / 2 };
}
