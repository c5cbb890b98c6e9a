import { LABELS } from "../../message.ts";
import type { Knowledge } from "../../read/links/knowledge.ts";
import type { Reading } from "../../read/reading.ts";
import { textLinkFinding } from "../../signals/common/links.ts";
import { tellingClause } from "../../signals/common/telling.ts";
import type { ScorerFactory } from "../file/types.ts";
import { openVocabulary, storedVocabulary } from "../file/vocabulary.ts";
import { lstmOpener, predict, scamLogOdds, tokenEffects, type Shape } from "./network.ts";
import { stepsOf, type Steps } from "./steps.ts";

export function stepsAlone(reading: Reading, knowledge: Knowledge, { mostSteps }: Shape): Steps {
  return stepsOf(reading, textLinkFinding(reading, knowledge), knowledge.lexicon, mostSteps);
}

/** The `lstm` method: the sequence model alone. */
export const lstmScorer: ScorerFactory = (weights, knowledge) => {
  const lstm = lstmOpener(weights)();
  return {
    reader: { lexicon: knowledge.lexicon, vocabulary: openVocabulary(storedVocabulary(weights)) },
    assess(reading) {
      const steps = stepsAlone(reading, knowledge, lstm.shape);
      const probabilities = predict(lstm, steps);
      return {
        score: scamLogOdds(probabilities),
        abstains: reading.unreadShare === 1,
        isAdvert: () => probabilities[1]! > probabilities[2]!,
        evidence(toward) {
          if (toward === "genuine") return [];
          const quote = tellingClause(reading, tokenEffects(lstm, steps, LABELS.indexOf(toward), reading.tokens));
          return quote ? [{ code: `${toward}-wording`, quote }] : [];
        },
      };
    },
  };
};
