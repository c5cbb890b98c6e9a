import { ScamcheckError } from "../../errors.ts";
import type { Example } from "../../message.ts";
import { assessWith, judgingChannel } from "../../model/classify.ts";
import { openParameters, storeParameters } from "../../model/scamcheck/parameters.ts";
import { scoreAt } from "../../probability.ts";
import { seededRandom } from "../../random.ts";
import { read } from "../../read/reading.ts";
import { Buffers } from "../../tables/buffers.ts";
import type { Trainer } from "../common/trainer.ts";
import { wordingRow } from "./rows.ts";
import { fitSvm, type Target } from "./svm.ts";

const COST = 3;
/** New examples are moved this far past the threshold that matters to them, in log-odds. */
const CLEARANCE = 1.5;
/** A remembered example may drift this far the wrong way at no cost. */
const DRIFT = 0.1;

/**
 * Learns the smallest correction to the wording weights that puts the new examples on their side of the thresholds.
 * Examples that are right already change nothing, and `context.remembered` are held where the base model has them.
 */
export const trainAdapted: Trainer = (examples, { seed, base, remembered = [] }) => {
  const channel = base && examples[0] && judgingChannel(base, examples[0]);
  const part = channel && base.parts[channel];
  if (!part || part.scorer !== "scamcheck") {
    throw new ScamcheckError("base-unsuitable", "The adapted method needs a scamcheck or Bayes model to start from.");
  }
  const parameters = openParameters(part);
  const scorer = base.scorers[channel]!;

  const marginFor = (example: Example): number => {
    const { score } = assessWith(scorer, example);
    return example.label === "scam"
      ? scoreAt(part.thresholds.scam, part.calibration) + CLEARANCE - score
      : score - scoreAt(part.thresholds.suspicious, part.calibration) + CLEARANCE;
  };
  const buffers = new Buffers();
  const toTarget = (example: Example, margin: number): Target => ({
    row: wordingRow(read(example, scorer.reader, buffers.reuse()), scorer.reader.lexicon, parameters.layout),
    positive: example.label === "scam",
    cost: COST * (example.weight ?? 1),
    margin,
  });
  const targets = [
    ...examples.map((example) => toTarget(example, marginFor(example))),
    ...remembered.map((example) => toTarget(example, -DRIFT)),
  ];
  const freedom = new Float32Array(parameters.layout.buckets).fill(0.5);
  const { weights } = fitSvm(targets, { freedom, biasFreedom: 0, random: seededRandom(seed) });

  const earlier = parameters.correction;
  earlier?.weights.forEach((weight, bucket) => (weights[bucket]! += weight * earlier.unit));
  return {
    ...storeParameters({ ...parameters, correction: { weights, unit: 1, bias: 0 } }),
    knowledge: base.knowledge,
  };
};
