import type { EmailDetails } from "./email/details.ts";

export const CHANNELS = ["sms", "email"] as const;
export type Channel = (typeof CHANNELS)[number];

/** What every entry point reduces its input to. */
export interface Message {
  /** For an e-mail: the subject, a line break, then the visible body. */
  text: string;
  sender?: string;
  email?: EmailDetails;
}

export function channelOf(message: Message): Channel {
  return message.email ? "email" : "sms";
}

export const LABELS = ["scam", "advert", "genuine"] as const;
export type Label = (typeof LABELS)[number];

/** A labelled message. `scam` is the class to catch; `advert` and `genuine` are both negatives. */
export interface Example extends Message {
  label: Label;
  /** The file or collection it came from. */
  source: string;
  /** A scam's family, or the sort of genuine message or advert. */
  kind?: string;
  /** Relative weight in fitting; 1 when absent. */
  weight?: number;
}
