import { storeVocabulary } from "../../model/file/vocabulary.ts";
import { storeLstm, type Shape } from "../../model/lstm/network.ts";
import { stepsAlone } from "../../model/lstm/scorer.ts";
import { seededRandom } from "../../random.ts";
import { read } from "../../read/reading.ts";
import { Buffers } from "../../tables/buffers.ts";
import { prepareReading } from "../common/vocabulary.ts";
import type { Trainer } from "../common/trainer.ts";
import { fitLstm, toSequence } from "./fit.ts";

const SHAPE: Shape = { rows: 2 ** 14, width: 24, units: 16, hiddenUnits: 32, mostSteps: 96 };
const MAIL_STEPS = 192;

/** The sequence model alone. */
export const trainLstm: Trainer = (examples, { seed, base }) => {
  const { knowledge, lookups, vocabulary, reader } = prepareReading(examples, base);
  const shape = examples[0]?.email ? { ...SHAPE, mostSteps: MAIL_STEPS } : SHAPE;
  const buffers = new Buffers();
  const sequences = examples.map((example) =>
    toSequence(stepsAlone(read(example, reader, buffers.reuse()), lookups, shape), example.label),
  );
  const words = storeVocabulary(vocabulary);
  const { settings, arrays } = storeLstm(fitLstm(sequences, shape, seededRandom(seed)));
  return {
    scorer: "lstm",
    settings: { ...words.settings, ...settings },
    arrays: { ...words.arrays, ...arrays },
    knowledge,
  };
};
