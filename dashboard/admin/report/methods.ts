import type { MethodResult, Metrics, Sweep } from "../../../shared/src/evaluation/report.ts";
import { METHOD_NAMES } from "../names.ts";
import { pointChart, type Point } from "../ui/chart.ts";
import { h, type Child } from "../ui/dom.ts";
import { formatCount, formatDecimal, formatPercent } from "../ui/format.ts";
import { badge, card, type Tone } from "../ui/layout.ts";
import { table, type Column } from "../ui/table.ts";
import { formatThreshold } from "./sweep-slider.ts";

const OTHER_TONES: readonly Tone[] = ["neutral", "warn", "violet", "good", "bad"];

export const OUTCOME_COLUMNS: readonly Column<Omit<Metrics, "accuracy">>[] = [
  { header: "Caught", numeric: true, cell: ({ tp }) => formatCount(tp) },
  { header: "Missed", numeric: true, cell: ({ fn }) => formatCount(fn) },
  { header: "False alarms", numeric: true, cell: ({ fp }) => formatCount(fp) },
  { header: "Left alone", numeric: true, cell: ({ tn }) => formatCount(tn) },
  { header: "Precision", numeric: true, cell: ({ precision }) => formatPercent(precision) },
  { header: "Recall", numeric: true, cell: ({ recall }) => formatPercent(recall) },
  { header: "F1", numeric: true, cell: ({ f1 }) => formatDecimal(f1) },
];

function methodCell({ method, tuned }: MethodResult, isChosen: boolean): Child {
  const settings = Object.entries(tuned ?? {}).map(([name, value]) => `${name} = ${value}`);
  return [
    h("span", { class: "unbroken" }, METHOD_NAMES[method], " ", isChosen && badge("chosen", "accent")),
    settings.length > 0 && h("p", { class: "muted" }, settings.join(", ")),
  ];
}

export function methodsCard(results: readonly MethodResult[], chosen: MethodResult, folds?: number): HTMLElement {
  const f1Column = (header: string, part: "validation" | "crossValidation"): Column<MethodResult>[] =>
    results.some((result) => result[part])
      ? [{ header, numeric: true, cell: (result) => formatDecimal(result[part]?.f1 ?? null) }]
      : [];
  return card(
    { title: "Methods side by side", hint: "On the same test messages, each at its own scam threshold." },
    table<MethodResult>({
      caption: "Results by method",
      rows: results,
      highlight: (result) => result === chosen,
      columns: [
        { header: "Method", cell: (result) => methodCell(result, result === chosen) },
        ...OUTCOME_COLUMNS.map((column) => ({ ...column, cell: ({ test }: MethodResult) => column.cell(test) })),
        ...f1Column("Validation F1", "validation"),
        ...f1Column(`${folds}-fold F1`, "crossValidation"),
      ],
    }),
  );
}

function curveOf({ points }: Sweep): Point[] {
  return points.flatMap(({ threshold, precision, recall }) => {
    if (precision === null || recall === null) return [];
    const label = `threshold ${formatThreshold(threshold)}: precision ${formatPercent(precision)}, recall ${formatPercent(recall)}`;
    return { x: recall, y: precision, label };
  });
}

function bestPrecisionAt({ sweep }: MethodResult, recall: number): number | null {
  const reached = curveOf(sweep).filter(({ x }) => x >= recall);
  return reached.length > 0 ? Math.max(...reached.map(({ y }) => y)) : null;
}

export function precisionRecallCard(results: readonly MethodResult[], chosen: MethodResult): HTMLElement {
  const ordered = [chosen, ...results.filter((result) => result !== chosen)];
  const precisionColumn = (recall: number): Column<MethodResult> => ({
    header: `Precision at ${recall * 100}% recall`,
    numeric: true,
    cell: (result) => formatPercent(bestPrecisionAt(result, recall)),
  });
  const title = "Precision-recall curve";
  return card(
    { title, hint: "The nearer a line keeps to the top right, the better the method at any threshold." },
    pointChart({
      title,
      x: { title: "Recall", max: 1 },
      y: { title: "Precision", max: 1 },
      series: () =>
        ordered.map(({ method, sweep }, at) => ({
          name: METHOD_NAMES[method],
          tone: at === 0 ? "accent" : OTHER_TONES[(at - 1) % OTHER_TONES.length]!,
          style: at === 0 ? "line" : "dashed",
          points: curveOf(sweep),
        })),
      table: table({
        caption: title,
        rows: ordered,
        columns: [
          { header: "Method", cell: ({ method }) => METHOD_NAMES[method] },
          { header: "Area", numeric: true, cell: ({ averagePrecision }) => formatDecimal(averagePrecision) },
          ...[0.8, 0.9, 0.95].map(precisionColumn),
        ],
      }),
    }),
  );
}
