import type { Channel } from "./message.ts";
import type { Reason } from "./reasons.ts";

export const VERDICTS = ["scam", "suspicious", "advert", "clear", "unknown"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const FAMILIES = [
  "parcel",
  "toll",
  "bank",
  "kyc",
  "account",
  "government",
  "prize",
  "job",
  "loan",
  "investment",
  "dating",
  "wrong-number",
  "family",
  "boss",
  "support",
  "arrest",
  "recovery",
] as const;
export type Family = (typeof FAMILIES)[number];

export interface ResultLink {
  /** As written in the message. Never fetched. */
  url: string;
  /** The host it really leads to. */
  domain: string;
}

export interface Result {
  verdict: Verdict;
  /** Calibrated probability of fraud. */
  probability: number;
  family: Family | null;
  /** Strongest first. */
  reasons: Reason[];
  links: ResultLink[];
  /** Id of the model that judged. */
  model: string;
  channel: Channel;
  /** True when only part of a long text was read. */
  truncated: boolean;
}

export function isWarning(verdict: Verdict): boolean {
  return verdict === "scam" || verdict === "suspicious";
}
