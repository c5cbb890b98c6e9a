import type { ComponentChildren, VNode } from "preact";
import type { Evaluation, Group } from "../../../shared/src/evaluation/report.ts";
import { counted } from "../../../shared/src/wording.ts";
import { Ranking, PointChart, type PointSeries } from "../ui/chart.tsx";
import { formatCount, formatDecimal, formatPercent, sentenceCase } from "../ui/format.ts";
import { Card, MessageText, VerdictBadge } from "../ui/layout.tsx";
import { Table } from "../ui/table.tsx";
import { countOf, RateCell } from "./rates.tsx";

export function GroupsCard({ by, groups }: { by: string; groups: readonly Group[] }): ComponentChildren {
  const title = `Results by ${by}`;
  return (
    groups.length > 0 && (
      <Card title={title} hint="Test messages, with 95% intervals. High is good for scams, and low for the rest.">
        <Table
          caption={title}
          rows={groups}
          columns={{ [sentenceCase(by)]: ({ name }) => name, Really: ({ label }) => <VerdictBadge verdict={label} /> }}
          figures={{
            "Called scam": ({ scam }) => <RateCell {...scam} />,
            "Scam or suspicious": ({ warned }) => <RateCell {...warned} />,
            "Not judged": ({ verdicts }) => formatCount(verdicts.unknown),
          }}
        />
      </Card>
    )
  );
}

export function CalibrationCard({ calibration }: Evaluation): VNode {
  const points = calibration.map(({ predicted, observed }) => ({
    x: predicted,
    y: observed.share ?? 0,
    label: `${formatPercent(predicted)} predicted: ${countOf(observed)} were scams`,
  }));
  const series: PointSeries[] = [
    { name: "Measured", tone: "accent", style: "dots", points },
    { name: "Perfect", tone: "neutral", style: "dashed", points: [0, 1].map((end) => ({ x: end, y: end })) },
  ];
  return (
    <Card title="Calibration" hint="Of the messages given a probability of 0.8, about 80% should be scams.">
      <PointChart
        title="Calibration"
        x={{ title: "Predicted probability", min: 0, max: 1 }}
        y={{ title: "Share that were scams", min: 0, max: 1 }}
        series={series}
      >
        <Table
          caption="Calibration"
          rows={calibration}
          columns={{ Probability: ({ from, to }) => `${from} to ${to}` }}
          figures={{
            Predicted: ({ predicted }) => formatPercent(predicted),
            "Were scams": ({ observed }) => <RateCell {...observed} />,
          }}
        />
      </PointChart>
    </Card>
  );
}

export function DisguisesCard({ disguises }: Evaluation): ComponentChildren {
  const title = "What disguises cost";
  const format = (points: number): string => points.toFixed(1);
  return (
    disguises.length > 0 && (
      <Card
        title={title}
        hint="Percentage points of warned scams lost to each trick. Below zero, the trick gives the scam away."
      >
        <Ranking
          title={title}
          category="Disguise"
          unit="Points lost"
          bars={disguises.map(({ disguise, cost }) => [disguise, cost])}
          tone={disguises.map(({ cost }) => (cost > 0 ? "bad" : "good"))}
          format={format}
        >
          <Table
            caption={title}
            rows={disguises}
            columns={{ Disguise: ({ disguise }) => disguise }}
            figures={{
              "Warned before": ({ before }) => <RateCell {...before} />,
              "Warned after": ({ after }) => <RateCell {...after} />,
              "Points lost": ({ cost }) => format(cost),
            }}
          />
        </Ranking>
      </Card>
    )
  );
}

export function MistakesCard({ mistakes: { total, quoted } }: Evaluation): VNode {
  const hint = `${counted(total, "test message")} on the wrong side of the scam threshold; the report quotes ${formatCount(quoted.length)}.`;
  return (
    <Card title="Messages it got wrong" hint={hint}>
      <Table
        caption="Wrong messages"
        rows={quoted}
        empty={total === 0 ? "It got every test message right." : "This report quotes none of them."}
        columns={{
          Message: ({ text }) => <MessageText text={text} />,
          Source: ({ source, kind }) => (kind ? `${source} (${kind})` : source),
          Really: ({ label }) => <VerdictBadge verdict={label} />,
          Called: ({ verdict }) => <VerdictBadge verdict={verdict} />,
        }}
        figures={{ Probability: ({ probability }) => formatDecimal(probability) }}
      />
    </Card>
  );
}
