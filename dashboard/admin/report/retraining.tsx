import type { VNode } from "preact";
import { pointAt } from "../../../shared/src/releases/sweeps.ts";
import type { Retraining } from "../../../shared/src/evaluation/report.ts";
import type { Thresholds } from "../../../shared/src/model/file/types.ts";
import { counted } from "../../../shared/src/wording.ts";
import { Card } from "../ui/layout.tsx";
import { Table } from "../ui/table.tsx";
import { ofOthers, ofScams, RateCell } from "./rates.tsx";

const MEASURES = [
  { name: "Scams caught", level: "scam", rate: ofScams },
  { name: "Scams warned about", level: "suspicious", rate: ofScams },
  { name: "False alarms", level: "scam", rate: ofOthers },
  { name: "Others warned about", level: "suspicious", rate: ofOthers },
] as const;

export function RetrainingCard({ retraining, thresholds }: { retraining: Retraining; thresholds: Thresholds }): VNode {
  const { labels, before, after, heldOut } = retraining;
  const hint = `Before and after learning ${counted(labels, "label")}, on the same check set. That set is small and unlike real traffic, so read only the difference.`;
  return (
    <Card title="What retraining changed" hint={hint}>
      <Table
        caption="What retraining changed"
        rows={MEASURES}
        columns={{ Measure: ({ name }) => name }}
        figures={{
          Before: ({ level, rate }) => <RateCell {...rate(pointAt(before, thresholds[level]))} />,
          After: ({ level, rate }) => <RateCell {...rate(pointAt(after, thresholds[level]))} />,
          "On held-out labels": ({ level, rate }) => <RateCell {...rate(pointAt(heldOut, thresholds[level]))} />,
        }}
      />
    </Card>
  );
}
