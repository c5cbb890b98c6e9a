import type { Knowledge } from "../../read/links/knowledge.ts";
import type { Reading } from "../../read/reading.ts";
import type { Evidence } from "../../reasons.ts";
import { tellingClause } from "../../signals/common/telling.ts";
import type { Assessment, ScorerFactory } from "../file/types.ts";
import { openVocabulary } from "../file/vocabulary.ts";
import { coreOf } from "./core.ts";
import { explainClear, explainWarning, sequenceDecider, type Decider } from "./explain.ts";
import { familyOf } from "./family.ts";
import { openParameters, type Parameters } from "./parameters.ts";
import { assessWithoutWording, isBareLink } from "./unread.ts";
import { viewOf, type View } from "./view.ts";
import { scoreOf, tokenScores, total } from "./wording.ts";

/** No core is worth judging under a larger discount than this. */
const LARGEST_DISCOUNT = 20;

/** The view that scores higher: the whole message, or its core less the discount. */
function decidingView(whole: View, parameters: Parameters, knowledge: Knowledge): View {
  const { constants, sequencer } = parameters;
  if (constants.coreDiscount > LARGEST_DISCOUNT || whole.score > (sequencer?.to ?? Infinity)) return whole;
  const reading = coreOf(whole, constants, knowledge);
  const core = reading && viewOf(reading, parameters, knowledge, constants.coreDiscount, whole.score);
  if (core && reading.contacts.length === 0) core.score = Math.min(core.score, constants.doubtCeiling);
  return core && core.score > whole.score ? core : whole;
}

function assessWording(reading: Reading, parameters: Parameters, knowledge: Knowledge): Assessment {
  const { advert, correction } = parameters;
  const whole = viewOf(reading, parameters, knowledge);
  const view = decidingView(whole, parameters, knowledge);
  const corrections = correction && tokenScores(reading.tokens, whole.features, correction);
  const corrected = corrections ? total(reading.tokens, corrections, whole.features, correction) : 0;

  /** What tipped the score over the verdict's threshold, if the second stage alone left it below. */
  const deciderOver = (cut: number): Decider | undefined => {
    if (corrections && view.score < cut) return { scores: corrections, view: whole };
    return view.unshifted + corrected < cut ? sequenceDecider(view, parameters) : undefined;
  };
  const evidence = (toward: "scam" | "advert" | "genuine", cut: number): Evidence[] => {
    if (toward === "scam") return explainWarning(view, whole, parameters, deciderOver(cut));
    if (toward === "genuine") return explainClear(whole, parameters);
    const quote = tellingClause(reading, tokenScores(reading.tokens, whole.features, advert));
    return quote ? [{ code: "advert-wording", quote }] : [];
  };
  return {
    score: view.score + corrected,
    isAdvert: () => (whole.advertScore ?? scoreOf(whole.features, advert)) > 0,
    family: () => familyOf(view.reading, knowledge.lexicon, parameters),
    evidence,
  };
}

export function assess(reading: Reading, parameters: Parameters, knowledge: Knowledge): Assessment {
  const { unreadShare } = reading;
  if (unreadShare === 1 || isBareLink(reading)) return assessWithoutWording(reading, parameters, knowledge);
  const worded = assessWording(reading, parameters, knowledge);
  if (unreadShare < 0.5) return worded;
  // A harmless line that can be read does not excuse a deceiving link amid what cannot.
  const unworded = assessWithoutWording(reading, parameters, knowledge);
  return !unworded.abstains && unworded.score > worded.score ? unworded : worded;
}

export const scamcheckScorer: ScorerFactory = (weights, knowledge) => {
  const parameters = openParameters(weights);
  return {
    reader: { lexicon: knowledge.lexicon, vocabulary: openVocabulary(parameters.vocabulary) },
    assess: (reading) => assess(reading, parameters, knowledge),
  };
};
