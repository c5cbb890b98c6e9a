import type { Rate } from "../../../shared/src/evaluation/report.ts";
import { h, type Child } from "../ui/dom.ts";
import { formatCount, formatPercent } from "../ui/format.ts";

export function countOf({ count, total }: Rate): string {
  return `${formatCount(count)} of ${formatCount(total)}`;
}

export function intervalOf({ low, high }: Rate): string {
  return `${formatPercent(low)} to ${formatPercent(high)}`;
}

export function rateCell(rate: Rate): Child {
  return [
    h("strong", {}, formatPercent(rate.share)),
    ` (${countOf(rate)})`,
    h("p", { class: "muted" }, intervalOf(rate)),
  ];
}
