// The sequence model's arithmetic, in AssemblyScript for SIMD: a bidirectional LSTM (Hochreiter and Schmidhuber, 1997),
// maximum and mean pooling, one hidden layer and the classes' logits. Training and serving run this same code.
// Every matrix has one row for each input and a last row of biases, so every input vector ends in a 1.

const FLOAT: usize = 4;
const LANES: usize = 16;
const CACHE_LINE: usize = 64;
/** Three classes, padded to one vector. */
const CLASSES: i32 = 4;

let width: i32;
let units: i32;
let hiddenUnits: i32;
let mostSteps: i32;
let cellSize: usize;
/** In bytes: a step's input with the last state and the 1, its four gates, its state, and a direction's matrix. */
let joinedSize: usize;
let gatesSize: usize;
let stateSize: usize;
let directionSize: usize;
let hiddenAt: usize;
let outputAt: usize;

export let weightCount: i32;
export let weights: usize;
export let gradients: usize;
/** Floats while they are learnt, and bytes once stored. */
export let embeddings: usize;
/** The embeddings to add up, as rows, and for each step where its rows end. */
export let picked: usize;
export let ends: usize;
export let inputs: usize;
export let inputGradients: usize;
export let logits: usize;
/** Multiplies the pooled states: all ones, except for dropout. */
export let kept: usize;

let moments: usize;
let joined: usize;
let gates: usize;
let cells: usize;
let states: usize;
let pooled: usize;
let strongest: usize;
let hidden: usize;
let pooledGradient: usize;
let hiddenGradient: usize;
let gatesGradient: usize;
let joinedGradient: usize;
let cellGradient: usize;

let allotted: usize;

function bytes(count: usize): usize {
  const start = allotted;
  allotted += (count + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  return start;
}

function floats(count: i32): usize {
  return bytes(<usize>count * FLOAT);
}

/**
 * Lays out the memory without touching it, and returns how many bytes it takes. `width` is a multiple of 4, `units` of
 * 8 and `hiddenUnits` of 32.
 */
export function configure(
  inputWidth: i32,
  stateUnits: i32,
  denseUnits: i32,
  steps: i32,
  rows: i32,
  rowsPerStep: i32,
  bytesPerCell: i32,
): usize {
  allotted = 0;
  cellSize = <usize>bytesPerCell;
  width = inputWidth;
  units = stateUnits;
  hiddenUnits = denseUnits;
  mostSteps = steps;
  joinedSize = <usize>(width + units + 4) * FLOAT;
  stateSize = <usize>units * FLOAT;
  gatesSize = 4 * stateSize;
  directionSize = <usize>(width + units + 1) * gatesSize;
  hiddenAt = 2 * directionSize;
  outputAt = hiddenAt + <usize>((4 * units + 1) * hiddenUnits) * FLOAT;
  weightCount = <i32>(outputAt / FLOAT) + (hiddenUnits + 1) * CLASSES;
  weights = floats(weightCount);
  gradients = floats(weightCount);
  moments = floats(2 * weightCount);
  embeddings = bytes(<usize>(rows * width) * cellSize);
  picked = floats(steps * rowsPerStep);
  ends = floats(steps);
  inputs = floats(steps * width);
  inputGradients = floats(steps * width);
  logits = floats(CLASSES);
  kept = floats(4 * units);
  joined = floats(2 * steps * (width + units + 4));
  gates = floats(2 * steps * 4 * units);
  cells = floats(2 * steps * units);
  states = floats(units);
  pooled = floats(4 * units + 1);
  strongest = floats(2 * units);
  hidden = floats(hiddenUnits + 1);
  pooledGradient = floats(4 * units + 1);
  hiddenGradient = floats(hiddenUnits + 1);
  gatesGradient = floats(4 * units);
  joinedGradient = floats(width + units + 1);
  cellGradient = floats(units);
  return allotted;
}

function times(first: v128, second: v128): v128 {
  return f32x4.mul(first, second);
}

function plusProduct(sum: v128, first: v128, second: v128): v128 {
  return f32x4.add(sum, f32x4.mul(first, second));
}

function oneMinus(value: v128): v128 {
  return f32x4.sub(f32x4.splat(1), value);
}

/** Lambert's continued fraction, within 0.0001. It gives the same bits on every machine. */
function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, f32x4.splat(-4.97)), f32x4.splat(4.97));
  const square = times(x, x);
  const above = plusProduct(f32x4.splat(17325), square, f32x4.add(f32x4.splat(378), square));
  const below = plusProduct(f32x4.splat(62370), square, plusProduct(f32x4.splat(3150), square, f32x4.splat(28)));
  return f32x4.div(
    times(x, plusProduct(f32x4.splat(135135), square, above)),
    plusProduct(f32x4.splat(135135), square, below),
  );
}

