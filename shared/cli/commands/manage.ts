import { Option, type Command } from "commander";
import { ScamcheckError } from "../../src/errors.ts";
import { withThresholds } from "../../src/evaluation/new-thresholds.ts";
import { CHANNELS, type Channel } from "../../src/message.ts";
import type { Thresholds } from "../../src/model/file/types.ts";
import { keptNote, thresholdsNote, thresholdsToKeep, withKeptThresholds } from "../../src/releases/kept-thresholds.ts";
import {
  acceptedExamples,
  deploymentAt,
  downloadModel,
  downloadReport,
  listModels,
  rollBack,
  URL_OPTION,
} from "../manage/deployment.ts";
import { EXPORT_FORMATS, exportText, type ExportFormat } from "../manage/export.ts";
import { openTarget, publish, release, type ReleaseFlags } from "../manage/release.ts";
import { retrain, type RetrainFlags } from "../manage/retrain.ts";
import { modelsText } from "../manage/text.ts";
import { readTrained } from "../model-file.ts";
import { positiveNumber, wholeNumber } from "../numbers.ts";
import { writePrivately } from "../output/files.ts";
import { counted, jsonLine, note } from "../output/terminal.ts";

interface UrlFlag {
  url: string;
}

async function publishFolder(folder: string, flags: UrlFlag & ReleaseFlags & { note?: string }): Promise<void> {
  const version = await readTrained(folder);
  await publish(await openTarget(deploymentAt(flags.url)), version, flags.note ?? "", flags);
}

async function promoteStored(id: string, flags: UrlFlag & { force?: boolean; ownThresholds?: boolean }): Promise<void> {
  const target = await openTarget(deploymentAt(flags.url));
  if (!target.list.models.some((version) => version.id === id)) {
    throw new ScamcheckError("not-found", `There is no model ${id}; "scamcheck models" lists them.`);
  }
  const [stored, report] = await Promise.all([
    downloadModel(target.deployment, id),
    downloadReport(target.deployment, id),
  ]);
  const kept = flags.ownThresholds ? undefined : withKeptThresholds(stored, report, thresholdsToKeep(target.list, id));
  // Kept thresholds on the live model's own weights would release nothing.
  if (!kept || kept.report.model === target.list.live) return release(target, stored, { ...flags, promote: true });
  console.log(
    `Model ${id} is older than the thresholds that you set, so they are kept; --own-thresholds uses its own.\n`,
  );
  await publish(target, kept, keptNote(id), { ...flags, promote: true });
}

async function changeThresholds(
  flags: UrlFlag & ReleaseFlags & Partial<Thresholds> & { channel: Channel },
): Promise<void> {
  if (flags.scam === undefined && flags.suspicious === undefined) {
    throw new ScamcheckError("threshold-invalid", "Give --scam, --suspicious or both.");
  }
  const target = await openTarget(deploymentAt(flags.url));
  const { live } = target;
  const current = live.parts[flags.channel]?.thresholds;
  if (!current) throw new ScamcheckError("threshold-invalid", `The live model has no ${flags.channel} part.`);
  const thresholds = { suspicious: flags.suspicious ?? current.suspicious, scam: flags.scam ?? current.scam };
  const version = withThresholds(live, await downloadReport(target.deployment, live.id), flags.channel, thresholds);
  await publish(target, version, thresholdsNote(flags.channel, live.id), flags);
}

async function showModels({ url, json }: UrlFlag & { json?: boolean }): Promise<void> {
  const list = await listModels(deploymentAt(url));
  console.log(json ? jsonLine(list) : modelsText(list));
}

async function rollBackLive({ url }: UrlFlag): Promise<void> {
  console.log(`Rolled back: model ${(await rollBack(deploymentAt(url))).live} is live.`);
}

async function exportLabels({ url, out, format }: UrlFlag & { out?: string; format?: ExportFormat }): Promise<void> {
  const examples = await acceptedExamples(deploymentAt(url));
  const text = exportText(examples, format ?? (out?.toLowerCase().endsWith(".csv") ? "csv" : "jsonl"));
  if (out === undefined) process.stdout.write(text);
  else await writePrivately(out, text);
  note(`Exported ${counted(examples.length, "accepted label")}.`);
}

export function addManageCommands(program: Command): void {
  const remote = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .requiredOption(...URL_OPTION);
  const promoting = (name: string, description: string): Command =>
    remote(name, description).option("--force", "promote even if the release check refuses");
  const publishing = (name: string, description: string): Command =>
    promoting(name, description).option("--no-promote", "only upload the new version");

  publishing("publish", "Compare a trained model with the live one, then upload and promote it")
    .argument("<folder>", "holds model.bin and report.json")
    .option("--note <text>", "shown in the list of models")
    .action(publishFolder);
  publishing("retrain", "Adapt the live model to the accepted feedback, compare, and publish")
    .option("--from-shipped", "start from the shipped model, to forget labels that have been removed")
    .option("--seed <n>", "seed of the split and the training", wholeNumber(0), 1)
    .option("--out <folder>", "also keep model.bin and report.json here")
    .action((flags: UrlFlag & RetrainFlags) => retrain(deploymentAt(flags.url), flags));
  publishing("thresholds", "Publish the live model with other thresholds")
    .option("--scam <probability>", "lowest probability that is called scam", positiveNumber)
    .option("--suspicious <probability>", "lowest probability that is called suspicious", positiveNumber)
    .addOption(new Option("--channel <name>", "the part to change").choices(CHANNELS).default("sms"))
    .action(changeThresholds);
  promoting("promote", "Compare a stored version with the live one, then promote it")
    .argument("<id>", 'as listed by "models"')
    .option("--own-thresholds", "use its thresholds, even if you have set others since")
    .action(promoteStored);
  remote("models", "List the stored versions and the latest releases")
    .option("--json", "print JSON")
    .action(showModels);
  remote("rollback", "Return to the previous model").action(rollBackLive);
  remote("export", "Write the accepted feedback as training data")
    .option("--out <file>", "write here instead of to standard output")
    .addOption(new Option("--format <name>", "default: csv for a .csv file, else jsonl").choices(EXPORT_FORMATS))
    .action(exportLabels);
}
