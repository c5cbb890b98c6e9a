import type { SweepPoint } from "../../../shared/src/evaluation/report.ts";
import { formatThreshold } from "../report/sweep-slider.ts";
import { pointChart, type PointSeries } from "../ui/chart.ts";
import { h, type Child } from "../ui/dom.ts";
import { stats, type Stat, type Tone } from "../ui/layout.ts";
import { table } from "../ui/table.ts";
import { forecast, type Expected, type Forecast, type Traffic } from "./forecast.ts";

/** The steps of the sweep at which the two verdicts begin. */
export interface Choice {
  suspicious: SweepPoint;
  scam: SweepPoint;
}

/** Small amounts keep their fraction: 0.3 a day is two a week, not none. */
function perDay(count: number): string {
  return count.toLocaleString("en", count < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });
}

export function dailyStats(chosen: Choice, live: Choice, traffic: Traffic): HTMLElement {
  const stat = (label: string, level: keyof Choice, error: keyof Forecast): Stat => {
    const expected = (choice: Choice): Expected => forecast(choice[level], traffic)[error];
    const detail = [
      h("p", {}, `could be ${perDay(expected(chosen).atMost)}`),
      h("p", {}, `live: ${perDay(expected(live).count)}`),
    ];
    return { label, value: perDay(expected(chosen).count), detail };
  };
  return stats([
    stat("Genuine blocked", "scam", "held"),
    stat("Genuine blocked or flagged", "suspicious", "held"),
    stat("Scams not blocked", "scam", "missed"),
    stat("Scams with no warning", "suspicious", "missed"),
  ]);
}

export function dailyChart(points: readonly SweepPoint[], chosen: Choice, traffic: Traffic): Child {
  const title = "Mistakes a day at each threshold";
  const count = (point: SweepPoint, error: keyof Forecast): number => forecast(point, traffic)[error].count;
  // Near zero every message is held, which would flatten the part of the chart where the choice lies.
  const highest = Math.max(1, traffic.daily * traffic.scamShare, 2 * count(chosen.suspicious, "held"));
  const unit = 10 ** Math.floor(Math.log10(highest));
  const top = Math.ceil(highest / unit) * unit;
  const line = (name: string, error: keyof Forecast, tone: Tone): PointSeries => ({
    name,
    tone,
    style: "line",
    points: points.map((point) => ({
      x: point.threshold,
      y: count(point, error),
      label: `at ${formatThreshold(point.threshold)}: ${perDay(count(point, error))} a day`,
    })),
  });
  const mark = (name: string, { threshold }: SweepPoint, tone: Tone): PointSeries => ({
    name,
    tone,
    style: "dashed",
    points: [0, top].map((y) => ({ x: threshold, y, label: formatThreshold(threshold) })),
  });
  return pointChart({
    title,
    x: { title: "Threshold", min: 0, max: 1 },
    y: { title: "Messages a day", min: 0, max: top },
    series: () => [
      line("Scams missed", "missed", "violet"),
      line("Genuine held", "held", "accent"),
      mark("Suspicious from", chosen.suspicious, "warn"),
      mark("Scam from", chosen.scam, "bad"),
    ],
    table: table({
      caption: title,
      rows: points,
      highlight: (point) => point === chosen.scam || point === chosen.suspicious,
      columns: [
        { header: "Threshold", cell: ({ threshold }) => formatThreshold(threshold) },
        { header: "Scams missed", numeric: true, cell: (point) => perDay(count(point, "missed")) },
        { header: "Genuine held", numeric: true, cell: (point) => perDay(count(point, "held")) },
      ],
    }),
  });
}
