import type { SweepPoint } from "../../../shared/src/evaluation/report.ts";
import { h, uniqueId } from "../ui/dom.ts";

export interface SweepSlider {
  element: HTMLElement;
  point(): SweepPoint;
  /** Moves to the first step at or above the threshold, without calling `onMove`. */
  moveTo(threshold: number): void;
}

/** Hundredths, with more digits only for a step that lies between two. */
export function formatThreshold(threshold: number): string {
  const isExtreme = Math.abs(threshold) < 0.001 || threshold > 0.999;
  return threshold.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: isExtreme ? 6 : 3 });
}

/** A slider that stops only where the sweep has a measurement. */
export function sweepSlider(
  label: string,
  points: readonly SweepPoint[],
  start: number,
  onMove: () => void,
): SweepSlider {
  const input = h("input", { type: "range", id: uniqueId(), min: 0, max: points.length - 1 });
  const reading = h("strong", { "aria-hidden": "true" });
  const point = (): SweepPoint => points[input.valueAsNumber]!;
  const showValue = (): void => {
    reading.textContent = input.ariaValueText = formatThreshold(point().threshold);
  };
  const moveTo = (threshold: number): void => {
    const step = points.findIndex((candidate) => candidate.threshold >= threshold);
    input.valueAsNumber = step < 0 ? points.length - 1 : step;
    showValue();
  };
  input.addEventListener("input", () => {
    showValue();
    onMove();
  });
  moveTo(start);
  return {
    element: h("div", { class: "field slider" }, h("label", { for: input.id }, label), reading, input),
    point,
    moveTo,
  };
}
