import type { Channel } from "../message.ts";
import { fillWording } from "../reasons.ts";
import type { Family, Result } from "../result.ts";
import { CHANNELS_DATED, REPORTING_CHANNELS, type ReportingChannel } from "./channels.ts";
import { fillSlots, type Locale } from "./locale.ts";

/** One way to report. */
export interface ReportStep {
  /** A whole sentence. */
  text: string;
  /** The number or address within `text`. */
  contact: string | null;
  /** A tel:, mailto: or https: address for it. */
  href: string | null;
}

export interface Advice {
  language: string;
  country: string | null;
  headline: string;
  summary: string;
  /** The one thing to do now. */
  action: string;
  /** Set where one message cannot settle the matter, or was only partly read. */
  caveats: string[];
  /** The result's reasons, in this language and in the same order. */
  reasons: string[];
  family: { name: string; next: string } | null;
  safeCheck: string;
  alreadyActed: { intro: string; steps: { when: string; text: string }[]; warning: string };
  report: { message: ReportStep[]; loss: ReportStep[]; dated: string };
  /** The operator's own channels for all countries, with which the page changes country without asking again. */
  operatorChannels: readonly ReportingChannel[];
}

export interface Reader {
  language: string;
  locale: Locale;
  country: string | null;
  operatorChannels: readonly ReportingChannel[];
}

/** An honest message of these kinds reads the same as the scam. */
type Unsettled = Extract<Family, "wrong-number" | "family">;

function unsettledFamily({ family, reasons }: Result): Unsettled | null {
  if (family === "wrong-number" || family === "family") return family;
  return family === null && reasons.some(({ code }) => code === "new-number") ? "family" : null;
}

function actionFor(result: Result, locale: Locale): string {
  const unsettled = unsettledFamily(result);
  if (unsettled) return locale.unsettled[unsettled].action;
  const givesCode = result.verdict === "clear" && result.reasons.some(({ code }) => code === "gives-code");
  return givesCode ? locale.keepCode : locale.verdicts[result.verdict].action;
}

function hrefOf({ method, contact }: ReportingChannel): string | null {
  if (method === "web") return `https://${contact}`;
  if (method === "email") return `mailto:${contact}`;
  return method === "call" ? `tel:${contact.replace(/[^\d+]/g, "")}` : null;
}

function toStep(channel: ReportingChannel, { report }: Locale): ReportStep {
  const remark = channel.note ? report.notes[channel.note] : channel.name;
  const contact = remark ? `${channel.contact} (${remark})` : channel.contact;
  return {
    text: fillSlots(report.methods[channel.method], { contact }),
    contact: channel.contact,
    href: hrefOf(channel),
  };
}

function reportFor(channel: Channel, { locale, country, operatorChannels }: Reader): Advice["report"] {
  const local = [...operatorChannels, ...REPORTING_CHANNELS].filter((row) => [country, "*"].includes(row.country));
  const steps = (purposes: ReportingChannel["purpose"][], otherwise: string): ReportStep[] => {
    const found = local.filter(({ purpose }) => purposes.includes(purpose)).map((row) => toStep(row, locale));
    return found.length > 0 ? found : [{ text: otherwise, contact: null, href: null }];
  };
  return {
    // The pasted body of an e-mail is judged as a text, so a text gets the channels for both.
    message: steps(channel === "email" ? ["email", "message"] : ["text", "email", "message"], locale.report.anyMessage),
    loss: steps(["loss"], locale.report.anyLoss),
    dated: CHANNELS_DATED,
  };
}

/** Puts a result into words. The page and the API both answer with this. */
export function composeAdvice(result: Result, reader: Reader): Advice {
  const { language, locale, country, operatorChannels } = reader;
  const { headline, summary } = locale.verdicts[result.verdict];
  const unsettled = unsettledFamily(result);
  const family = result.family && locale.families[result.family];
  return {
    language,
    country,
    headline,
    summary,
    action: actionFor(result, locale),
    caveats: [
      ...(unsettled ? [locale.unsettled[unsettled].caveat] : []),
      ...(result.truncated ? [locale.partlyRead] : []),
    ],
    reasons: result.reasons.map((reason) => {
      const wording = locale.reasons[reason.code];
      return wording ? fillWording(wording, reason) : reason.message;
    }),
    family: family && { name: family.name, next: family.next },
    safeCheck: (family ?? (unsettled && locale.families[unsettled]))?.check ?? locale.safeCheck,
    alreadyActed: locale.alreadyActed,
    report: reportFor(result.channel, reader),
    operatorChannels,
  };
}
