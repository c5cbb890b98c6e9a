import { shortened } from "../../src/evaluation/quoting.ts";
import type { Evaluation, Group, Metrics, Rate, Report } from "../../src/evaluation/report.ts";
import { CHANNELS, type Channel, type Label } from "../../src/message.ts";
import { counted, percent, table } from "./terminal.ts";

const MOST_MISTAKES_EACH_WAY = 5;
const METRIC_HEADINGS = ["TP", "FN", "FP", "TN", "accuracy", "precision", "recall", "F1"];

const decimal = (value: number | null | undefined): string => value?.toFixed(3) ?? "-";
const points = (share: number): string => (100 * share).toFixed(1);

function metricCells({ tp, fn, fp, tn, accuracy, precision, recall, f1 }: Metrics): (string | number)[] {
  return [tp, fn, fp, tn, ...[accuracy, precision, recall, f1].map(decimal)];
}

function withInterval({ share, low, high }: Rate): string {
  return share === null ? "-" : `${percent(share)} (${points(low)}-${points(high)})`;
}

function classesText({ scam, advert, genuine }: Record<Label, number>): string {
  const counts = `${counted(scam, "scam")}, ${counted(advert, "advert")}, ${genuine.toLocaleString("en")} genuine`;
  return `${counted(scam + advert + genuine, "message")} (${counts})`;
}

export function duplicatesText(duplicates: number, conflicts: number): string {
  return `Removed ${counted(duplicates, "duplicate")}; ${counted(conflicts, "text")} had conflicting labels.`;
}

function comparisonText(report: Report, channel: Channel): string[] {
  const section = report.channels[channel];
  if (!section) return [];
  const { data, chosen } = section;
  const results = report.methods.filter((result) => result.channel === channel);
  const { thresholds } = results.find(({ method }) => method === chosen)!;
  const rows = results.map(({ method, test, validation, crossValidation }) => [
    method === chosen ? `${method} *` : method,
    ...metricCells(test),
    decimal(validation?.f1),
    ...(report.folds ? [decimal(crossValidation?.f1)] : []),
  ]);
  const headings = [
    "method",
    ...METRIC_HEADINGS,
    "validation F1",
    ...(report.folds ? [`${report.folds}-fold F1`] : []),
  ];
  return [
    `${channel}: ${classesText(data.classes)}, ${data.split.test.toLocaleString("en")} of them held out as the test part.\n` +
      duplicatesText(data.duplicates, data.conflicts.total),
    table([headings, ...rows]),
    `* Chosen. It says suspicious from a probability of ${decimal(thresholds.suspicious)}, and scam from ${decimal(thresholds.scam)}.`,
  ];
}

/** The methods side by side, for each channel of a report. */
export function reportText(report: Report): string {
  return CHANNELS.flatMap((channel) => comparisonText(report, channel)).join("\n\n");
}

function groupsTable(heading: string, groups: Group[]): string | undefined {
  if (groups.length === 0) return;
  const rows = groups.map(({ name, label, verdicts, scam, warned }) => [
    name,
    label,
    scam.total,
    withInterval(scam),
    withInterval(warned),
    verdicts.advert,
    verdicts.unknown,
  ]);
  return table([[heading, "label", "messages", "called scam", "warned about", "advert", "unknown"], ...rows], 2);
}

function disguisesTable({ disguises }: Evaluation): string | undefined {
  if (disguises.length === 0) return;
  const rows = disguises.map(({ disguise, after, cost }) => [disguise, withInterval(after), cost.toFixed(1)]);
  const plain = ["none", withInterval(disguises[0]!.before), ""];
  return table([["disguise", "scams warned about", "cost in points"], plain, ...rows]);
}

function calibrationTable({ calibration }: Evaluation): string {
  const rows = calibration.map(({ from, to, predicted, observed }) => [
    `${from.toFixed(1)}-${to.toFixed(1)}`,
    observed.total,
    percent(predicted),
    withInterval(observed),
  ]);
  return table([["probability", "messages", "predicted", "really scams"], ...rows]);
}

function mistakesTable({ mistakes }: Evaluation): string | undefined {
  const rows = [false, true]
    .flatMap((isScam) =>
      mistakes.quoted.filter(({ label }) => (label === "scam") === isScam).slice(0, MOST_MISTAKES_EACH_WAY),
    )
    .map(({ label, verdict, probability, text }) => [label, verdict, decimal(probability), shortened(text, 80)]);
  if (rows.length === 0) return;
  const shown = table([["label", "verdict", "probability", "text"], ...rows], 4);
  return `Wrong on ${counted(mistakes.total, "message")}, most confidently on:\n${shown}`;
}

export function evaluationText(channel: Channel, evaluation: Evaluation): string {
  const { classes, scam, warned, family } = evaluation;
  const sections = [
    `${channel}: ${classesText(classes)}. Ranges are 95% confidence intervals.`,
    table([
      ["counting", ...METRIC_HEADINGS],
      ["scam", ...metricCells(scam)],
      ["scam or suspicious", ...metricCells(warned)],
    ]),
    groupsTable("source", evaluation.bySource),
    groupsTable("language", evaluation.byLanguage ?? []),
    groupsTable("kind", evaluation.byKind),
    family.total > 0 && `The family is right for ${withInterval(family)} of ${counted(family.total, "caught scam")}.`,
    disguisesTable(evaluation),
    calibrationTable(evaluation),
    mistakesTable(evaluation),
  ];
  return sections.filter(Boolean).join("\n\n");
}
