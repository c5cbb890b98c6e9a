import { rateOf } from "../../../shared/src/evaluation/metrics.ts";
import type { DataSummary, Evaluation, Rate } from "../../../shared/src/evaluation/report.ts";
import { LABELS } from "../../../shared/src/message.ts";
import { barChart } from "../ui/chart.ts";
import type { Child } from "../ui/dom.ts";
import { formatCount, formatDecimal, formatPercent, plural, sentenceCase } from "../ui/format.ts";
import { card, disclosure, messageText, stats, TONE_OF, type Stat } from "../ui/layout.ts";
import { table } from "../ui/table.ts";
import { countOf } from "./rates.ts";

function rateStat(label: string, rate: Rate): Stat {
  return { label, value: formatPercent(rate.share), detail: countOf(rate) };
}

export function headline({ scam, warned, family }: Evaluation): HTMLElement {
  return stats([
    rateStat("Scams caught", rateOf(scam.tp, scam.tp + scam.fn)),
    rateStat("Scams warned about", rateOf(warned.tp, warned.tp + warned.fn)),
    rateStat("False alarms", rateOf(scam.fp, scam.fp + scam.tn)),
    { label: "F1", value: formatDecimal(scam.f1), detail: `precision ${formatPercent(scam.precision)}` },
    ...(family.total > 0 ? [rateStat("Family named right", family)] : []),
  ]);
}

function conflictList({ total, quoted }: DataSummary["conflicts"]): Child {
  if (total === 0) return null;
  return disclosure(
    `${plural(total, "text")} with conflicting labels`,
    table({
      caption: "Conflicting labels",
      rows: quoted,
      empty: "This report quotes none of them.",
      columns: [
        { header: "Message", cell: ({ text }) => messageText(text) },
        { header: "Labels", cell: ({ labels }) => labels.join(", ") },
      ],
    }),
  );
}

export function classesCard({ read, duplicates, conflicts, classes, split }: DataSummary): HTMLElement {
  const labels = LABELS.filter((label) => classes[label] > 0);
  const hint = `${plural(read, "message")} read and ${plural(duplicates, "duplicate")} removed; ${formatCount(split.train)} for training, ${formatCount(split.test)} for testing.`;
  return card(
    { title: "Class counts", hint },
    barChart({
      title: "Class counts",
      category: "Class",
      labels: labels.map(sentenceCase),
      series: [
        {
          name: "Messages",
          values: labels.map((label) => classes[label]),
          tone: labels.map((label) => TONE_OF[label]),
        },
      ],
    }),
    conflictList(conflicts),
  );
}
