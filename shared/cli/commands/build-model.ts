import { join } from "node:path";
import type { Command } from "commander";
import { learnLanguages } from "../../src/training/common/vocabulary.ts";
import { runTrainingJob } from "../../src/training/job.ts";
import { writeTrained } from "../model-file.ts";
import { reportText } from "../output/results.ts";
import { note, printable } from "../output/terminal.ts";
import { DATA_FOLDER } from "../paths.ts";
import { readOwnEmails, readPublicEmails } from "../shipped/email-data.ts";
import { fitShipped, shippedBase } from "../shipped/fit.ts";
import { readOwnSms, readPublicSms } from "../shipped/sms-data.ts";
import { gatherSources, readManifest } from "../shipped/sources.ts";

const SEED = 1;
/** About what our own method's budgets come to over all messages, so that the methods compare fairly. */
const BASELINE_BUDGETS = { scam: 0.01, suspicious: 0.05 };
const TEST_SHARE = 0.1;
const READABLE_BY_ALL = 0o644;

async function buildModel(folder: string, { out, compare }: { out: string; compare: boolean }): Promise<void> {
  await gatherSources(await readManifest(join(DATA_FOLDER, "sources.json")), folder, note);
  note("Reading the data");
  const texts = await readOwnSms();
  const own = [...texts, ...(await readOwnEmails())];
  const examples = [...own, ...(await readPublicSms(folder)), ...(await readPublicEmails(folder))];
  const base = await shippedBase(folder);
  const vocabulary = learnLanguages(examples, base.lookups.lexicon);
  const trained = runTrainingJob(examples, {
    seed: SEED,
    base,
    testShare: TEST_SHARE,
    refit: true,
    budgets: BASELINE_BUDGETS,
    methods: compare ? undefined : ["scamcheck"],
    fitOwn: (training, thresholds) =>
      fitShipped(training, { seed: SEED, base, vocabulary, texts, onProgress: note }, thresholds),
    quoteSources: [...new Set(own.map(({ source }) => source))],
    onProgress: note,
  });
  await writeTrained(out, trained, READABLE_BY_ALL);
  console.log(reportText(trained.report));
  console.log(printable(`Wrote model ${trained.report.model} and its report to ${out}.`));
}

export function addBuildModelCommand(program: Command): void {
  program
    .command("build-model")
    .description("Rebuild the shipped model from our own corpus and the public data sets")
    .argument("<folder>", "where the public files are kept; missing ones are downloaded into it")
    .option("--out <folder>", "where to write model.bin and report.json", join(DATA_FOLDER, "model"))
    .option("--no-compare", "leave the other methods out of the report, which is much quicker")
    .action(buildModel);
}
