import { metricsOf } from "../../../shared/src/evaluation/metrics.ts";
import type { Confusion, MethodResult, Sweep, SweepPoint } from "../../../shared/src/evaluation/report.ts";
import { METHOD_NAMES } from "../names.ts";
import { pointChart, type PointSeries } from "../ui/chart.ts";
import { fill, h, type Child } from "../ui/dom.ts";
import { button, select } from "../ui/form.ts";
import { formatCount, formatDecimal, formatPercent } from "../ui/format.ts";
import { badge, card, columns, emptyState, row, stack, stats, type Tone } from "../ui/layout.ts";
import { table } from "../ui/table.ts";
import { OUTCOME_COLUMNS } from "./methods.ts";
import { formatThreshold, sweepSlider } from "./sweep-slider.ts";

interface SweepView {
  name: string;
  axis: string;
  sweep: Sweep;
  /** The threshold that the method uses. */
  own: number;
}

function viewsOf({ method, sweep, scoreSweep, thresholds }: MethodResult): SweepView[] {
  const name = METHOD_NAMES[method];
  const byProbability = { name, axis: "Threshold", sweep, own: thresholds.scam };
  return scoreSweep
    ? [byProbability, { name: `${name}, by cosine gap`, axis: "Cosine gap", sweep: scoreSweep, own: 0 }]
    : [byProbability];
}

function confusionMatrix({ tp, fn, fp, tn }: Confusion): HTMLElement {
  const cell = (count: number, meaning: string, tone: Tone): Child =>
    h("td", { class: tone }, h("span", { class: "figure" }, formatCount(count)), " ", meaning);
  const heading = (text: string, scope: string): Child => h("th", { scope }, text);
  return h(
    "table",
    { class: "matrix" },
    h("caption", {}, "Confusion matrix"),
    h("tr", {}, h("td"), heading("Called scam", "col"), heading("Not called scam", "col")),
    h("tr", {}, heading("Scam", "row"), cell(tp, "caught", "good"), cell(fn, "missed", "warn")),
    h(
      "tr",
      {},
      heading("Not scam", "row"),
      cell(fp, fp === 1 ? "false alarm" : "false alarms", "bad"),
      cell(tn, "left alone", "good"),
    ),
  );
}

function outcomeAt(point: SweepPoint): Child {
  const { precision, recall, f1, accuracy } = metricsOf(point);
  return [
    confusionMatrix(point),
    stats([
      { label: "Precision", value: formatPercent(precision) },
      { label: "Recall", value: formatPercent(recall) },
      { label: "F1", value: formatDecimal(f1) },
      { label: "Accuracy", value: formatPercent(accuracy) },
    ]),
  ];
}

function sweepLines(points: readonly SweepPoint[]): PointSeries[] {
  const line = (name: string, measure: "precision" | "recall" | "f1", tone: Tone): PointSeries => ({
    name,
    tone,
    style: "line",
    points: points.flatMap(({ threshold, [measure]: y }) => (y === null ? [] : { x: threshold, y })),
  });
  return [line("Precision", "precision", "good"), line("Recall", "recall", "warn"), line("F1", "f1", "accent")];
}

function sweepTable(axis: string, points: readonly SweepPoint[], best: SweepPoint | undefined): HTMLElement {
  const threshold = (point: SweepPoint): Child => [
    formatThreshold(point.threshold),
    " ",
    point === best && badge("best F1", "accent"),
  ];
  return table({
    caption: "Threshold sweep",
    columns: [{ header: axis, cell: threshold }, ...OUTCOME_COLUMNS],
    rows: points,
    highlight: (point) => point === best,
  });
}

function sweepPanel({ axis, sweep, own }: SweepView): HTMLElement {
  const { points } = sweep;
  if (points.length === 0) return emptyState("The report has no sweep for this method.");
  const best = points[sweep.best ?? -1];
  const outcome = stack();
  const update = (): void => {
    fill(outcome, outcomeAt(slider.point()));
    chart.redraw();
  };
  const slider = sweepSlider(axis, points, own, update);
  const jump = (label: string, threshold: number): Child =>
    button(`${label}: ${formatThreshold(threshold)}`, () => {
      slider.moveTo(threshold);
      update();
    });
  const chart = pointChart({
    title: "Threshold sweep",
    x: { title: axis, min: points[0]!.threshold, max: points.at(-1)!.threshold },
    y: { title: "Score", min: 0, max: 1 },
    height: 340,
    series: () => [
      ...sweepLines(points),
      {
        name: "Best F1",
        tone: "violet",
        style: "marker",
        points: best ? [{ x: best.threshold, y: best.f1 ?? 0 }] : [],
      },
      {
        name: "Slider",
        tone: "neutral",
        style: "dashed",
        points: [0, 1].map((y) => ({ x: slider.point().threshold, y })),
      },
    ],
    table: sweepTable(axis, points, best),
  });
  update();
  return columns(
    chart,
    stack(slider.element, row(jump("Model's own", own), best && jump("Best F1", best.threshold)), outcome),
  );
}

export function sweepCard(results: readonly MethodResult[], chosen: MethodResult): HTMLElement {
  const views = [chosen, ...results.filter((result) => result !== chosen)].flatMap(viewsOf);
  const panel = h("div", {}, sweepPanel(views[0]!));
  const method = select(Object.fromEntries(views.map(({ name }, index) => [index, name])), "0", {
    "aria-label": "Method",
    onchange: () => fill(panel, sweepPanel(views[Number(method.value)]!)),
  });
  const hint = "A higher threshold raises fewer false alarms and misses more scams. The slider changes nothing live.";
  return card({ title: "Threshold sweep", hint, actions: method }, panel);
}
