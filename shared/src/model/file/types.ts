import type { Channel } from "../../message.ts";
import type { Calibration } from "../../probability.ts";
import type { Knowledge } from "../../read/links/knowledge.ts";
import type { Reading } from "../../read/reading.ts";
import type { Reader } from "../../read/words.ts";
import type { Evidence } from "../../reasons.ts";
import type { Family } from "../../result.ts";
import type { Arrays, Settings } from "../../tables/stored.ts";

export const METHODS = [
  "centroid",
  "bernoulli",
  "multinomial",
  "logistic",
  "forest",
  "lstm",
  "scamcheck",
  "adapted",
] as const;
export type Method = (typeof METHODS)[number];

/** What fitting learns. Everything large is in `arrays`, which decode as views of the file. */
export interface Weights {
  /** Names the scorer that reads these weights. */
  scorer: string;
  settings: Settings;
  arrays: Arrays;
}

/** The lowest probability that earns each verdict; `suspicious` is never above `scam`. */
export interface Thresholds {
  suspicious: number;
  scam: number;
}

/** All that judges one channel. */
export interface Part extends Weights {
  method: Method;
  calibration: Calibration;
  thresholds: Thresholds;
}

/** The contents of a model file. A message whose channel has no part is judged by the other part. */
export interface ModelContents {
  parts: Partial<Record<Channel, Part>>;
  /** Word lists and what is known about domains, shared by the parts. Empty for the baseline methods. */
  knowledge: Arrays;
}

export interface Assessment {
  /** Higher is more like a scam; the method's default cut-off is 0. */
  score: number;
  /** The scorer has nothing to go on, such as an unsupported language. */
  abstains?: boolean;
  /** Called for messages below the thresholds. */
  isAdvert?(): boolean;
  /** Called for messages that earn a warning. */
  family?(): Family | null;
  /** What moved the score that way, strongest first. `cut` is the score from which the warning is given. */
  evidence(toward: "scam" | "advert" | "genuine", cut: number): Evidence[];
}

export interface Scorer {
  /** How it wants a message read. */
  reader: Reader;
  assess(reading: Reading): Assessment;
}

/** Builds a scorer over stored weights without copying them. Throws `model-corrupt` if they do not fit. */
export type ScorerFactory = (weights: Weights, knowledge: Knowledge) => Scorer;

export interface Model extends ModelContents {
  /** Sixteen hex digits, derived from the file's contents. */
  id: string;
  /** `knowledge`, opened. */
  lookups: Knowledge;
  scorers: Partial<Record<Channel, Scorer>>;
}
