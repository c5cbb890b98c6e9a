import type { Metrics } from "../../../shared/src/api/metrics.ts";
import { CHANNELS } from "../../../shared/src/message.ts";
import { api } from "../api.ts";
import { fetchReport } from "../report/source.ts";
import { addressOf, type Section, type SectionContext } from "../section.ts";
import {
  checkedOn,
  driftCard,
  familiesCard,
  feedbackCard,
  forwardingCard,
  totals,
  verdictsCard,
} from "../traffic/cards.ts";
import type { Child } from "../ui/dom.ts";
import { button } from "../ui/form.ts";
import { columns, row, tabs } from "../ui/layout.ts";

const PERIOD_DAYS = [1, 7, 30, 90];
const DEFAULT_DAYS = 7;

async function render({ params, refresh }: SectionContext): Promise<Child> {
  const shown = PERIOD_DAYS.find((days) => String(days) === params.get("days")) ?? DEFAULT_DAYS;
  const metrics = await api.get<Metrics>(`/metrics?days=${shown}`);
  const report = await fetchReport(metrics.model);
  const periods = PERIOD_DAYS.map((days) => ({
    label: days === 1 ? "24 hours" : `${days} days`,
    href: addressOf("traffic", { days: String(days) }),
    current: days === shown,
  }));
  const channels = CHANNELS.filter((channel) => channel === "sms" || checkedOn(metrics, channel) > 0);
  return [
    row(
      tabs("Period", periods),
      button("Refresh", () => refresh(), { id: "traffic-refresh" }),
    ),
    totals(metrics),
    channels.map((channel) => columns(verdictsCard(metrics, channel), driftCard(metrics, report, channel))),
    columns(familiesCard(metrics), feedbackCard(metrics)),
    forwardingCard(metrics),
  ];
}

export default {
  id: "traffic",
  title: "Live metrics",
  summary: "What the deployment has been seeing. Counts only: no message is kept for this.",
  group: "Traffic",
  order: 0,
  needsToken: true,
  render,
} satisfies Section;
