import { signalNumber, type Signal } from "../../signal.ts";
import type { Finding } from "../../signals/common/finding.ts";

/**
 * The second stage: log-odds of fraud = direct term + Σ output × softsign(hidden), each a weighted sum of signals.
 * Output weights are never negative and a signal's weights have its declared sign, so a warning sign can only
 * raise the score.
 */
export interface Network {
  /** The signals of the rows from 1 on. Row 0 holds the biases. */
  names: readonly string[];
  /** By a signal's number: its row, or 0. */
  rows: Int32Array;
  /** Rows of `outputs.length` hidden weights followed by the direct weight. */
  weights: Float32Array;
  outputs: Float32Array;
}

export function networkOf(names: readonly string[], weights: Float32Array, outputs: Float32Array): Network {
  const numbers = names.map(signalNumber);
  const rows = new Int32Array(Math.max(0, ...numbers) + 1);
  numbers.forEach((number, index) => (rows[number] = index + 1));
  return { names, rows, weights, outputs };
}

export function softsign(sum: number): number {
  return sum / (1 + Math.abs(sum));
}

function addSignals({ rows, weights }: Network, signals: readonly Signal[], sums: number[], sign: 1 | -1): void {
  const width = sums.length;
  for (const { number, value } of signals) {
    const row = number < rows.length ? rows[number]! : 0;
    if (row === 0) continue;
    const scale = sign * value;
    for (let unit = 0, cell = row * width; unit < width; unit++, cell++) sums[unit]! += scale * weights[cell]!;
  }
}

/** The weighted sums for a message's findings. */
export function activate(network: Network, findings: readonly Finding[]): number[] {
  const sums: number[] = [];
  for (let unit = 0; unit <= network.outputs.length; unit++) sums.push(network.weights[unit]!);
  for (const { signals } of findings) addSignals(network, signals, sums, 1);
  return sums;
}

export function logOdds({ outputs }: Network, sums: readonly number[]): number {
  let score = sums[outputs.length]!;
  for (let unit = 0; unit < outputs.length; unit++) score += outputs[unit]! * softsign(sums[unit]!);
  return score;
}

/** How far one finding moved the score: the score with it, less the score without it. */
export function effectOf(network: Network, sums: readonly number[], finding: Finding): number {
  const without = sums.slice();
  addSignals(network, finding.signals, without, -1);
  return logOdds(network, sums) - logOdds(network, without);
}
