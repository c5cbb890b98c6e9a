import { FAMILIES, type Family } from "../../result.ts";
import { corruptModel, storedArray, storedNumber, toBytes, type NumberArray } from "../../tables/stored.ts";
import type { Weights } from "../file/types.ts";
import { storedVocabulary, storeVocabulary, type StoredVocabulary } from "../file/vocabulary.ts";
import { lstmOpener, storeLstm, type Lstm } from "../lstm/network.ts";
import { storedConstants, type Constants } from "./constants.ts";
import { layoutOf, SMALLEST_LAYOUT, type Layout } from "./features.ts";
import { networkOf, type Network } from "./network.ts";
import type { Head, WordingHeads } from "./wording.ts";

/** The classes of the family head; the last is any other kind of message. */
export const FAMILY_CLASSES: readonly (Family | null)[] = [...FAMILIES, null];

/** The sequence model, and how its opinion joins the score. */
export interface Sequencer {
  lstm(): Lstm;
  /** What its log-odds are multiplied by, and the most that it then moves a score either way. */
  weight: number;
  bound: number;
  /** It runs only where it could bring a score between these, which enclose the thresholds. */
  from: number;
  to: number;
}

/** All that the `scamcheck` method learns for one channel. */
export interface Parameters extends WordingHeads {
  /** False for a part that was trained on e-mail. */
  isText: boolean;
  constants: Constants;
  layout: Layout;
  vocabulary: StoredVocabulary;
  network: Network;
  /** One row of `FAMILY_CLASSES` weights for each bucket, then a row of biases. */
  families: Head;
  sequencer?: Sequencer;
  /** For each group of `groupOf` a slope and an intercept, which bring its scores to the one pair of thresholds. */
  scales?: Float32Array;
  /** A correction to the log-odds, learnt by `adapted`. */
  correction?: Head;
}

const HEADS = ["wording", "advert", "families", "correction"] as const;

export function storeParameters(parameters: Parameters): Weights {
  const { isText, constants, vocabulary, network, sequencer, scales } = parameters;
  const parts = [storeVocabulary(vocabulary), ...(sequencer ? [storeLstm(sequencer.lstm())] : [])];
  const arrays: Record<string, NumberArray> = { network: network.weights, outputs: network.outputs };
  const settings: Record<string, string | number | boolean> = {
    ...constants,
    isText,
    signals: network.names.join(" "),
  };
  for (const part of parts) {
    Object.assign(arrays, part.arrays);
    Object.assign(settings, part.settings);
  }
  if (sequencer) arrays.lstmShare = Float32Array.of(sequencer.weight, sequencer.bound, sequencer.from, sequencer.to);
  if (scales) arrays.scales = scales;
  for (const name of HEADS) {
    const head = parameters[name];
    if (!head) continue;
    const { bytes, unit } =
      head.weights instanceof Int8Array ? { bytes: head.weights, unit: 1 } : toBytes(head.weights);
    arrays[name] = bytes;
    settings[`${name}Unit`] = unit * head.unit;
    settings[`${name}Bias`] = head.bias;
  }
  return { scorer: "scamcheck", settings, arrays };
}

function openNetwork({ arrays, settings }: Weights): Network {
  const names = String(settings.signals).split(" ");
  const outputs = storedArray(arrays, "outputs", Float32Array);
  const weights = storedArray(arrays, "network", Float32Array, (names.length + 1) * (outputs.length + 1));
  if (!weights.every(Number.isFinite) || !outputs.every(Number.isFinite))
    throw corruptModel("a weight is not a number");
  return networkOf(names, weights, outputs);
}

function openSequencer(stored: Weights): Sequencer {
  const [weight = 0, bound = 0, from = 0, to = 0] = storedArray(stored.arrays, "lstmShare", Float32Array, 4);
  return { lstm: lstmOpener(stored), weight, bound, from, to };
}

export function openParameters(stored: Weights): Parameters {
  const { arrays, settings } = stored;
  const scale = storedArray(arrays, "wording", Int8Array).length / SMALLEST_LAYOUT;
  if (!Number.isInteger(Math.log2(scale))) throw corruptModel('its "wording" table has the wrong size');
  const layout = layoutOf(scale);
  const head = (name: (typeof HEADS)[number], length: number): Head => ({
    weights: storedArray(arrays, name, Int8Array, length),
    unit: storedNumber(settings, `${name}Unit`),
    bias: storedNumber(settings, `${name}Bias`),
  });
  return {
    isText: settings.isText === true,
    constants: storedConstants(settings),
    layout,
    vocabulary: storedVocabulary(stored),
    wording: head("wording", layout.buckets),
    network: openNetwork(stored),
    advert: head("advert", layout.advertBuckets),
    families: head("families", (layout.familyBuckets + 1) * FAMILY_CLASSES.length),
    sequencer: arrays.lstmShare && openSequencer(stored),
    scales: arrays.scales && storedArray(arrays, "scales", Float32Array),
    correction: arrays.correction && head("correction", layout.buckets),
  };
}
