import type { ChannelReport, Report } from "../../src/evaluation/report.ts";
import { CHANNELS, type Example } from "../../src/message.ts";
import { readOwnEmails } from "../shipped/email-data.ts";
import { readOwnSms } from "../shipped/sms-data.ts";

/** Our own corpus, which `adapted` holds in place so that new examples do not undo what the model knew. */
export async function rememberedFor(examples: readonly Example[]): Promise<Example[]> {
  return [
    ...(examples.some(({ email }) => !email) ? await readOwnSms() : []),
    ...(examples.some(({ email }) => email) ? await readOwnEmails() : []),
  ];
}

function withoutQuotes({ data, evaluation, ...rest }: ChannelReport): ChannelReport {
  return {
    ...rest,
    data: { ...data, conflicts: { ...data.conflicts, quoted: [] } },
    evaluation: { ...evaluation, mistakes: { ...evaluation.mistakes, quoted: [] } },
  };
}

/** A part that adapting left alone keeps its figures, which thresholds are chosen from. Its quotes stay behind. */
export function withKeptFigures(report: Report, base: Report): Report {
  const kept = CHANNELS.filter((channel) => base.channels[channel] && !report.channels[channel]);
  const channels = { ...report.channels };
  for (const channel of kept) channels[channel] = withoutQuotes(base.channels[channel]!);
  return {
    ...report,
    channels,
    methods: [...report.methods, ...base.methods.filter(({ channel }) => kept.includes(channel))],
  };
}
