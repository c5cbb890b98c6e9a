import type { ChartConfiguration } from "chart.js";
import { ChartCanvas, themeValue } from "./chart-canvas.ts";
import { h, type Child } from "./dom.ts";
import { formatCount } from "./format.ts";
import { disclosure, emptyState, type Tone } from "./layout.ts";
import { table, type Column } from "./table.ts";

const HEIGHT = 260;
const BAR_HEIGHT = 22;
const AXIS_HEIGHT = 40;

export interface BarSeries {
  name: string;
  /** One for each label. */
  values: readonly number[];
  /** One for the series, or one for each bar. */
  tone: Tone | readonly Tone[];
}

export interface BarChart {
  title: string;
  /** What the labels are, such as "Word". */
  category: string;
  labels: readonly string[];
  series: readonly BarSeries[];
  horizontal?: boolean;
  stacked?: boolean;
  /** Whole numbers by default. */
  format?(value: number): string;
  /** Makes the bars, and the labels in the table, clickable. */
  onSelect?(label: string): void;
  /** In place of the table made from the series. */
  table?: Child;
}

function figure(canvas: ChartCanvas, figures: Child): HTMLElement {
  return h("div", { class: "chart" }, canvas, disclosure("Show as a table", figures));
}

function barConfiguration(chart: BarChart): ChartConfiguration {
  const { labels, series, horizontal, stacked, format = formatCount, onSelect } = chart;
  const categories = { stacked, grid: { display: false }, ticks: { autoSkip: !horizontal, maxRotation: 0 } };
  const amounts = {
    stacked,
    border: { display: false },
    ticks: {
      maxTicksLimit: 6,
      precision: chart.format ? undefined : 0,
      callback: (value: string | number) => format(Number(value)),
    },
  };
  return {
    type: "bar",
    data: {
      labels: [...labels],
      datasets: series.map(({ name, values, tone }) => ({
        label: name,
        data: [...values],
        backgroundColor: typeof tone === "string" ? themeValue(tone) : tone.map(themeValue),
        borderRadius: stacked ? 0 : 3,
        maxBarThickness: 56,
      })),
    },
    options: {
      indexAxis: horizontal ? "y" : "x",
      scales: horizontal ? { x: amounts, y: categories } : { x: categories, y: amounts },
      onClick: (_event, [bar]) => bar && onSelect?.(labels[bar.index]!),
      plugins: {
        legend: { display: series.length > 1 },
        tooltip: { callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${format(Number(raw))}` } },
      },
    },
  };
}

function barTable({ title, category, labels, series, format = formatCount, onSelect }: BarChart): HTMLElement {
  const labelCell = (label: string): Child =>
    onSelect ? h("button", { type: "button", class: "link", onclick: () => onSelect(label) }, label) : label;
  const columns: Column<number>[] = [
    { header: category, cell: (at) => labelCell(labels[at]!) },
    ...series.map(({ name, values }) => ({
      header: name,
      numeric: true,
      cell: (at: number) => format(values[at] ?? 0),
    })),
  ];
  return table({ caption: title, columns, rows: [...labels.keys()] });
}

export function barChart(chart: BarChart): HTMLElement {
  const { title, labels, series, horizontal, stacked } = chart;
  if (labels.length === 0) return emptyState("Nothing to chart.");
  const bars = labels.length * (stacked ? 1 : series.length);
  const height = horizontal ? bars * BAR_HEIGHT + AXIS_HEIGHT * Math.min(2, series.length) : HEIGHT;
  return figure(new ChartCanvas(title, height, () => barConfiguration(chart)), chart.table ?? barTable(chart));
}

export interface Point {
  x: number;
  y: number;
  /** Shown on hovering. */
  label?: string;
}

export interface PointSeries {
  name: string;
  points: readonly Point[];
  tone: Tone;
  /** A `marker` is a large dot on top of the rest. */
  style: "line" | "dashed" | "dots" | "marker";
}

export interface Axis {
  title: string;
  min?: number;
  max?: number;
}

export interface PointChart {
  title: string;
  x: Axis;
  y: Axis;
  /** Asked again on each redraw. */
  series(): readonly PointSeries[];
  table: Child;
  height?: number;
}

const POINT_RADIUS = { line: 0, dashed: 0, dots: 4, marker: 6 };

function pointConfiguration({ x, y, series }: PointChart): ChartConfiguration {
  const axis = ({ title, min, max }: Axis): object => ({
    min,
    max,
    title: { display: true, text: title },
    ticks: { maxTicksLimit: 7 },
  });
  const describe = (point: Point): string => point.label ?? `${x.title} ${point.x.toFixed(3)}: ${point.y.toFixed(3)}`;
  return {
    type: "scatter",
    data: {
      datasets: series().map(({ name, points, tone, style }) => ({
        label: name,
        data: [...points],
        borderColor: themeValue(tone),
        backgroundColor: themeValue(tone),
        showLine: style === "line" || style === "dashed",
        borderDash: style === "dashed" ? [5, 5] : [],
        borderWidth: style === "line" ? 2 : 1.5,
        pointRadius: POINT_RADIUS[style],
        order: style === "marker" ? 0 : 1,
        clip: 8,
      })),
    },
    options: {
      scales: { x: axis(x), y: axis(y) },
      interaction: { mode: "nearest", intersect: false },
      plugins: {
        tooltip: { callbacks: { label: ({ dataset, raw }) => `${dataset.label}, ${describe(raw as Point)}` } },
      },
    },
  };
}

/** Lines and dots on two numeric axes. */
export function pointChart(chart: PointChart): HTMLElement & { redraw(): void } {
  const canvas = new ChartCanvas(chart.title, chart.height ?? HEIGHT + AXIS_HEIGHT, () => pointConfiguration(chart));
  return Object.assign(figure(canvas, chart.table), { redraw: canvas.redraw });
}
