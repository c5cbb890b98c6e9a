import type { ClassSummary, DictionaryScan, Exploration } from "../../../shared/src/analytics/format.ts";
import { barChart } from "../ui/chart.ts";
import { h, type Child } from "../ui/dom.ts";
import { formatCount, formatPercent } from "../ui/format.ts";
import { badge, card, columns, stats, TONE_OF } from "../ui/layout.ts";
import { table } from "../ui/table.ts";
import type { Opened } from "./opened.ts";
import { classTone, countChart, lookUp, titled, wordButton, wordTable } from "./parts.ts";

const TERMS_SHOWN = 4;

function classesCard({ classes, messages }: Exploration): HTMLElement {
  const spread = ({ least, median, most }: ClassSummary["words"]): string =>
    `${formatCount(median)} (${formatCount(least)}–${formatCount(most)})`;
  return card(
    { title: "Classes", hint: "Lengths are the median, with the shortest and the longest." },
    table({
      caption: "Classes and lengths",
      rows: classes,
      columns: [
        { header: "Class", cell: ({ name }) => badge(name, classTone(name)) },
        { header: "Messages", numeric: true, cell: (one) => formatCount(one.messages) },
        { header: "Share", numeric: true, cell: (one) => formatPercent(one.messages / messages) },
        { header: "Characters", numeric: true, cell: ({ characters }) => spread(characters) },
        { header: "Words", numeric: true, cell: ({ words }) => spread(words) },
      ],
    }),
  );
}

function tellTaleCard({ tellTale }: Exploration): Child {
  if (!tellTale) return null;
  const chartOf = (side: "scam" | "genuine", name: string): Child => {
    const [title, rows] = [`Tell-tale words of ${name.toLowerCase()}`, tellTale[side]];
    const chart = barChart({
      title,
      category: "Word",
      horizontal: true,
      labels: rows.map(({ word }) => word),
      series: [{ name: "Gap", values: rows.map(({ gap }) => Math.abs(gap)), tone: TONE_OF[side] }],
      format: formatPercent,
      onSelect: lookUp,
      table: wordTable({
        caption: title,
        rows,
        figures: {
          "In scams": ({ scam }) => formatPercent(scam),
          "In others": ({ genuine }) => formatPercent(genuine),
        },
      }),
    });
    return titled(name, chart);
  };
  return card(
    {
      title: "Tell-tale words",
      hint: "How much more of one side uses a word than of the other. Click a bar to look it up.",
    },
    columns(chartOf("scam", "Scams"), chartOf("genuine", "Other messages")),
  );
}

function dictionariesCard({ dictionaries, classes }: Exploration): HTMLElement {
  const shareOf = (scan: DictionaryScan, { name, messages }: ClassSummary): number =>
    (scan.classes.find((one) => one.name === name)?.count ?? 0) / messages;
  return card(
    { title: "Dictionaries and tone", hint: "The share of each class that uses a word of each list." },
    barChart({
      title: "Messages that use each dictionary",
      category: "Dictionary",
      horizontal: true,
      labels: dictionaries.map(({ name }) => name),
      series: classes.map((one) => ({
        name: one.name,
        values: dictionaries.map((scan) => shareOf(scan, one)),
        tone: classTone(one.name),
      })),
      format: formatPercent,
    }),
    table({
      caption: "Most used words of each dictionary",
      rows: dictionaries,
      columns: [
        { header: "Dictionary", cell: ({ name }) => name },
        { header: "Uses", numeric: true, cell: ({ uses }) => formatCount(uses) },
        {
          header: "Most used",
          cell: ({ terms }) =>
            h(
              "div",
              { class: "facts" },
              terms.slice(0, TERMS_SHOWN).map(({ name }) => wordButton(name)),
            ),
        },
      ],
    }),
  );
}

export function overviewView({ name, exploration }: Opened): Child {
  const { messages, vocabulary, campaigns, domains } = exploration;
  return [
    stats([
      { label: "Messages", value: formatCount(messages), detail: h("span", { class: "note" }, name) },
      { label: "Different words", value: formatCount(vocabulary) },
      { label: "Campaigns", value: formatCount(campaigns.total) },
      { label: "In a campaign", value: formatPercent(campaigns.messages / messages) },
    ]),
    classesCard(exploration),
    tellTaleCard(exploration),
    columns(
      dictionariesCard(exploration),
      card({ title: "Link domains" }, countChart("Messages by link domain", "Domain", "Messages", domains, "accent")),
    ),
  ];
}
