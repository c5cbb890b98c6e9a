import { stat } from "node:fs/promises";
import { InvalidArgumentError, type Command } from "commander";
import { MODEL_UPLOAD_BYTES } from "../../src/api/models.ts";
import { ScamcheckError } from "../../src/errors.ts";
import { unmeasuredText } from "../../src/evaluation/new-thresholds.ts";
import type { Report } from "../../src/evaluation/report.ts";
import { CHANNELS, type Example } from "../../src/message.ts";
import { METHODS, type Method, type Model } from "../../src/model/file/types.ts";
import type { BaselineOptions } from "../../src/training/baselines/options.ts";
import { DEFAULT_BUDGETS } from "../../src/training/calibration.ts";
import { runTrainingJob, type JobOptions } from "../../src/training/job.ts";
import { rememberedFor, withKeptFigures } from "../manage/adapting.ts";
import { readExamples } from "../data/examples.ts";
import { addColumnOptions, addLabelOptions, readOptionsOf, type ReadFlags } from "../data/options.ts";
import { loadModel, reportBeside, writeTrained } from "../model-file.ts";
import { positiveNumber, smallShare, wholeNumber } from "../numbers.ts";
import { labelsText, noteSkipped } from "../output/reading.ts";
import { reportText } from "../output/results.ts";
import { counted, note, printable } from "../output/terminal.ts";

interface TrainFlags extends ReadFlags, BaselineOptions {
  out: string;
  method?: Method[];
  folds?: number;
  seed: number;
  base?: string;
  testShare: number;
  scamBudget: number;
  suspiciousBudget: number;
  tune?: boolean;
  refit?: boolean;
  quoteSource?: string[];
  quotes: boolean;
}

/** With fewer test messages of a class than this, one mistake moves a figure by over three points. */
const FEW_TEST_MESSAGES = 30;

function parseMethods(list: string, earlier: Method[] = []): Method[] {
  const methods = list.split(",").map((name) => METHODS.find((method) => method === name.trim().toLowerCase()));
  if (!methods.every((method) => method !== undefined)) {
    throw new InvalidArgumentError(`The methods are ${METHODS.join(", ")}.`);
  }
  return [...earlier, ...methods];
}

async function jobOptionsOf(flags: TrainFlags, base: Model, examples: readonly Example[]): Promise<JobOptions> {
  const { seed, folds, testShare, tune, refit, maxVocabulary, tfidf, smoothing, c, trees, maxDepth, minLeaf } = flags;
  const started = performance.now();
  return {
    seed,
    folds,
    testShare,
    tune,
    refit,
    methods: flags.method,
    base,
    remembered: flags.method?.includes("adapted") ? await rememberedFor(examples) : undefined,
    baseline: { maxVocabulary, tfidf, smoothing, c, trees, maxDepth, minLeaf },
    budgets: { scam: flags.scamBudget, suspicious: flags.suspiciousBudget },
    quoteSources: flags.quotes ? flags.quoteSource : [],
    onProgress: (step) => note(`[${Math.round((performance.now() - started) / 1000)} s] ${step}`),
  };
}

function warnOfLittleData(report: Report): void {
  for (const [channel, { evaluation }] of Object.entries(report.channels)) {
    const { scam, advert, genuine } = evaluation.classes;
    if (Math.min(scam, advert + genuine) >= FEW_TEST_MESSAGES) continue;
    const held = `${counted(scam, "scam")} and ${counted(advert + genuine, "other message")}`;
    note(`Warning: the ${channel} test part has only ${held}, so its figures are rough.`);
  }
}

function warnOfSize({ length }: Uint8Array): void {
  if (length <= MODEL_UPLOAD_BYTES) return;
  const [size, limit] = [length, MODEL_UPLOAD_BYTES].map((bytes) => Math.ceil(bytes / 2 ** 20));
  note(`Warning: the model is ${size} MiB, and publish takes ${limit}. A forest shrinks with --trees or --min-leaf.`);
}

async function adaptedReport(own: Report, base: Model, basePath?: string): Promise<Report> {
  const baseReport = await reportBeside(base, basePath);
  const report = baseReport ? withKeptFigures(own, baseReport) : own;
  for (const channel of CHANNELS.filter((one) => base.parts[one] && !report.channels[one])) {
    note(unmeasuredText(channel));
  }
  return report;
}

async function train(paths: string[], flags: TrainFlags): Promise<void> {
  if ((await stat(flags.out).catch(() => undefined))?.isFile()) {
    throw new ScamcheckError("file-unwritable", `${flags.out} is a file; --out takes a folder.`);
  }
  const read = await readExamples(paths, readOptionsOf(flags));
  noteSkipped(read.skipped, flags.listSkipped);
  const base = await loadModel(flags.base);
  const trained = runTrainingJob(read.examples, await jobOptionsOf(flags, base, read.examples));
  const report = flags.method?.includes("adapted")
    ? await adaptedReport(trained.report, base, flags.base)
    : trained.report;
  await writeTrained(flags.out, { ...trained, report });
  warnOfLittleData(trained.report);
  warnOfSize(trained.model);
  console.log(labelsText(read.examples));
  console.log(reportText(trained.report));
  console.log(printable(`Wrote model ${trained.report.model} and its report to ${flags.out}.`));
}

export function addTrainCommand(program: Command): void {
  const command = program
    .command("train")
    .description("Train on labelled messages, compare the methods, and write the best model with its report")
    .argument("<data...>", "labelled tables, JSON Lines, e-mails or folders")
    .requiredOption("--out <folder>", "where to write model.bin and report.json")
    .option("--method <names>", `one or more of ${METHODS.join(", ")} (default: all but adapted)`, parseMethods)
    .option("--folds <n>", "also cross-validate with this many folds", wholeNumber(2, 100))
    .option("--seed <n>", "seed of the splits and the training", wholeNumber(0), 1)
    .option("--base <file>", "the model that adapted starts from (default: the shipped one)")
    .option("--test-share <share>", "share of the messages held out as the test part", smallShare, 0.2)
    .option("--refit", "once it is measured, fit the chosen method again with the test part included")
    .option("--scam-budget <share>", "most genuine messages to call scam", smallShare, DEFAULT_BUDGETS.scam)
    .option(
      "--suspicious-budget <share>",
      "most genuine messages to warn about",
      smallShare,
      DEFAULT_BUDGETS.suspicious,
    )
    .option("--quote-source <names...>", "let the report quote only messages of these files, named without extension")
    .option("--no-quotes", "let the report quote no message")
    .optionsGroup("Baseline methods:")
    .option("--tune", "choose smoothing, C and tree settings by cross-validation")
    .option("--max-vocabulary <n>", "keep only the most frequent words", wholeNumber(1))
    .option("--tfidf", "weight word counts by TF-IDF")
    .option("--smoothing <number>", "added to every Bayes count", positiveNumber)
    .option("--c <number>", "inverse strength of the logistic penalty", positiveNumber)
    .option("--trees <n>", "trees in the forest", wholeNumber(1, 2000))
    .option("--max-depth <n>", "greatest depth of a tree", wholeNumber(1))
    .option("--min-leaf <n>", "fewest messages in a leaf", wholeNumber(1))
    .optionsGroup("Reading files:");
  addLabelOptions(addColumnOptions(command)).action(train);
}
