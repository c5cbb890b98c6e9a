import { LABELS, type Label } from "../../message.ts";
import { createLstm, predict, type Lstm, type Shape } from "../../model/lstm/network.ts";
import type { Steps } from "../../model/lstm/steps.ts";
import { shuffle, type Random } from "../../random.ts";

/** A labelled message as steps, packed to save memory. All weigh the same, which ranked unfamiliar traffic better. */
export interface Sequence {
  hashes: Int32Array;
  ends: Uint16Array;
  label: Label;
}

export const toSequence = ({ count, hashes, ends }: Steps, label: Label): Sequence => ({
  hashes: hashes.slice(0, ends[count - 1] ?? 0),
  ends: Uint16Array.from(ends.subarray(0, count)),
  label,
});

const PASSES = 7;
/** A small set is gone through more often, until it has given this many examples. */
const FEWEST_EXAMPLES = 30_000;
const MOST_PASSES = 20;
const BATCH = 32;
const RATE = 0.004;
const DECAY = { first: 0.9, second: 0.999 };
/** Embeddings learn by AdaGrad, with one sum of squares for each row. */
const EMBEDDING = { rate: 0.04, firstSquares: 1e-4 };
const DROPOUT = { hashes: 0.5, steps: 0.25, pooled: 0.2 };
const SMOOTHING = 0.03;

/** Small random weights, with the forget gates open. Embeddings start at zero, so that a row never met says nothing. */
export function initialLstm(shape: Shape, random: Random): Lstm {
  const { width, units } = shape;
  const lstm = createLstm(shape);
  lstm.weights.forEach((_, at) => (lstm.weights[at] = 0.4 * (random() - 0.5)));
  for (const direction of [1, 2]) {
    const biases = (direction * (width + units + 1) - 1) * 4 * units;
    lstm.weights.fill(0, biases, biases + 4 * units).fill(1, biases + units, biases + 2 * units);
  }
  return lstm;
}

type Left = Omit<Steps, "tokens">;

function withDropout({ hashes, ends }: Sequence, random: Random, left: Left): Left {
  left.count = ends.length;
  for (let step = 0, at = 0, next = 0; step < ends.length; step++) {
    const isDropped = random() < DROPOUT.steps;
    for (; at < ends[step]!; at++) if (!isDropped && random() >= DROPOUT.hashes) left.hashes[next++] = hashes[at]!;
    left.ends[step] = next;
  }
  return left;
}

function moveEmbeddings(lstm: Lstm, { count, ends }: Left, squares: Float32Array, rate: number): void {
  const { shape, embeddings, inputGradients, picked } = lstm;
  const { width } = shape;
  for (let step = 0, at = 0; step < count; step++) {
    const start = step * width;
    let square = 0;
    for (let from = start; from < start + width; from++) square += inputGradients[from]! ** 2 / width;
    for (; at < ends[step]!; at++) {
      const row = picked[at]!;
      const size = rate / Math.sqrt((squares[row]! += square));
      for (let offset = 0; offset < width; offset++)
        embeddings[row * width + offset]! -= size * inputGradients[start + offset]!;
    }
  }
}

/** Fits by cross-entropy with smoothed labels, at a rate that falls to nothing. The same seed gives the same weights. */
export function fitLstm(sequences: readonly Sequence[], shape: Shape, random: Random): Lstm {
  const lstm = initialLstm(shape, random);
  const { kernels, kept, logits } = lstm;
  const squares = new Float32Array(shape.rows).fill(EMBEDDING.firstSquares);
  const order = sequences.filter(({ ends }) => ends.length > 0);
  const passes = Math.min(MOST_PASSES, Math.max(PASSES, Math.ceil(FEWEST_EXAMPLES / order.length)));
  const room = { count: 0, hashes: new Int32Array(lstm.picked.length), ends: new Int32Array(shape.mostSteps) };
  let seen = 0;
  for (let pass = 0; pass < passes; pass++) {
    for (const sequence of shuffle(order, random)) {
      const left = 1 - seen++ / (passes * order.length);
      const steps = withDropout(sequence, random, room);
      for (let at = 0; at < kept.length; at++) kept[at] = random() < DROPOUT.pooled ? 0 : 1 / (1 - DROPOUT.pooled);
      predict(lstm, steps, 1 / (1 - DROPOUT.hashes)).forEach((probability, at) => {
        const target = SMOOTHING / LABELS.length + (LABELS[at] === sequence.label ? 1 - SMOOTHING : 0);
        logits[at] = probability - target;
      });
      kernels.backward(steps.count);
      moveEmbeddings(lstm, steps, squares, EMBEDDING.rate * Math.sqrt(left));
      if (seen % BATCH > 0) continue;
      const correction = Math.sqrt(1 - DECAY.second ** (seen / BATCH)) / (1 - DECAY.first ** (seen / BATCH));
      kernels.descend(RATE * left * correction, DECAY.first, DECAY.second);
    }
  }
  kept.fill(1);
  return lstm;
}
