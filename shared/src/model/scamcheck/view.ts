import type { Knowledge } from "../../read/links/knowledge.ts";
import type { Reading } from "../../read/reading.ts";
import type { Finding } from "../../signals/common/finding.ts";
import { findAll, type Findings } from "../../signals/findings.ts";
import { predict, scamLogOdds } from "../lstm/network.ts";
import { stepsOf, type Steps } from "../lstm/steps.ts";
import { wordingFeatures, type WordingFeatures } from "./features.ts";
import { activate, logOdds } from "./network.ts";
import type { Parameters } from "./parameters.ts";
import { scoreOf, tokenScores, wordingFinding } from "./wording.ts";

/** What the second stage sees of a whole message or of its core. */
export interface Observed {
  reading: Reading;
  features: WordingFeatures;
  /** The wording score of each token. */
  scores: Float64Array;
  /** Its likeness to marketing. Only texts are scored for it in advance. */
  advertScore: number | undefined;
  wording: Finding;
  findings: Findings;
}

export interface View extends Observed {
  sums: number[];
  /** How far the sequence model moved the score, and what it read if it ran. */
  shift: number;
  steps: Steps | undefined;
  /** The score that it would have without that model. */
  unshifted: number;
  score: number;
}

export type FirstStage = Pick<Parameters, "isText" | "constants" | "layout" | "wording" | "advert">;

export function observe(reading: Reading, parameters: FirstStage, knowledge: Knowledge): Observed {
  const { isText, layout, advert } = parameters;
  const features = wordingFeatures(reading, knowledge.lexicon, layout);
  const scores = tokenScores(reading.tokens, features, parameters.wording);
  const advertScore = isText ? scoreOf(features, advert) : undefined;
  const wording = wordingFinding(reading.tokens, scores, features, advertScore, parameters);
  return { reading, features, scores, advertScore, wording, findings: findAll(reading, knowledge, isText) };
}

/** Messages whose false alarms are budgeted together: texts of one language, whole e-mails (0) or pasted bodies (1). */
export const groupOf = ({ language, message }: Reading, { isText }: FirstStage): number =>
  isText ? language : Number(!message.email?.from);

/** Scores a reading, less `discount`. Below `toBeat` its exact score is of no interest. */
export function viewOf(
  reading: Reading,
  parameters: Parameters,
  knowledge: Knowledge,
  discount: number = 0,
  toBeat: number = -Infinity,
): View {
  const { network, sequencer, scales } = parameters;
  const { features, scores, advertScore, wording, findings } = observe(reading, parameters, knowledge);
  const sums = activate(network, [wording, ...findings.all]);
  const group = groupOf(reading, parameters);
  const slope = scales?.[2 * group] ?? 1;
  const unshifted = slope * logOdds(network, sums) + (scales?.[2 * group + 1] ?? 0) - discount;
  let shift = 0;
  let steps: Steps | undefined;
  if (sequencer) {
    const { weight, from, to } = sequencer;
    const bound = slope * sequencer.bound;
    if (unshifted + bound < Math.max(from, toBeat)) shift = -bound;
    else if (unshifted - bound > to) shift = bound;
    else {
      const lstm = sequencer.lstm();
      steps = stepsOf(reading, findings.link, knowledge.lexicon, lstm.shape.mostSteps);
      shift = Math.max(-bound, Math.min(bound, slope * weight * scamLogOdds(predict(lstm, steps))));
    }
  }
  const score = unshifted + shift;
  return { reading, features, scores, advertScore, wording, findings, sums, shift, steps, unshifted, score };
}
