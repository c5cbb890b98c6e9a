import type { Evaluation, Group } from "../../../shared/src/evaluation/report.ts";
import { barChart, pointChart } from "../ui/chart.ts";
import type { Child } from "../ui/dom.ts";
import { formatCount, formatDecimal, formatPercent, plural, sentenceCase } from "../ui/format.ts";
import { card, messageText, verdictBadge } from "../ui/layout.ts";
import { table } from "../ui/table.ts";
import { countOf, rateCell } from "./rates.ts";

export function groupsCard(by: "source" | "kind", groups: readonly Group[]): Child {
  if (groups.length === 0) return null;
  const title = `Results by ${by}`;
  return card(
    { title, hint: "Test messages, with 95% intervals. High is good for scams, and low for the rest." },
    table({
      caption: title,
      rows: groups,
      columns: [
        { header: sentenceCase(by), cell: ({ name }) => name },
        { header: "Really", cell: ({ label }) => verdictBadge(label) },
        { header: "Called scam", numeric: true, cell: ({ scam }) => rateCell(scam) },
        { header: "Scam or suspicious", numeric: true, cell: ({ warned }) => rateCell(warned) },
        { header: "Not judged", numeric: true, cell: ({ verdicts }) => formatCount(verdicts.unknown) },
      ],
    }),
  );
}

export function calibrationCard({ calibration }: Evaluation): HTMLElement {
  const points = calibration.map(({ predicted, observed }) => ({
    x: predicted,
    y: observed.share ?? 0,
    label: `${formatPercent(predicted)} predicted: ${countOf(observed)} were scams`,
  }));
  return card(
    { title: "Calibration", hint: "Of the messages given a probability of 0.8, about 80% should be scams." },
    pointChart({
      title: "Calibration",
      x: { title: "Predicted probability", min: 0, max: 1 },
      y: { title: "Share that were scams", min: 0, max: 1 },
      series: () => [
        { name: "Measured", tone: "accent", style: "dots", points },
        { name: "Perfect", tone: "neutral", style: "dashed", points: [0, 1].map((end) => ({ x: end, y: end })) },
      ],
      table: table({
        caption: "Calibration",
        rows: calibration,
        columns: [
          { header: "Probability", cell: ({ from, to }) => `${from} to ${to}` },
          { header: "Predicted", numeric: true, cell: ({ predicted }) => formatPercent(predicted) },
          { header: "Were scams", numeric: true, cell: ({ observed }) => rateCell(observed) },
        ],
      }),
    }),
  );
}

export function disguisesCard({ disguises }: Evaluation): Child {
  if (disguises.length === 0) return null;
  const title = "What disguises cost";
  const format = (points: number): string => points.toFixed(1);
  return card(
    { title, hint: "Percentage points of warned scams lost to each trick. Below zero, the trick gives the scam away." },
    barChart({
      title,
      category: "Disguise",
      horizontal: true,
      labels: disguises.map(({ disguise }) => disguise),
      series: [
        {
          name: "Points lost",
          values: disguises.map(({ cost }) => cost),
          tone: disguises.map(({ cost }) => (cost > 0 ? "bad" : "good")),
        },
      ],
      format,
      table: table({
        caption: title,
        rows: disguises,
        columns: [
          { header: "Disguise", cell: ({ disguise }) => disguise },
          { header: "Warned before", numeric: true, cell: ({ before }) => rateCell(before) },
          { header: "Warned after", numeric: true, cell: ({ after }) => rateCell(after) },
          { header: "Points lost", numeric: true, cell: ({ cost }) => format(cost) },
        ],
      }),
    }),
  );
}

export function mistakesCard({ mistakes: { total, quoted } }: Evaluation): HTMLElement {
  const hint = `${plural(total, "test message")} on the wrong side of the scam threshold; the report quotes ${formatCount(quoted.length)}.`;
  return card(
    { title: "Messages it got wrong", hint },
    table({
      caption: "Wrong messages",
      rows: quoted,
      empty: total === 0 ? "It got every test message right." : "This report quotes none of them.",
      columns: [
        { header: "Message", cell: ({ text }) => messageText(text) },
        { header: "Really", cell: ({ label }) => verdictBadge(label) },
        { header: "Called", cell: ({ verdict }) => verdictBadge(verdict) },
        { header: "Probability", numeric: true, cell: ({ probability }) => formatDecimal(probability) },
        { header: "Source", cell: ({ source, kind }) => (kind ? `${source} (${kind})` : source) },
      ],
    }),
  );
}
