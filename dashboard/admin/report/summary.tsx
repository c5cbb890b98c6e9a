import type { VNode } from "preact";
import type { DataSummary, Evaluation, Rate } from "../../../shared/src/evaluation/report.ts";
import { LABELS } from "../../../shared/src/message.ts";
import { counted } from "../../../shared/src/wording.ts";
import { BarChart } from "../ui/chart.tsx";
import { formatCount, formatDecimal, formatPercent, sentenceCase } from "../ui/format.ts";
import { Card, Fold, MessageText, Stat, Stats } from "../ui/layout.tsx";
import { TONE_OF } from "../ui/names.ts";
import { Table } from "../ui/table.tsx";
import { countOf, intervalOf, ofOthers, ofScams } from "./rates.tsx";

function RateStat({ label, rate }: { label: string; rate: Rate }): VNode {
  return (
    <Stat label={label} value={formatPercent(rate.share)}>
      <p>{countOf(rate)}</p>
      <p>{intervalOf(rate)}</p>
    </Stat>
  );
}

export function Headline({ scam, warned, family }: Evaluation): VNode {
  return (
    <Stats>
      <RateStat label="Scams caught" rate={ofScams(scam)} />
      <RateStat label="Scams warned about" rate={ofScams(warned)} />
      <RateStat label="False alarms" rate={ofOthers(scam)} />
      <Stat label="F1" value={formatDecimal(scam.f1)}>
        precision {formatPercent(scam.precision)}
      </Stat>
      {family.total > 0 && <RateStat label="Family named right" rate={family} />}
    </Stats>
  );
}

export function ClassesCard({ read, duplicates, conflicts, classes, split }: DataSummary): VNode {
  const labels = LABELS.filter((label) => classes[label] > 0);
  const series = [
    { name: "Messages", values: labels.map((label) => classes[label]), tone: labels.map((label) => TONE_OF[label]) },
  ];
  const hint = `${counted(read, "message")} read and ${counted(duplicates, "duplicate")} removed; ${formatCount(split.train)} for training, ${formatCount(split.test)} for testing.`;
  return (
    <Card title="Class counts" hint={hint}>
      <BarChart title="Class counts" category="Class" labels={labels.map(sentenceCase)} series={series} />
      {conflicts.total > 0 && (
        <Fold summary={`${counted(conflicts.total, "text")} with conflicting labels`}>
          <Table
            caption="Conflicting labels"
            rows={conflicts.quoted}
            empty="This report quotes none of them."
            columns={{ Message: ({ text }) => <MessageText text={text} />, Labels: (row) => row.labels.join(", ") }}
          />
        </Fold>
      )}
    </Card>
  );
}
