// Thresholds live in the model file, so going back to older weights would also undo those that the operator has set since.
import type { ModelList, ModelVersion } from "../api/models.ts";
import { withThresholds } from "../evaluation/new-thresholds.ts";
import { chosenResult, type Report } from "../evaluation/report.ts";
import { CHANNELS, type Channel } from "../message.ts";
import { decodeContents } from "../model/file/format.ts";
import type { ModelContents, Thresholds } from "../model/file/types.ts";
import { pointAt } from "./sweeps.ts";

type ByChannel = Partial<Record<Channel, Thresholds>>;
type Parts = Pick<ModelVersion, "parts">;

/** How far a kept threshold can move, to reach a step of another model's sweep. */
const HALF_A_STEP = 0.005;

/** Marks a version as the operator's choice of thresholds. */
export const thresholdsNote = (channel: Channel, from: string): string =>
  `New ${channel === "sms" ? "SMS" : "E-mail"} thresholds for ${from}`;
export const keptNote = (from: string): string => `Your thresholds on ${from}`;

/** The command of version 0.1.0 wrote "sms" and "email". */
const setsThresholds = ({ note }: ModelVersion, channel: Channel): boolean =>
  note.toLowerCase().replace("-", "").startsWith(`new ${channel} thresholds for `);

export function sameThresholds(one?: Thresholds, other?: Thresholds, within = 0): boolean {
  if (!one || !other) return false;
  return Math.abs(one.scam - other.scam) <= within && Math.abs(one.suspicious - other.suspicious) <= within;
}

/** The channels that `before` has a part for, and `after` has not. */
export function lostChannels({ parts: before }: Parts, { parts: after }: Parts): Channel[] {
  return CHANNELS.filter((channel) => before[channel] && !after[channel]);
}

/** The channels that both have, with different thresholds. */
export function thresholdChanges({ parts: before }: Parts, { parts: after }: Parts): Channel[] {
  return CHANNELS.filter(
    (channel) =>
      before[channel] && after[channel] && !sameThresholds(before[channel].thresholds, after[channel].thresholds),
  );
}

export function uploadedAfter({ models }: ModelList, id: string): ModelVersion[] {
  const at = models.findIndex((version) => version.id === id);
  return models.slice(0, at);
}

/** The live thresholds that the operator set after the version `id` was uploaded. */
export function thresholdsToKeep(list: ModelList, id: string): ByChannel {
  const newer = uploadedAfter(list, id);
  const live = list.models.find((version) => version.id === list.live);
  const kept: ByChannel = {};
  for (const channel of CHANNELS) {
    const thresholds = live?.parts[channel]?.thresholds;
    const isChosen = (version: ModelVersion): boolean =>
      setsThresholds(version, channel) && sameThresholds(version.parts[channel]?.thresholds, thresholds, HALF_A_STEP);
    if (thresholds && newer.some(isChosen)) kept[channel] = thresholds;
  }
  return kept;
}

/** A new version with these thresholds, each at the nearest step that its report has measured; nothing if it has them. */
export function withKeptThresholds(
  contents: ModelContents,
  report: Report,
  kept: ByChannel,
): ReturnType<typeof withThresholds> | undefined {
  let version: ReturnType<typeof withThresholds> | undefined;
  for (const channel of CHANNELS) {
    const [wanted, result] = [kept[channel], chosenResult(report, channel)];
    if (!wanted || !result || !contents.parts[channel]) continue;
    const thresholds = {
      suspicious: pointAt(result.sweep, wanted.suspicious).threshold,
      scam: pointAt(result.sweep, wanted.scam).threshold,
    };
    if (sameThresholds(thresholds, contents.parts[channel].thresholds)) continue;
    version = withThresholds(
      version ? decodeContents(version.model) : contents,
      version?.report ?? report,
      channel,
      thresholds,
    );
  }
  return version;
}
