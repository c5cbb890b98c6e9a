import { sigmoid } from "../../probability.ts";
import { networkOf, softsign, type Network } from "../../model/scamcheck/network.ts";
import { shuffle, type Random } from "../../random.ts";
import type { Signal } from "../../signal.ts";

export interface Sample {
  signals: Signal[];
  positive: boolean;
  weight: number;
}

const HIDDEN = 12;
const WIDTH = HIDDEN + 1;
/** A signal seen less often than this gets no weight. */
const FEWEST_USES = 8;
const STEPS = 500_000;
const MOST_PASSES = 60;
const RATE = 0.1;
const DECAY = 1e-3;

interface Encoded {
  rows: number[];
  values: number[];
  positive: boolean;
  weight: number;
}

function indexSignals(samples: readonly Sample[]): { rows: Map<string, number>; directions: number[] } {
  const uses = new Map<string, number>();
  const rows = new Map<string, number>();
  const directions = [0];
  for (const { signals } of samples) {
    for (const { name, direction } of signals) {
      uses.set(name, (uses.get(name) ?? 0) + 1);
      if (uses.get(name) === Math.min(FEWEST_USES, Math.ceil(samples.length / 4)))
        rows.set(name, directions.push(direction) - 1);
    }
  }
  return { rows, directions };
}

function encode(samples: readonly Sample[], rows: ReadonlyMap<string, number>): Encoded[] {
  const meanWeight = samples.reduce((sum, { weight }) => sum + weight, 0) / samples.length;
  return samples.map(({ signals, positive, weight }) => {
    const used = signals.filter(({ name }) => rows.has(name));
    return {
      rows: [0, ...used.map(({ name }) => rows.get(name)!)],
      values: [1, ...used.map(({ value }) => value)],
      positive,
      weight: weight / meanWeight,
    };
  });
}

/** Fits the second stage by AdaGrad on log loss, clamping each weight to its signal's direction after every step. */
export function fitNetwork(samples: readonly Sample[], random: Random): Network {
  const { rows, directions } = indexSignals(samples);
  const encoded = encode(samples, rows);
  const weights = Float64Array.from({ length: directions.length * WIDTH }, (_, at) => {
    const direction = directions[Math.floor(at / WIDTH)]!;
    if (at < HIDDEN) return 4 * (random() - 0.6);
    return 0.3 * (direction === 0 ? random() - 0.5 : direction * random());
  });
  const outputs = new Float64Array(HIDDEN).fill(0.3);
  const weightSquares = new Float64Array(weights.length).fill(0.1);
  const outputSquares = new Float64Array(HIDDEN).fill(0.1);
  const sums = new Float64Array(WIDTH);
  const slopes = new Float64Array(WIDTH);

  const learn = ({ rows: used, values, positive, weight }: Encoded): void => {
    sums.fill(0);
    used.forEach((row, at) => {
      for (let unit = 0; unit < WIDTH; unit++) sums[unit]! += values[at]! * weights[row * WIDTH + unit]!;
    });
    let score = sums[HIDDEN]!;
    for (let unit = 0; unit < HIDDEN; unit++) score += outputs[unit]! * softsign(sums[unit]!);
    const error = weight * (sigmoid(score) - (positive ? 1 : 0));

    slopes[HIDDEN] = error;
    for (let unit = 0; unit < HIDDEN; unit++) {
      slopes[unit] = (error * outputs[unit]!) / (1 + Math.abs(sums[unit]!)) ** 2;
      const gradient = error * softsign(sums[unit]!) + DECAY * outputs[unit]!;
      outputSquares[unit]! += gradient * gradient;
      outputs[unit] = Math.max(0, outputs[unit]! - (RATE * gradient) / Math.sqrt(outputSquares[unit]!));
    }
    used.forEach((row, at) => {
      for (let unit = 0, cell = row * WIDTH; unit < WIDTH; unit++, cell++) {
        const gradient = slopes[unit]! * values[at]! + (row > 0 ? DECAY * weights[cell]! : 0);
        weightSquares[cell]! += gradient * gradient;
        const moved = weights[cell]! - (RATE * gradient) / Math.sqrt(weightSquares[cell]!);
        weights[cell] = moved * directions[row]! < 0 ? 0 : moved;
      }
    });
  };

  const passes = Math.min(MOST_PASSES, Math.ceil(STEPS / encoded.length));
  for (let pass = 0; pass < passes; pass++) shuffle(encoded, random).forEach(learn);
  return networkOf([...rows.keys()], Float32Array.from(weights), Float32Array.from(outputs));
}
