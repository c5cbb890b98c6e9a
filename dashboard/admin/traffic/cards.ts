import type { CountedEvent, Metrics } from "../../../shared/src/api/metrics.ts";
import { HISTOGRAM_BINS, type Report } from "../../../shared/src/evaluation/report.ts";
import { CHANNELS, type Channel } from "../../../shared/src/message.ts";
import { VERDICTS, type Verdict } from "../../../shared/src/result.ts";
import { CHANNEL_NAMES } from "../names.ts";
import { smallTestNotice } from "../report/test-size.ts";
import { barChart, type BarSeries } from "../ui/chart.ts";
import type { Child } from "../ui/dom.ts";
import { formatCount, formatPercent, plural, sentenceCase } from "../ui/format.ts";
import { card, emptyState, notice, stats, TONE_OF, type Tone } from "../ui/layout.ts";
import { measureDrift, sum } from "./drift.ts";

/** Below this many messages, chance alone moves the scores a long way. */
const FEWEST_FOR_DRIFT = 200;
const NOTABLE_DRIFT = 0.15;

function eventCounts({ periods }: Metrics, event: CountedEvent): number[] {
  return periods.map(({ events }) => events[event]);
}

function verdictCounts({ periods }: Metrics, channel: Channel, verdict: Verdict): number[] {
  return periods.map(({ verdicts }) => verdicts[channel][verdict]);
}

export function checkedOn(metrics: Metrics, channel: Channel): number {
  return sum(VERDICTS.flatMap((verdict) => verdictCounts(metrics, channel, verdict)));
}

export function totals(metrics: Metrics): HTMLElement {
  const events = (...names: CountedEvent[]): number => sum(names.flatMap((name) => eventCounts(metrics, name)));
  const called = (verdict: Verdict): number =>
    sum(CHANNELS.flatMap((channel) => verdictCounts(metrics, channel, verdict)));
  const checked = sum(VERDICTS.map(called));
  const ofChecked = (count: number): Child => checked > 0 && `${formatPercent(count / checked)} of all`;
  const disagreed = events("feedback-missed-scam", "feedback-false-alarm");
  return stats([
    {
      label: "Checked",
      value: formatCount(checked),
      detail: `${formatCount(events("decided-by-rule", "decided-by-label"))} by rule or label`,
    },
    { label: "Scam", value: formatCount(called("scam")), detail: ofChecked(called("scam")) },
    { label: "Suspicious", value: formatCount(called("suspicious")), detail: ofChecked(called("suspicious")) },
    {
      label: "Feedback against",
      value: formatCount(disagreed),
      detail: `of ${plural(disagreed + events("feedback-agreed"), "report")}`,
    },
    {
      label: "Failed forwards",
      value: formatCount(events("forward-failed")),
      detail: `${formatCount(events("forward-dead"))} given up`,
    },
  ]);
}

function overTime({ step, periods }: Metrics, title: string, series: BarSeries[], empty: string): HTMLElement {
  if (series.every(({ values }) => sum(values) === 0)) return emptyState(empty);
  const parts: Intl.DateTimeFormatOptions =
    step === "hour" ? { hour: "2-digit", minute: "2-digit" } : { day: "numeric", month: "short" };
  const labels = periods.map(({ start }) => new Date(start).toLocaleString("en-GB", { ...parts, timeZone: "UTC" }));
  return barChart({ title, category: `${sentenceCase(step)} (UTC)`, labels, series, stacked: true });
}

export function verdictsCard(metrics: Metrics, channel: Channel): HTMLElement {
  const title = `${CHANNEL_NAMES[channel]} verdicts`;
  const series = VERDICTS.map((verdict) => ({
    name: sentenceCase(verdict),
    tone: TONE_OF[verdict],
    values: verdictCounts(metrics, channel, verdict),
  }));
  return card(
    { title, hint: `By ${metrics.step}, in UTC.` },
    overTime(metrics, title, series, "Nothing was checked in this period."),
  );
}

function driftNotice(count: number, distance: number, scamShare: number): HTMLElement {
  if (count < FEWEST_FOR_DRIFT)
    return notice("neutral", `Too few to judge drift: ${count} of the ${FEWEST_FOR_DRIFT} messages needed.`);
  const figures = `${formatPercent(distance)} of messages score differently from a test set with ${formatPercent(scamShare)} scams.`;
  return distance >= NOTABLE_DRIFT
    ? notice("warn", `Drifting: ${figures} Look in the review queue for new mistakes.`)
    : notice("good", `Close to the report: ${figures}`);
}

export function driftCard(metrics: Metrics, report: Report, channel: Channel): HTMLElement {
  const title = `${CHANNEL_NAMES[channel]} drift`;
  const heading = { title, hint: "The live model's probabilities against its report's, at the same share of scams." };
  const evaluation = report.channels[channel]?.evaluation;
  const count = sum(metrics.scores[channel]);
  if (!evaluation) return card(heading, emptyState("The live model's report does not cover this channel."));
  if (count === 0) return card(heading, emptyState("The live model has scored nothing in this period."));
  const { live, expected, distance, scamShare } = measureDrift(metrics.scores[channel], evaluation.histogram);
  return card(
    heading,
    barChart({
      title,
      category: "Probability",
      labels: live.map((_share, bin) => `${bin / HISTOGRAM_BINS}–${(bin + 1) / HISTOGRAM_BINS}`),
      series: [
        { name: "Live", values: live, tone: "accent" },
        { name: "Report", values: expected, tone: "neutral" },
      ],
      format: formatPercent,
    }),
    smallTestNotice(evaluation) ?? driftNotice(count, distance, scamShare),
  );
}

export function familiesCard({ families }: Metrics): HTMLElement {
  const title = "Scam families";
  const ranked = Object.entries(families).sort(([, one], [, other]) => other - one);
  const series = [{ name: "Messages", values: ranked.map(([, count]) => count), tone: "bad" as const }];
  return card(
    { title, hint: "Among the messages that earned a warning." },
    ranked.length === 0
      ? emptyState("No family was named in this period.")
      : barChart({ title, category: "Family", horizontal: true, labels: ranked.map(([family]) => family), series }),
  );
}

function eventsCard(
  metrics: Metrics,
  title: string,
  hint: string,
  events: [CountedEvent, string, Tone][],
): HTMLElement {
  const series = events.map(([event, name, tone]) => ({ name, tone, values: eventCounts(metrics, event) }));
  return card({ title, hint }, overTime(metrics, title, series, "None in this period."));
}

export function feedbackCard(metrics: Metrics): HTMLElement {
  return eventsCard(metrics, "Feedback", "Whether reporters agreed with the model, before review.", [
    ["feedback-false-alarm", "False alarm", "bad"],
    ["feedback-missed-scam", "Missed scam", "warn"],
    ["feedback-agreed", "Agreed", "good"],
  ]);
}

export function forwardingCard(metrics: Metrics): HTMLElement {
  return eventsCard(metrics, "Forwarding", "Attempts to pass messages on to your own address.", [
    ["forward-dead", "Given up", "bad"],
    ["forward-failed", "Failed attempt", "warn"],
    ["forward-sent", "Sent", "good"],
  ]);
}