function sigmoid(value: v128): v128 {
  const half = f32x4.splat(0.5);
  return plusProduct(half, half, tanh(times(half, value)));
}

/** out = input × matrix, for a multiple of 16 columns. Four sums at a time stay in registers; V8 spills with eight. */
function multiply(out: usize, input: usize, matrix: usize, rows: i32, rowSize: usize): void {
  const end = input + <usize>rows * FLOAT;
  for (let column: usize = 0; column < rowSize; column += 4 * LANES) {
    let a = f32x4.splat(0);
    let b = a, c = a, d = a; // prettier-ignore
    for (let from = input, at = matrix + column; from < end; from += FLOAT, at += rowSize) {
      const x = v128.load32_splat(from);
      a = plusProduct(a, x, v128.load(at));
      b = plusProduct(b, x, v128.load(at, 16));
      c = plusProduct(c, x, v128.load(at, 32));
      d = plusProduct(d, x, v128.load(at, 48));
    }
    v128.store(out + column, a);
    v128.store(out + column, b, 16);
    v128.store(out + column, c, 32);
    v128.store(out + column, d, 48);
  }
}

/** From the gradient of a product, that of its input. While learning, that of the matrix at `offset` is added to. */
function multiplyBack(inputOut: usize, gradient: usize, input: usize, offset: usize, rows: i32, rowSize: usize): void {
  const isLearning = cellSize === FLOAT;
  for (let row = 0; row < rows; row++, offset += rowSize) {
    const x = v128.load32_splat(input + <usize>row * FLOAT);
    const matrix = weights + offset;
    const sums = gradients + offset;
    let sum = f32x4.splat(0);
    for (let column: usize = 0; column < rowSize; column += LANES)
      sum = plusProduct(sum, v128.load(gradient + column), v128.load(matrix + column));
    for (let column: usize = 0; isLearning && column < rowSize; column += LANES)
      v128.store(sums + column, plusProduct(v128.load(sums + column), x, v128.load(gradient + column)));
    const first = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
    store<f32>(inputOut + <usize>row * FLOAT, first + f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3));
  }
}

function copy(to: usize, from: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += LANES) v128.store(to + at, v128.load(from + at));
}

/** Sets the first `steps` vectors of `inputs` to the sums of their embeddings, times `unit`. */
export function embed(steps: i32, unit: f32): void {
  for (let step: usize = 0, first = 0; step < <usize>steps; step++) {
    const end = load<i32>(ends + step * FLOAT);
    for (let column = 0; column < width; column += 4) {
      let sum = f32x4.splat(0);
      for (let at = first; at < end; at++) {
        const cell = embeddings + <usize>(load<i32>(picked + <usize>at * FLOAT) * width + column) * cellSize;
        const bytes = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(v128.load32_zero(cell)));
        sum = f32x4.add(sum, cellSize === FLOAT ? v128.load(cell) : f32x4.convert_i32x4_s(bytes));
      }
      v128.store(inputs + (step * width + column) * FLOAT, times(sum, f32x4.splat(unit)));
    }
    first = end;
  }
}

