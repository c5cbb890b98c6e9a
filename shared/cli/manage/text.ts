import type { ModelList, ModelVersion, Release } from "../../src/api/models.ts";
import { shortened } from "../../src/evaluation/quoting.ts";
import type { Comparison, NewMistake, ReleaseCheck } from "../../src/evaluation/release-check.ts";
import type { ModelContents, Thresholds } from "../../src/model/file/types.ts";
import { lostChannels, thresholdChanges } from "../../src/releases/kept-thresholds.ts";
import { utcMinute } from "../../src/wording.ts";
import { printable, table } from "../output/terminal.ts";

const MOST_QUOTED_PER_MEASURE = 5;
const LONGEST_QUOTE = 140;
const MOST_RELEASES = 10;

function mistakeLine({ live, candidate, text, disguise }: NewMistake): string {
  return `  ${live} -> ${candidate}${disguise ? ` (${disguise})` : ""}: ${printable(shortened(text, LONGEST_QUOTE))}`;
}

/** A message can fail several measures, but is quoted once. */
function mistakesText(failed: readonly Comparison[]): string {
  const all = new Set(failed.flatMap(({ newMistakes }) => newMistakes.map(mistakeLine)));
  const quoted = new Set(
    failed.flatMap(({ newMistakes }) => newMistakes.slice(0, MOST_QUOTED_PER_MEASURE).map(mistakeLine)),
  );
  const rest = all.size > quoted.size ? [`  and ${all.size - quoted.size} more`] : [];
  return ["The candidate would newly get these wrong:", ...quoted, ...rest].join("\n");
}

export function releaseCheckText({ comparisons }: ReleaseCheck): string {
  const rows = comparisons.map(({ channel, measure, total, live, candidate, allowed, passed }) => {
    return [channel, measure, total, live, candidate, allowed, passed ? "" : "WORSE"];
  });
  const summary = table([["Channel", "Release check", "Of", "Live", "Candidate", "Allowed", ""], ...rows], 2);
  const failed = comparisons.filter(({ passed }) => !passed);
  return failed.length > 0 ? `${summary}\n\n${mistakesText(failed)}\n` : `${summary}\n`;
}

const levels = ({ suspicious, scam }: Thresholds): string =>
  `suspicious from ${+suspicious.toFixed(3)}, scam from ${+scam.toFixed(3)}`;

/** What a release changes besides the weights. */
export function partChanges(live: ModelContents, candidate: ModelContents): string[] {
  const lacking = lostChannels(live, candidate);
  return [
    ...thresholdChanges(live, candidate).map(
      (channel) =>
        `The ${channel} thresholds change: ${levels(candidate.parts[channel]!.thresholds)} (live: ${levels(live.parts[channel]!.thresholds)}).`,
    ),
    ...lacking.map((channel) => `The candidate has no ${channel} part, so its other part would judge those messages.`),
  ];
}

function partsText({ parts }: ModelVersion): string {
  return Object.entries(parts)
    .map(
      ([channel, { method, thresholds }]) =>
        `${channel}: ${method} ${thresholds.suspicious.toFixed(2)}/${thresholds.scam.toFixed(2)}`,
    )
    .join(", ");
}

function releaseRow({ at, action, model, previous, forced }: Release): string[] {
  return [utcMinute(at), forced ? `${action} (forced)` : action, previous, model];
}

export function modelsText({ models, live, previous, log }: ModelList): string {
  const versions = models.map((version) => [
    version.id,
    version.id === live ? "live" : version.id === previous ? "previous" : "",
    version.uploaded === null ? "" : utcMinute(version.uploaded),
    partsText(version),
    version.note,
  ]);
  const tables = [table([["Model", "State", "Uploaded (UTC)", "Method and thresholds", "Note"], ...versions], 5)];
  if (log.length > 0) {
    tables.push(table([["Released (UTC)", "Action", "From", "To"], ...log.slice(0, MOST_RELEASES).map(releaseRow)], 4));
  }
  return tables.join("\n\n");
}
