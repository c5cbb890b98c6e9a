import type { ChannelReport, Words } from "../../../shared/src/evaluation/report.ts";
import { barChart } from "../ui/chart.ts";
import { h, type Child } from "../ui/dom.ts";
import { formatDecimal, formatPercent } from "../ui/format.ts";
import { card, columns, TONE_OF } from "../ui/layout.ts";
import { table } from "../ui/table.ts";

const SIDES = ["scam", "genuine"] as const;
type Side = (typeof SIDES)[number];
const SIDE_NAMES: Record<Side, string> = { scam: "Scams", genuine: "Other messages" };

function bothSides(chartOf: (side: Side) => Child): HTMLElement {
  return columns(SIDES.map((side) => h("div", {}, h("h3", {}, SIDE_NAMES[side]), chartOf(side))));
}

/** For a page that can look words up. */
interface WordLookUp {
  onSelect(word: string): void;
  button(word: string): Child;
}

export function tellTaleCard(tellTale: Words["tellTale"], lookUp?: WordLookUp): HTMLElement {
  const chartOf = (side: Side): Child => {
    const title = `Tell-tale words of ${SIDE_NAMES[side].toLowerCase()}`;
    const rows = tellTale[side];
    return barChart({
      title,
      category: "Word",
      horizontal: true,
      labels: rows.map(({ word }) => word),
      series: [{ name: "Gap", values: rows.map(({ gap }) => Math.abs(gap)), tone: TONE_OF[side] }],
      format: formatPercent,
      onSelect: lookUp?.onSelect,
      table: table({
        caption: title,
        rows,
        columns: [
          { header: "Word", cell: ({ word }) => lookUp?.button(word) ?? word },
          { header: "In scams", numeric: true, cell: ({ scam }) => formatPercent(scam) },
          { header: "In others", numeric: true, cell: ({ genuine }) => formatPercent(genuine) },
          { header: "Gap", numeric: true, cell: ({ gap }) => formatPercent(gap) },
        ],
      }),
    });
  };
  const hint = "The gap between the share of scams and the share of other messages that use a word.";
  return card(
    { title: "Tell-tale words", hint: lookUp ? `${hint} Click a bar to look it up.` : hint },
    bothSides(chartOf),
  );
}

function topWordsCard(title: string, top: Words["top"]["text"]): HTMLElement {
  const chartOf = (side: Side): Child =>
    barChart({
      title: `${title} of ${SIDE_NAMES[side].toLowerCase()}`,
      category: "Word",
      horizontal: true,
      labels: top[side].map(({ word }) => word),
      series: [{ name: "Uses", values: top[side].map(({ count }) => count), tone: TONE_OF[side] }],
    });
  return card({ title, hint: "The most used words of each class." }, bothSides(chartOf));
}

export function topWordsCards({ top: { text, subject, body } }: Words): Child {
  return subject && body
    ? [topWordsCard("Top subject words", subject), topWordsCard("Top body words", body)]
    : topWordsCard("Top words", text);
}

export function importanceCard({ importance }: ChannelReport): Child {
  const title = "Forest feature importance";
  return (
    importance &&
    card(
      { title, hint: "How much of the random forest's separation of the classes each feature accounts for." },
      barChart({
        title,
        category: "Feature",
        horizontal: true,
        labels: importance.map(({ feature }) => feature),
        series: [{ name: "Importance", values: importance.map((entry) => entry.importance), tone: "accent" }],
        format: formatDecimal,
      }),
    )
  );
}
