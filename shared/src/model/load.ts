import { ScamcheckError } from "../errors.ts";
import { CHANNELS } from "../message.ts";
import { openKnowledge, type Knowledge } from "../read/links/knowledge.ts";
import { corruptModel } from "../tables/stored.ts";
import { forestScorer } from "./baselines/forest.ts";
import { linearScorer } from "./baselines/linear.ts";
import { decodeContents } from "./file/format.ts";
import type { Model, Scorer, ScorerFactory, Weights } from "./file/types.ts";
import { lstmScorer } from "./lstm/scorer.ts";
import { scamcheckScorer } from "./scamcheck/scorer.ts";

const SCORERS = new Map<string, ScorerFactory>([
  ["scamcheck", scamcheckScorer],
  ["lstm", lstmScorer],
  ["linear", linearScorer],
  ["forest", forestScorer],
]);

export function createScorer(weights: Weights, knowledge: Knowledge = openKnowledge({})): Scorer {
  const factory = SCORERS.get(weights.scorer);
  if (!factory) {
    throw new ScamcheckError("model-version", `The model needs the "${weights.scorer}" scorer; upgrade Scamcheck.`);
  }
  return factory(weights, knowledge);
}

const UNUSABLE = new Set(["not-found", "model-corrupt", "model-version"]);

/** Whether a stored model is missing, damaged or too new, as opposed to out of reach for now. */
export function isUnusableModel(error: unknown): boolean {
  return error instanceof ScamcheckError && UNUSABLE.has(error.code);
}

/** As `decodeModel`, for a caller that may have the file's very word lists and domains open already. */
export function decodeModelWith(bytes: Uint8Array | ArrayBuffer, opened: Knowledge | undefined): Model {
  const contents = decodeContents(bytes);
  const lookups = opened ?? openKnowledge(contents.knowledge);
  const scorers: Model["scorers"] = {};
  for (const channel of CHANNELS) {
    const part = contents.parts[channel];
    if (part) scorers[channel] = createScorer(part, lookups);
  }
  if (!scorers.sms && !scorers.email) throw corruptModel("it holds no weights");
  return { ...contents, lookups, scorers };
}

/** Opens a model file. Throws `model-corrupt` or `model-version`. */
export const decodeModel = (bytes: Uint8Array | ArrayBuffer): Model => decodeModelWith(bytes, undefined);
