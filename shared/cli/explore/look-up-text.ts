import type { Corpus, Entry } from "../../src/explore/corpus.ts";
import { nameOf } from "../../src/explore/explore.ts";
import type { Campaign } from "../../src/explore/format.ts";
import { campaignsAmong, type TextLookUp, type WordLookUp } from "../../src/explore/look-up.ts";
import { LISTED } from "../../src/explore/ranking.ts";
import { termPattern } from "../../src/explore/terms.ts";
import type { ScoredWord } from "../../src/explore/tf-idf.ts";
import { counted, percent, printable } from "../output/terminal.ts";
import { campaignText, countsText, section } from "./summary-text.ts";

export interface Listing {
  /** The most messages to list. */
  limit: number;
  /** Whether to show the words in bold. */
  highlight: boolean;
}

function messageLine({ label, text }: Entry): string {
  return printable(label ? `[${label}] ${text}` : text);
}

function inBold(line: string, terms: readonly string[]): string {
  const anyTerm = new RegExp(terms.map((term) => termPattern(term).source).join("|"), "giu");
  return line.replace(anyTerm, "\u001b[1m$&\u001b[22m");
}

function scoreCells(headings: string[], words: readonly ScoredWord[]): string[][] {
  return [headings, ...words.map(({ word, score }) => [word, score.toFixed(3)])];
}

function listText(
  { entries }: Corpus,
  messages: readonly number[],
  { limit, highlight }: Listing,
  terms?: string[],
): string[] {
  const lines = messages.slice(0, limit).map((message) => messageLine(entries[message]!));
  const more = messages.length - lines.length;
  return [
    ...(highlight && terms ? lines.map((line) => inBold(line, terms)) : lines),
    ...(more > 0 ? [`… and ${more.toLocaleString("en")} more; raise --limit to list them.`] : []),
  ];
}

export function openedCampaignText(corpus: Corpus, campaign: Campaign, at: number, listing: Listing): string {
  return [campaignText(campaign, at), "", ...listText(corpus, campaign.members, listing)].join("\n");
}

export function wordLookUpText(
  corpus: Corpus,
  found: WordLookUp,
  campaigns: readonly Campaign[],
  listing: Listing,
): string {
  const { terms, messages, classes, companions, next, nearest } = found;
  const name = printable(terms.map((term) => `"${term}"`).join(" and "));
  if (messages.length === 0) return `No message holds ${name}.`;
  const listed = [
    `${counted(messages.length, "message")} with ${name}: ${countsText(classes, Infinity)}`,
    ...listText(corpus, messages, listing, terms),
  ];
  const inCampaigns = section(`Campaigns with ${name}`, [
    ["campaign", "with it", "messages"],
    ...campaignsAmong(campaigns, messages)
      .slice(0, LISTED)
      .map(({ campaign: at, count }) => [`${at + 1}. ${nameOf(campaigns[at]!.keyWords)}`, count, campaigns[at]!.size]),
  ]);
  const words = section(
    `Words around ${name}`,
    [
      ["goes with", "share", "overall"],
      ...companions.map(({ word, share, overall }) => [word, percent(share), percent(overall)]),
    ],
    [["likely next", "share"], ...next.map(({ word, share }) => [word, percent(share)])],
    scoreCells(["nearest", "cosine"], nearest),
  );
  return `${listed.join("\n")}\n\n${inCampaigns}\n\n${words}`;
}

export function textLookUpText({ entries }: Corpus, { keyWords, similar }: TextLookUp): string {
  const lines = similar.map(({ message, score }) => `${score.toFixed(3)}  ${messageLine(entries[message]!)}`);
  return [
    lines.length > 0 ? ["Similar messages", ...lines].join("\n") : "Similar messages: none.",
    section("Key words", scoreCells(["word", "TF-IDF"], keyWords)),
  ].join("\n\n");
}
