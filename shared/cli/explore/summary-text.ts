import { nameOf } from "../../src/explore/explore.ts";
import type { Campaign, ClassSummary, DictionaryScan, Exploration, Sighting } from "../../src/explore/format.ts";
import type { Count } from "../../src/explore/ranking.ts";
import { periodName } from "../../src/explore/timeline.ts";
import { shortened } from "../../src/evaluation/quoting.ts";
import { utcMinute } from "../../src/wording.ts";
import { counted, percent, printable, table } from "../output/terminal.ts";

const MOST_CAMPAIGNS = 10;
const MOST_IN_LINE = 5;
const EXAMPLE_CHARACTERS = 160;
const TOP_HEADINGS = { words: "word", subject: "in subject", body: "in body", pairs: "pair", triples: "triple" };

type Cells = (string | number)[][];

/** "bit.ly (4), t.co (1)" */
export function countsText(counts: readonly Count[], most: number = MOST_IN_LINE): string {
  const shown = counts.slice(0, most).map(({ name, count }) => `${name} (${count.toLocaleString("en")})`);
  return printable([...shown, ...(counts.length > most ? ["…"] : [])].join(", "));
}

/** Tables in columns under a title. One with no rows below its heading is left out. */
export function section(title: string, ...tables: Cells[]): string {
  const blocks = tables.filter(({ length }) => length > 1).map((rows) => table(rows).split("\n"));
  const widths = blocks.map((lines) => Math.max(...lines.map(({ length }) => length)));
  const lines = Array.from({ length: Math.max(0, ...blocks.map(({ length }) => length)) }, (_, row) =>
    blocks
      .map((block, at) => (block[row] ?? "").padEnd(widths[at]!))
      .join("    ")
      .trimEnd(),
  );
  return lines.length > 0 ? [printable(title), ...lines].join("\n") : `${printable(title)}: none.`;
}

const countCells = (heading: string, unit: string, counts: readonly Count[]): Cells => [
  [heading, unit],
  ...counts.map(({ name, count }) => [name, count]),
];

function classesText({ messages, vocabulary, classes }: Exploration): string {
  const spread = ({ least, median, most }: ClassSummary["words"]): string => `${median} (${least}-${most})`;
  return section(`${counted(messages, "message")}, ${counted(vocabulary, "different word")}`, [
    ["class", "messages", "share", "median characters", "median words"],
    ...classes.map((one) => [
      one.name,
      one.messages,
      percent(one.messages / messages),
      spread(one.characters),
      spread(one.words),
    ]),
  ]);
}

function classWordsText({ name, top, likeliest }: ClassSummary): string[] {
  const tables = Object.entries(TOP_HEADINGS).map(([list, heading]) =>
    countCells(heading, "uses", top[list as keyof typeof top] ?? []),
  );
  return [
    section(`Top words and n-grams: ${name}`, ...tables),
    section(`Words by conditional probability: ${name}`, [
      ["word", "P(word | class)", "P(class | word)"],
      ...likeliest.map(({ word, wordGivenClass, classGivenWord }) => [
        word,
        wordGivenClass.toFixed(3),
        classGivenWord.toFixed(3),
      ]),
    ]),
  ];
}

function tellTaleText({ tellTale }: Exploration): string[] {
  if (!tellTale) return [];
  const side = (heading: string, rows: typeof tellTale.scam): Cells => [
    [heading, "in scams", "in others", "gap"],
    ...rows.map(({ word, scam, genuine, gap }) => [word, percent(scam), percent(genuine), percent(gap)]),
  ];
  return [section("Tell-tale words", side("of scams", tellTale.scam), side("of others", tellTale.genuine))];
}

function dictionariesText({ dictionaries, classes }: Exploration): string {
  const shares = (scan: DictionaryScan): string[] =>
    scan.classes.map(({ count }, at) => percent(count / classes[at]!.messages));
  return section(
    "Dictionaries and tone, with the share of each class that uses them",
    [
      ["dictionary", "uses", "messages", ...classes.map(({ name }) => name)],
      ...dictionaries.map((scan) => [scan.name, scan.uses, scan.messages, ...shares(scan)]),
    ],
    [["most used"], ...dictionaries.map(({ terms }) => [countsText(terms, 3)])],
  );
}

function seenText({ position, time }: Sighting): string {
  if (time === undefined) return `at message ${position}`;
  return `${utcMinute(time)} UTC`;
}

const exampleText = (text: string): string => printable(shortened(text, EXAMPLE_CHARACTERS));

/** `at` is its position among the campaigns. */
export function campaignText(campaign: Campaign, at: number): string {
  const { keyWords, size, classes, example, firstSeen, lastSeen, domains } = campaign;
  const links = domains.length > 0 ? `links to ${countsText(domains)}` : "no links";
  return [
    `${at + 1}. ${nameOf(keyWords)}: ${counted(size, "message")}; ${countsText(classes)}`,
    `First seen ${seenText(firstSeen)}, last seen ${seenText(lastSeen)}; ${links}`,
    exampleText(example),
  ].join("\n    ");
}

function campaignsText({ campaigns: { total, messages, largest } }: Exploration): string {
  if (total === 0) return "Campaigns: none.";
  const cut = total > MOST_CAMPAIGNS ? `; the ${MOST_CAMPAIGNS} largest` : "";
  const heading = `Campaigns: ${total.toLocaleString("en")}, holding ${counted(messages, "message")}${cut}`;
  return [`${heading} (--campaign N lists one)`, ...largest.slice(0, MOST_CAMPAIGNS).map(campaignText)].join("\n");
}

function topicsText({ topics, timeline }: Exploration): string {
  if (topics.length === 0) return "Topics: none.";
  const blocks = topics.map(({ words, share, classes, overTime, examples }) => {
    const lines = [`${percent(share)}: ${words.join(", ")}`];
    const shares = classes.filter(({ count }) => count > 0).map((one) => `${percent(one.share)} of ${one.name}`);
    if (classes.length > 1) lines.push(printable(shares.join(", ")));
    const most = Math.max(0, ...overTime);
    const peak = timeline?.periods[overTime.indexOf(most)];
    if (peak && most > 0)
      lines.push(`Busiest ${timeline.unit}: ${periodName(timeline, peak.start)}, with ${counted(most, "message")}`);
    return [...lines, ...examples.slice(0, 1).map(exampleText)].join("\n    ");
  });
  return ["Topics, with their shares of the messages", ...blocks].join("\n");
}

export function summaryText(exploration: Exploration): string {
  const { classes, shares, domains } = exploration;
  const overall = [["word", "share"], ...shares.map(({ word, share }) => [word, percent(share)])];
  return [
    classesText(exploration),
    campaignsText(exploration),
    topicsText(exploration),
    section("Link domains", countCells("domain", "messages", domains)),
    dictionariesText(exploration),
    ...tellTaleText(exploration),
    ...(classes.length > 1 ? [section("Words by their share of all messages", overall)] : []),
    ...classes.flatMap(classWordsText),
  ].join("\n\n");
}

export function scanText({ name, uses, messages, classes, terms }: DictionaryScan): string {
  const heading = `Dictionary ${name}: ${counted(uses, "use")} in ${counted(messages, "message")}`;
  if (uses === 0) return `${printable(heading)}.`;
  return section(`${heading}; ${countsText(classes, Infinity)}`, countCells("term", "uses", terms));
}