/** Short loops of their own let V8 keep the constants in registers. */
function activate(gate: usize): void {
  const fresh = gate + 3 * stateSize;
  const end = gate + gatesSize;
  for (let at = gate; at < fresh; at += LANES) v128.store(at, sigmoid(v128.load(at)));
  for (let at = fresh; at < end; at += LANES) v128.store(at, tanh(v128.load(at)));
}

function runDirection(direction: i32, steps: i32): void {
  const inputSize = <usize>width * FLOAT;
  const maximums = pooled + <usize>direction * 2 * stateSize;
  const means = maximums + stateSize;
  const where = strongest + <usize>direction * stateSize;
  const share = f32x4.splat(1 / <f32>steps);
  memory.fill(states, 0, stateSize);
  memory.fill(maximums, 0, 2 * stateSize);
  for (let step = 0; step < steps; step++) {
    const slot = <usize>(direction * mostSteps + step);
    const input = joined + slot * joinedSize;
    const gate = gates + slot * gatesSize;
    const cell = cells + slot * stateSize;
    copy(input, inputs + <usize>(direction ? steps - 1 - step : step) * inputSize, inputSize);
    copy(input + inputSize, states, stateSize);
    store<f32>(input + inputSize + stateSize, 1);
    multiply(gate, input, weights + <usize>direction * directionSize, width + units + 1, gatesSize);
    activate(gate);
    for (let at: usize = 0; at < stateSize; at += LANES) {
      const admit = v128.load(gate + at);
      const keep = v128.load(gate + stateSize + at);
      const show = v128.load(gate + 2 * stateSize + at);
      const fresh = v128.load(gate + 3 * stateSize + at);
      const before = step > 0 ? v128.load(cell - stateSize + at) : f32x4.splat(0);
      const now = plusProduct(times(keep, before), admit, fresh);
      const state = times(show, tanh(now));
      v128.store(cell + at, now);
      v128.store(states + at, state);
      const isLargest = step > 0 ? f32x4.gt(state, v128.load(maximums + at)) : i32x4.splat(-1);
      v128.store(maximums + at, v128.bitselect(state, v128.load(maximums + at), isLargest));
      v128.store(where + at, v128.bitselect(i32x4.splat(step), v128.load(where + at), isLargest));
      v128.store(means + at, plusProduct(v128.load(means + at), share, state));
    }
  }
}

/** From the first `steps` vectors of `inputs` to `logits`. */
export function forward(steps: i32): void {
  runDirection(0, steps);
  runDirection(1, steps);
  for (let at: usize = 0; at < gatesSize; at += LANES)
    v128.store(pooled + at, times(v128.load(pooled + at), v128.load(kept + at)));
  store<f32>(pooled + gatesSize, 1);
  const hiddenSize = <usize>hiddenUnits * FLOAT;
  multiply(hidden, pooled, weights + hiddenAt, 4 * units + 1, hiddenSize);
  for (let at: usize = 0; at < hiddenSize; at += LANES)
    v128.store(hidden + at, f32x4.pmax(v128.load(hidden + at), f32x4.splat(0)));
  store<f32>(hidden + hiddenSize, 1);
  let sums = f32x4.splat(0);
  for (let unit: usize = 0; unit <= <usize>hiddenUnits; unit++)
    sums = plusProduct(sums, v128.load32_splat(hidden + unit * FLOAT), v128.load(weights + outputAt + unit * LANES));
  v128.store(logits, f32x4.replace_lane(sums, 3, 0));
}

