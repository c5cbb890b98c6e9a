import scoring from "../../../data/scoring.json" with { type: "json" };
import type { Example } from "../../message.ts";
import type { StoredVocabulary } from "../../model/file/vocabulary.ts";
import type { Shape } from "../../model/lstm/network.ts";
import { storedConstants } from "../../model/scamcheck/constants.ts";
import { layoutOf } from "../../model/scamcheck/features.ts";
import { storeParameters, type Parameters, type Sequencer } from "../../model/scamcheck/parameters.ts";
import { assess } from "../../model/scamcheck/scorer.ts";
import { groupOf } from "../../model/scamcheck/view.ts";
import { seededRandom } from "../../random.ts";
import { read } from "../../read/reading.ts";
import { Buffers } from "../../tables/buffers.ts";
import type { Arrays } from "../../tables/stored.ts";
import type { Fitted, Trainer, TrainingContext } from "../common/trainer.ts";
import { prepareReading } from "../common/vocabulary.ts";
import { fitLstm } from "../lstm/fit.ts";
import { emailTwins } from "./email-twins.ts";
import { fitFamilies } from "./families.ts";
import { fitNetwork } from "./fit-network.ts";
import { assignFolds, FOLDS } from "./folds.ts";
import { featureRows } from "./rows.ts";
import { secondStageSamples } from "./samples.ts";
import { fitWording } from "./wording.ts";

export interface ScamcheckContext extends TrainingContext {
  /** Groups of wording features, or prefixes of signal names, to leave out. For ablation. */
  without?: readonly string[];
  /** Names groups that are held out whole, so that their scores show how the model fares on unfamiliar traffic. */
  heldOutWith?(example: Example): string | undefined;
  /** For a model that will meet mail unlike its data. On mail like its data, the twins cost accuracy. */
  withEmailTwins?: boolean;
  /** Default: the words of the examples. */
  vocabulary?: StoredVocabulary;
  /** How many times the usual size the tables of weights are. Default: 1. */
  scale?: number;
  /** Adds a sequence model. */
  sequence?: Pick<Sequencer, "weight" | "bound"> & { shape: Shape };
  /** Examples of the other channel, from which only the wording is learnt. */
  wordingOnly?: readonly Example[];
  onProgress?(step: string): void;
}

/** An example's score from weights that were fitted without its fold. */
export interface HeldOut {
  example: Example;
  isScam: boolean;
  score: number;
  /** As `groupOf` gives it. */
  group: number;
}

export interface ScamcheckFit {
  parameters: Parameters;
  knowledge: Arrays;
  /** Leaves out the examples that could not be judged. */
  heldOut(): HeldOut[];
}

/** Wording weights first, then a small network over their out-of-fold scores and the signals. */
export function fitScamcheck(examples: readonly Example[], context: ScamcheckContext): ScamcheckFit {
  const { seed, base, heldOutWith = () => undefined, sequence, onProgress } = context;
  const isText = !examples[0]?.email;
  // Runs of characters earn nothing on e-mail.
  const without = [...(context.without ?? []), ...(isText ? [] : ["characters"])];
  const random = seededRandom(seed);
  const prepared = prepareReading(examples, base, context.vocabulary);
  const layout = layoutOf(context.scale ?? 1);
  const fixed = {
    isText,
    layout,
    constants: storedConstants(isText ? scoring : { ...scoring, coreDiscount: scoring.mailCoreDiscount }),
    vocabulary: prepared.vocabulary,
  };
  const rows = featureRows(examples, prepared, layout, sequence?.shape.mostSteps);
  const extra = featureRows(context.wordingOnly ?? [], prepared, layout).wording;
  const folds = assignFolds(examples, heldOutWith, random);

  const fitWithout = (fold: number): Pick<Parameters, "wording" | "advert" | "sequencer"> => {
    onProgress?.(fold < FOLDS ? `fold ${fold + 1} of ${FOLDS}` : "all the folds");
    const isUsed = (_: unknown, index: number): boolean => folds[index] !== fold;
    const options = { layout, without, random, withAdvert: isText || fold === FOLDS };
    // With a generator of its own, the rest of the model is the same with and without it.
    const lstm = sequence && fitLstm(rows.sequences.filter(isUsed), sequence.shape, seededRandom(seed + fold));
    return {
      ...fitWording([...rows.wording.filter(isUsed), ...extra], options),
      sequencer: lstm && {
        lstm: () => lstm,
        weight: sequence.weight,
        bound: sequence.bound,
        from: -Infinity,
        to: Infinity,
      },
    };
  };
  const stages = Array.from({ length: FOLDS + 1 }, (_, fold) => ({ ...fixed, ...fitWithout(fold) }));

  onProgress?.("second stage");
  const heldOutStages = folds.map((fold) => stages[fold]!);
  const samples = secondStageSamples(examples, heldOutStages, { ...prepared, without, random });
  const network = fitNetwork(context.withEmailTwins ? [...samples, ...emailTwins(samples, random)] : samples, random);
  const families = fitFamilies(rows.topics, layout, random);
  const complete = stages.map((stage): Parameters => ({ ...stage, network, families }));

  const buffers = new Buffers();
  const heldOut = (): HeldOut[] =>
    examples.flatMap((example, index) => {
      const reading = read(example, prepared.reader, buffers.reuse());
      const { score, abstains } = assess(reading, complete[folds[index]!]!, prepared.lookups);
      return abstains ? [] : { example, isScam: example.label === "scam", score, group: groupOf(reading, stages[0]!) };
    });
  return { parameters: complete[FOLDS]!, knowledge: prepared.knowledge, heldOut };
}

export const toFitted = ({ parameters, knowledge }: Omit<ScamcheckFit, "heldOut">): Fitted => ({
  ...storeParameters(parameters),
  knowledge,
});

export const trainScamcheck: Trainer = (examples, context) => toFitted(fitScamcheck(examples, context));
