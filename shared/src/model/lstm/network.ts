import compiled from "#kernels";
import { LABELS } from "../../message.ts";
import type { Tokens } from "../../read/text/tokens.ts";
import { spread } from "../../tables/hash.ts";
import { corruptModel, storedArray, storedNumber, toBytes, type Arrays, type Settings } from "../../tables/stored.ts";
import { MOST_HASHES_PER_STEP, type Steps } from "./steps.ts";

export interface Shape {
  /** Rows of embeddings, a power of two. */
  rows: number;
  /** The width of an embedding. */
  width: number;
  /** LSTM units in each direction. */
  units: number;
  hiddenUnits: number;
  mostSteps: number;
}

type Buffer = "weights" | "gradients" | "inputs" | "inputGradients" | "logits" | "kept";

/** The exports of `shared/kernels/lstm.ts`. */
interface Kernels extends Record<Buffer | "embeddings" | "picked" | "ends" | "weightCount", { value: number }> {
  configure(
    width: number,
    units: number,
    hiddenUnits: number,
    mostSteps: number,
    rows: number,
    rowsPerStep: number,
    bytesPerCell: number,
  ): number;
  embed(steps: number, unit: number): void;
  forward(steps: number): void;
  backward(steps: number): void;
  descend(rate: number, firstDecay: number, secondDecay: number): void;
}

/** An LSTM with its own memory. The logits are those of `LABELS`, in order. */
export interface Lstm extends Record<Buffer, Float32Array> {
  shape: Shape;
  kernels: Kernels;
  embeddings: Int8Array | Float32Array;
  picked: Int32Array;
  ends: Int32Array;
  /** The real value of a stored 1. */
  unit: number;
  /** The steps that it last ran on, whose states it still holds. */
  last: object | undefined;
}

const PAGE_BYTES = 2 ** 16;

const instantiate = (memory: WebAssembly.Memory): Kernels =>
  new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as Kernels;

/** Only measures. A memory must never grow: that detaches its buffer, and V8 then checks every typed array at every use. */
const measuring = instantiate(new WebAssembly.Memory({ initial: 0, maximum: 0 }));

function configure(
  kernels: Kernels,
  { rows, width, units, hiddenUnits, mostSteps }: Shape,
  bytesPerCell: number,
): number {
  return kernels.configure(width, units, hiddenUnits, mostSteps, rows, MOST_HASHES_PER_STEP, bytesPerCell);
}