function backDirection(direction: i32, steps: i32): void {
  const inputSize = <usize>width * FLOAT;
  const maximums = pooledGradient + <usize>direction * 2 * stateSize;
  const where = strongest + <usize>direction * stateSize;
  const share = f32x4.splat(1 / <f32>steps);
  memory.fill(joinedGradient + inputSize, 0, stateSize);
  memory.fill(cellGradient, 0, stateSize);
  for (let step = steps - 1; step >= 0; step--) {
    const slot = <usize>(direction * mostSteps + step);
    const gate = gates + slot * gatesSize;
    const cell = cells + slot * stateSize;
    for (let at: usize = 0; at < stateSize; at += LANES) {
      const admit = v128.load(gate + at);
      const keep = v128.load(gate + stateSize + at);
      const show = v128.load(gate + 2 * stateSize + at);
      const fresh = v128.load(gate + 3 * stateSize + at);
      const before = step > 0 ? v128.load(cell - stateSize + at) : f32x4.splat(0);
      const squashed = tanh(v128.load(cell + at));
      const ofMaximum = v128.and(v128.load(maximums + at), i32x4.eq(v128.load(where + at), i32x4.splat(step)));
      const ofLater = f32x4.add(ofMaximum, v128.load(joinedGradient + inputSize + at));
      const state = plusProduct(ofLater, share, v128.load(maximums + stateSize + at));
      const now = plusProduct(v128.load(cellGradient + at), times(state, show), oneMinus(times(squashed, squashed)));
      v128.store(gatesGradient + at, times(times(now, fresh), times(admit, oneMinus(admit))));
      v128.store(gatesGradient + stateSize + at, times(times(now, before), times(keep, oneMinus(keep))));
      v128.store(gatesGradient + 2 * stateSize + at, times(times(state, squashed), times(show, oneMinus(show))));
      v128.store(gatesGradient + 3 * stateSize + at, times(times(now, admit), oneMinus(times(fresh, fresh))));
      v128.store(cellGradient + at, times(now, keep));
    }
    const input = joined + slot * joinedSize;
    multiplyBack(joinedGradient, gatesGradient, input, <usize>direction * directionSize, width + units + 1, gatesSize);
    const sum = inputGradients + <usize>(direction ? steps - 1 - step : step) * inputSize;
    for (let at: usize = 0; at < inputSize; at += LANES)
      v128.store(sum + at, f32x4.add(v128.load(sum + at), v128.load(joinedGradient + at)));
  }
}

/** After `forward`, with the loss's gradient written over `logits`: sets `inputGradients` and adds to `gradients`. */
export function backward(steps: i32): void {
  const hiddenSize = <usize>hiddenUnits * FLOAT;
  multiplyBack(hiddenGradient, logits, hidden, outputAt, hiddenUnits + 1, LANES);
  for (let at: usize = 0; at < hiddenSize; at += LANES) {
    const isOn = f32x4.gt(v128.load(hidden + at), f32x4.splat(0));
    v128.store(hiddenGradient + at, v128.and(v128.load(hiddenGradient + at), isOn));
  }
  multiplyBack(pooledGradient, hiddenGradient, pooled, hiddenAt, 4 * units + 1, hiddenSize);
  for (let at: usize = 0; at < gatesSize; at += LANES)
    v128.store(pooledGradient + at, times(v128.load(pooledGradient + at), v128.load(kept + at)));
  memory.fill(inputGradients, 0, <usize>(steps * width) * FLOAT);
  backDirection(0, steps);
  backDirection(1, steps);
}

/** One step of Adam (Kingma and Ba, 2015) on the summed gradients, which it clears. `rate` includes the bias correction. */
export function descend(rate: f32, firstDecay: f32, secondDecay: f32): void {
  const size = <usize>weightCount * FLOAT;
  for (let at: usize = 0; at < size; at += LANES) {
    const gradient = v128.load(gradients + at);
    const square = times(gradient, gradient);
    const first = plusProduct(gradient, f32x4.splat(firstDecay), f32x4.sub(v128.load(moments + at), gradient));
    const second = plusProduct(square, f32x4.splat(secondDecay), f32x4.sub(v128.load(moments + size + at), square));
    const step = f32x4.div(first, f32x4.add(f32x4.sqrt(second), f32x4.splat(1e-6)));
    v128.store(moments + at, first);
    v128.store(moments + size + at, second);
    v128.store(weights + at, plusProduct(v128.load(weights + at), f32x4.splat(-rate), step));
    v128.store(gradients + at, f32x4.splat(0));
  }
}
