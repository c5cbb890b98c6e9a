/** `text`, `email` and `message` (either) say what a channel takes reports of; `loss` is for people who were cheated. */
export const CHANNEL_PURPOSES = ["text", "email", "message", "loss"] as const;
export const CHANNEL_METHODS = ["forward", "web", "call", "email", "app", "contact"] as const;

export interface ReportingChannel {
  /** A two-letter code, or "*" for everywhere. */
  country: string;
  purpose: (typeof CHANNEL_PURPOSES)[number];
  method: (typeof CHANNEL_METHODS)[number];
  /** A number, an address without its scheme, or a name. */
  contact: string;
  /** Who runs it. Shown as written, in every language. */
  name?: string;
  /** A remark that each language words for itself. */
  note?: "over-60" | "reaches-bank" | "scotland";
}

/** When the table was last compared with each body's public pages. */
export const CHANNELS_DATED = "2026-12";

export const REPORTING_CHANNELS: readonly ReportingChannel[] = [
  { country: "AU", purpose: "message", method: "web", contact: "scamwatch.gov.au" },
  { country: "AU", purpose: "loss", method: "call", contact: "1800 595 160", name: "IDCARE" },
  { country: "AU", purpose: "loss", method: "contact", contact: "ReportCyber" },

  { country: "CA", purpose: "text", method: "forward", contact: "7726" },
  { country: "CA", purpose: "loss", method: "call", contact: "1-888-495-8501", name: "Anti-Fraud Centre" },

  { country: "GB", purpose: "text", method: "forward", contact: "7726" },
  { country: "GB", purpose: "email", method: "email", contact: "report@phishing.gov.uk" },
  { country: "GB", purpose: "loss", method: "call", contact: "159", note: "reaches-bank" },
  { country: "GB", purpose: "loss", method: "web", contact: "reportfraud.police.uk" },
  { country: "GB", purpose: "loss", method: "call", contact: "0300 123 2040", name: "Report Fraud" },
  { country: "GB", purpose: "loss", method: "call", contact: "101", note: "scotland" },

  { country: "IN", purpose: "message", method: "web", contact: "sancharsaathi.gov.in/sfc", name: "Chakshu" },
  { country: "IN", purpose: "loss", method: "call", contact: "1930" },
  { country: "IN", purpose: "loss", method: "web", contact: "cybercrime.gov.in" },

  { country: "NZ", purpose: "text", method: "forward", contact: "7726" },
  { country: "NZ", purpose: "loss", method: "contact", contact: "Netsafe" },

  { country: "SG", purpose: "message", method: "app", contact: "ScamShield" },
  { country: "SG", purpose: "loss", method: "call", contact: "1799" },

  { country: "US", purpose: "text", method: "forward", contact: "7726" },
  { country: "US", purpose: "message", method: "web", contact: "ReportFraud.ftc.gov" },
  { country: "US", purpose: "loss", method: "web", contact: "ic3.gov" },
  { country: "US", purpose: "loss", method: "call", contact: "833-372-8311", note: "over-60" },
];

/** The countries that have a channel of their own. */
export function countriesWithChannels(extra: readonly ReportingChannel[]): string[] {
  const countries = [...REPORTING_CHANNELS, ...extra].map(({ country }) => country);
  return [...new Set(countries)].filter((country) => country !== "*");
}
