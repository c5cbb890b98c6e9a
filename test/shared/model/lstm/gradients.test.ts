import { expect, test } from "vitest";
import { Buffers } from "../../../../shared/src/tables/buffers.ts";
import { lstmOpener, predict, storeLstm, tokenEffects } from "../../../../shared/src/model/lstm/network.ts";
import { seededRandom } from "../../../../shared/src/random.ts";
import { fitLstm, initialLstm, toSequence } from "../../../../shared/src/training/lstm/fit.ts";

const SHAPE = { rows: 64, width: 8, units: 8, hiddenUnits: 32, mostSteps: 12 };
const STEP = 0.004;
const stepsOf = (hashes) => ({
  count: hashes.length,
  hashes: Int32Array.from(hashes),
  ends: Int32Array.from(hashes, (_, at) => at + 1),
  tokens: Int32Array.from(hashes.keys()),
});

/** The share of the cells whose slope agrees with a central difference. A maximum or a ReLU has kinks, so a few may not. */
function agreement(values, slopes, loss) {
  const agrees = slopes.map((slope, at) => {
    const kept = values[at];
    const [above, below] = [STEP, -STEP].map((step) => ((values[at] = kept + step), loss()));
    values[at] = kept;
    return Math.abs((above - below) / (2 * STEP) - slope) < 1e-4 + 0.02 * Math.abs(slope);
  });
  return agrees.filter(Boolean).length / slopes.length;
}

test.each([1, 2, 3])("the gradients of weights and inputs are the numerical ones (seed %i)", (seed) => {
  const random = seededRandom(seed);
  const lstm = initialLstm(SHAPE, random);
  const { kernels, inputs, logits, weights } = lstm;
  const steps = 2 + 2 * seed;
  weights.forEach((weight, at) => (weights[at] = 2 * weight));
  inputs.forEach((_, at) => (inputs[at] = 2 * random() - 1));
  lstm.kept[3] = 0;
  const loss = () => (kernels.forward(steps), logits[0] - 2 * logits[1] + logits[2] / 2);
  loss();
  logits.set([1, -2, 0.5]);
  kernels.backward(steps);
  const [ofWeights, ofInputs] = [[...lstm.gradients], [...lstm.inputGradients.subarray(0, steps * SHAPE.width)]];

  expect(ofWeights.filter((slope) => Math.abs(slope) > 0.001).length).toBeGreaterThan(weights.length / 3);
  expect(agreement(weights, ofWeights, loss)).toBeGreaterThan(0.97);
  expect(agreement(inputs, ofInputs, loss)).toBeGreaterThan(0.93);
});

test("it learns an order that no bag of words can, the same for the same seed, and survives storing", () => {
  const random = seededRandom(1);
  const noise = () => Array.from({ length: 1 + Math.floor(random() * 3) }, () => 10 + Math.floor(random() * 9));
  const sequences = Array.from({ length: 1500 }, (_, at) =>
    toSequence(
      stepsOf([...noise(), ...(at % 2 ? [1, 1, 2, 2] : [2, 2, 1, 1]), ...noise()]),
      at % 2 ? "scam" : "genuine",
    ),
  );
  const stored = storeLstm(fitLstm(sequences, SHAPE, seededRandom(2)));
  expect(storeLstm(fitLstm(sequences, SHAPE, seededRandom(2)))).toEqual(stored);

  const lstm = lstmOpener(stored)();
  const scam = stepsOf([12, 1, 1, 2, 2, 15]);
  expect(predict(lstm, scam)[0]).toBeGreaterThan(0.8);
  expect(predict(lstm, stepsOf([12, 2, 2, 1, 1, 15]))[0]).toBeLessThan(0.2);
  const effects = tokenEffects(lstm, scam, 0, { count: 6, buffers: new Buffers() }).subarray(0, 6);
  expect([1, 2, 3, 4]).toContain(effects.indexOf(Math.max(...effects)));
});
