import { createHash } from "node:crypto";
import type { ModelList } from "../../src/api/models.ts";
import type { Example } from "../../src/message.ts";
import { decodeModel } from "../../src/model/load.ts";
import { thresholdsToKeep, uploadedAfter, withKeptThresholds } from "../../src/releases/kept-thresholds.ts";
import { runTrainingJob } from "../../src/training/job.ts";
import { rememberedFor } from "./adapting.ts";
import { writeTrained } from "../model-file.ts";
import { counted, note } from "../output/terminal.ts";
import { acceptedExamples, downloadReport, type Deployment } from "./deployment.ts";
import { openTarget, publish, release, type ReleaseFlags, type Target } from "./release.ts";
import { retrainedReport } from "./retrained-report.ts";

export interface RetrainFlags extends ReleaseFlags {
  seed: number;
  fromShipped?: boolean;
  out?: string;
}

/** Names what a version learnt from, so that a scheduled run can tell when there is nothing new. An upgrade can bring another shipped model. */
function noteFor(examples: readonly Example[], { fromShipped }: RetrainFlags, shippedId: string): string {
  const digest = createHash("sha256")
    .update(JSON.stringify(fromShipped ? [shippedId, examples] : examples))
    .digest("hex")
    .slice(0, 12);
  const labels = examples.length > 0 ? counted(examples.length, "accepted label") : "no labels";
  return `Retrained on ${labels} (set ${digest})${fromShipped ? ", from the shipped model" : ""}`;
}

/** Whether a later retraining has gone live, which may hold labels that have been removed since. */
function isSuperseded(list: ModelList, id: string): boolean {
  const later = uploadedAfter(list, id).filter((version) => version.note.startsWith("Retrained on "));
  const lastOfThese = list.log.find(
    ({ model, previous }) => model === id || previous === id || later.some((version) => version.id === model),
  );
  return lastOfThese !== undefined && later.some((version) => version.id === lastOfThese.model);
}

const hasLearnt = ({ live }: Target): boolean => Object.values(live.parts).some(({ method }) => method === "adapted");

export async function retrain(deployment: Deployment, flags: RetrainFlags): Promise<void> {
  const [target, examples] = await Promise.all([openTarget(deployment), acceptedExamples(deployment)]);
  const { list, live, shipped } = target;
  if (examples.length === 0 && !(flags.fromShipped && hasLearnt(target))) {
    const hint = hasLearnt(target) ? " To forget labels that have been removed, add --from-shipped." : "";
    return console.log(`No feedback has been accepted, so there is nothing to learn.${hint}`);
  }

  // Without this, a schedule would bring back every night the version that an admin had rolled back.
  const versionNote = noteFor(examples, flags, shipped.id);
  const earlier = list.models.find((version) => version.note === versionNote);
  if (earlier && !(flags.fromShipped && isSuperseded(list, earlier.id))) {
    const state = earlier.id === list.live ? "is live" : `is not live; "scamcheck promote ${earlier.id}" releases it`;
    return console.log(`There is nothing new: model ${earlier.id} has learnt these labels and ${state}.`);
  }

  const start = flags.fromShipped ? shipped : live;
  const startReport = await downloadReport(deployment, start.id);
  const kept = flags.fromShipped
    ? withKeptThresholds(shipped, startReport, thresholdsToKeep(list, shipped.id))
    : undefined;
  if (kept) note("Keeping the thresholds that you set.");
  if (examples.length === 0) {
    note("No labels are left, so the model forgets them all.");
    return kept ? publish(target, kept, versionNote, flags) : release(target, shipped, flags);
  }

  note(`Adapting model ${start.id} to ${counted(examples.length, "accepted label")}.`);
  const base = kept ? decodeModel(kept.model) : start;
  const trained = runTrainingJob(examples, {
    methods: ["adapted"],
    remembered: await rememberedFor(examples),
    base,
    seed: flags.seed,
  });
  const version = { model: trained.model, report: retrainedReport(start, kept?.report ?? startReport, trained) };
  if (flags.out) await writeTrained(flags.out, version);
  await publish(target, version, versionNote, flags);
}