/** Without `stored` embeddings it has zeros, to be learnt. */
export function createLstm(shape: Shape, stored?: Int8Array, unit: number = 1): Lstm {
  const { rows, width, units, mostSteps } = shape;
  const Cells = stored ? Int8Array : Float32Array;
  const pages = Math.ceil(configure(measuring, shape, Cells.BYTES_PER_ELEMENT) / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const kernels = instantiate(memory);
  configure(kernels, shape, Cells.BYTES_PER_ELEMENT);
  const { buffer } = memory;
  const view = (name: Buffer, length: number): Float32Array => new Float32Array(buffer, kernels[name].value, length);
  const embeddings = new Cells(buffer, kernels.embeddings.value, rows * width);
  if (stored) embeddings.set(stored);
  return {
    shape,
    kernels,
    embeddings,
    picked: new Int32Array(buffer, kernels.picked.value, mostSteps * MOST_HASHES_PER_STEP),
    ends: new Int32Array(buffer, kernels.ends.value, mostSteps),
    unit,
    last: undefined,
    weights: view("weights", kernels.weightCount.value),
    gradients: view("gradients", kernels.weightCount.value),
    inputs: view("inputs", mostSteps * width),
    inputGradients: view("inputGradients", mostSteps * width),
    logits: view("logits", LABELS.length),
    kept: view("kept", 4 * units).fill(1),
  };
}

/** Runs the network, and returns the probability of each label. `scale` makes up for hashes left out in training. */
export function predict(lstm: Lstm, steps: Omit<Steps, "tokens">, scale: number = 1): number[] {
  const { shape, kernels, picked, logits } = lstm;
  const { count, hashes, ends } = steps;
  // An empty text is one empty step.
  lstm.ends[0] = 0;
  for (let step = 0; step < count; step++) lstm.ends[step] = ends[step]!;
  for (let at = 0, end = count > 0 ? ends[count - 1]! : 0; at < end; at++)
    picked[at] = spread(hashes[at]!) & (shape.rows - 1);
  kernels.embed(count || 1, lstm.unit * scale);
  kernels.forward(count || 1);
  lstm.last = steps;
  const advert = Math.exp(logits[1]! - logits[0]!);
  const genuine = Math.exp(logits[2]! - logits[0]!);
  const scam = 1 / (1 + advert + genuine);
  return [scam, advert * scam, genuine * scam];
}

const TINY = 1e-9;

export const scamLogOdds = ([scam, advert, genuine]: readonly number[]): number =>
  Math.log((scam! + TINY) / (advert! + genuine! + TINY));

/** How far each token moved the logit of one label against the others: gradient times input. */
export function tokenEffects(
  lstm: Lstm,
  steps: Steps,
  label: number,
  { count, buffers }: Pick<Tokens, "count" | "buffers">,
): Float64Array {
  const { inputs, inputGradients, shape } = lstm;
  if (lstm.last !== steps) predict(lstm, steps);
  lstm.logits.fill(-1 / (LABELS.length - 1))[label] = 1;
  lstm.kernels.backward(steps.count || 1);
  const effects = buffers.floats(count).fill(0, 0, count);
  for (let step = 0; step < steps.count; step++) {
    for (let at = step * shape.width; at < (step + 1) * shape.width; at++)
      effects[steps.tokens[step]!]! += inputs[at]! * inputGradients[at]!;
  }
  return effects;
}

/** Embeddings need few levels, and fewer compress far better. */
const EMBEDDING_LEVELS = 23;

export function storeLstm({ shape, embeddings, unit, weights }: Lstm): { settings: Settings; arrays: Arrays } {
  const stored =
    embeddings instanceof Int8Array ? { bytes: embeddings.slice(), unit } : toBytes(embeddings, EMBEDDING_LEVELS);
  const { width, units, hiddenUnits, mostSteps } = shape;
  return {
    settings: { lstmUnit: stored.unit },
    arrays: {
      lstmShape: Uint16Array.of(width, units, hiddenUnits, mostSteps),
      lstmEmbeddings: stored.bytes,
      lstmWeights: weights.slice(),
    },
  };
}

const LARGEST_SIZE = 512;

/** Checks a stored LSTM now, and makes its memory when it is first wanted, which most texts never do. */
export function lstmOpener({ settings, arrays }: { settings: Settings; arrays: Arrays }): () => Lstm {
  const sizes = storedArray(arrays, "lstmShape", Uint16Array, 4);
  const [width = 0, units = 0, hiddenUnits = 0, mostSteps = 0] = sizes;
  const embeddings = storedArray(arrays, "lstmEmbeddings", Int8Array);
  const rows = embeddings.length / width;
  const fits = width % 4 === 0 && units % 8 === 0 && hiddenUnits % 32 === 0 && Number.isInteger(Math.log2(rows));
  if (!fits || sizes.some((size) => size < 4 || size > LARGEST_SIZE)) throw corruptModel("its LSTM has no valid shape");
  const shape = { rows, width, units, hiddenUnits, mostSteps };
  const unit = storedNumber(settings, "lstmUnit");
  configure(measuring, shape, embeddings.BYTES_PER_ELEMENT);
  const weights = storedArray(arrays, "lstmWeights", Float32Array, measuring.weightCount.value);
  let lstm: Lstm | undefined;
  return () => {
    if (!lstm) (lstm = createLstm(shape, embeddings, unit)).weights.set(weights);
    return lstm;
  };
}
