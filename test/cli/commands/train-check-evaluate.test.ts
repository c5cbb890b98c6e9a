import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { BATCH_ROWS, BATCHES_BEFORE_THREADS } from "../../../shared/cli/check/rows.ts";
import { loadModel, readTrained } from "../../../shared/cli/model-file.ts";
import { PACKAGE_ROOT, SHIPPED_MODEL, SHIPPED_REPORT } from "../../../shared/cli/paths.ts";
import { withThresholds } from "../../../shared/src/evaluation/new-thresholds.ts";
import { chosenResult, parseReport } from "../../../shared/src/evaluation/report.ts";
import { madeUpExamples } from "../../support/made-up-examples.ts";
import { scratchFiles } from "../../support/scratch-files.ts";

const { folder, write } = scratchFiles();
const scamcheck = (...args) =>
  spawnSync(process.execPath, [join(PACKAGE_ROOT, "shared/cli/bin.js"), ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

const data = write("data.jsonl", jsonLines(madeUpExamples(150)));
const out = join(folder, "trained");
const model = ["--model", join(out, "model.bin")];
const SCAM = "urgent winner claim cash prize now";
let training;

beforeAll(() => {
  training = scamcheck("train", data, "--out", out, "--method", "bernoulli,logistic", "--folds", "3");
});

test("--version gives the package's version", () => {
  const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
  expect(scamcheck("--version").stdout).toBe(`${version}\n`);
});

describe("train", () => {
  test("writes a model and its report, with results on stdout and progress on stderr", () => {
    expect(readdirSync(out)).toEqual(["model.bin", "report.json"]);
    const report = parseReport(JSON.parse(readFileSync(join(out, "report.json"), "utf8")));
    expect(report.methods.map(({ method, crossValidation }) => [method, crossValidation.f1])).toEqual([
      ["bernoulli", 1],
      ["logistic", 1],
    ]);
    expect(training.stdout).toMatch(/3-fold F1\nbernoulli/);
    expect(training.stderr).toContain("fold 3 of 3");
  });

  test("lets only their owner read them", () => {
    expect(readdirSync(out).map((name) => statSync(join(out, name)).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  async function adapt(name, ...flags) {
    const [texts, to] = [write("few.jsonl", jsonLines(madeUpExamples(4))), join(folder, name)];
    const { stderr } = scamcheck("train", texts, "--method", "adapted", "--out", to, ...flags);
    const [adapted, { report }] = [await loadModel(to), await readTrained(to)];
    return { stderr, report, change: () => withThresholds(adapted, report, "email", { suspicious: 0.3, scam: 0.7 }) };
  }

  test("keeps the e-mail figures when it adapts to texts, so that those thresholds can be changed", async () => {
    const { report, change } = await adapt("adapted");
    const { evaluation } = JSON.parse(readFileSync(SHIPPED_REPORT, "utf8")).channels.email;
    expect(report.channels.email.evaluation).toMatchObject({ scam: evaluation.scam, mistakes: { quoted: [] } });
    expect(chosenResult(change().report, "email").thresholds).toEqual({ suspicious: 0.3, scam: 0.7 });
  });

  test("says what to do when the base model has no report", async () => {
    const { stderr, change } = await adapt("bare", "--base", write("bare.bin", readFileSync(SHIPPED_MODEL)));
    expect(stderr).toContain("with some labelled e-mails in the data");
    expect(change).toThrow("with some labelled e-mails in the data");
  });

  test("gives the LSTM the shipped word lists when it is the only method", async () => {
    const alone = join(folder, "lstm");
    scamcheck("train", write("few.jsonl", jsonLines(madeUpExamples(40))), "--out", alone, "--method", "lstm");
    const [trained, shipped] = await Promise.all([loadModel(alone), loadModel()]);
    expect(Object.keys(trained.knowledge)).toEqual(Object.keys(shipped.knowledge));
  });

  test.each([
    ["a missing file", join(folder, "absent.csv"), /no such file/],
    ["a single class", write("one.csv", "label,text\nham,hello\nham,goodbye\n"), /None of the messages is a scam/],
    ["an unknown label", write("odd.csv", "label,text\nham,hello\nperhaps,goodbye\n"), /"perhaps"/],
  ])("%s gets one sentence and no output", (_, path, cause) => {
    const { status, stdout, stderr } = scamcheck("train", path, "--out", join(folder, "never"), "--method", "centroid");
    expect([status, stdout, existsSync(join(folder, "never"))]).toEqual([1, "", false]);
    expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(cause)]);
  });
});

describe("check", () => {
  test("explains one text", () => {
    expect(scamcheck("check", SCAM, ...model).stdout).toMatch(/^Scam \(probability.*\n- The wording "\w+"/);
  });

  test("prints one line for every row, also for those that it cannot judge", () => {
    const rows = `${jsonLines([{ text: SCAM }, { text: "" }, { text: "x".repeat(20_001) }])}\nbroken\n"garden lunch"`;
    const { status, stdout } = scamcheck("check", "--file", write("rows.jsonl", rows), "--json", ...model);
    const results = stdout.trim().split("\n").map(JSON.parse);
    expect(status).toBe(0);
    expect(results.map(({ verdict, error }) => error?.code ?? verdict)).toEqual([
      "scam",
      "unknown",
      "text-too-long",
      "row-unreadable",
      "clear",
    ]);
  });

  test("keeps the order of a file long enough for threads, and the rows before a fault", () => {
    const count = BATCH_ROWS * (BATCHES_BEFORE_THREADS + 8) + 3;
    const rows = Array.from(
      { length: count },
      (_, at) => `${at % 7 ? "ham,garden lunch" : `spam,${SCAM}`} n${at}.example.com`,
    );
    const path = write("long.csv", ["label,text", ...rows, 'ham,"never closed'].join("\n"));
    const { status, stdout, stderr } = scamcheck("check", "--file", path, "--json", ...model);
    const results = stdout.trim().split("\n").map(JSON.parse);
    expect(results.map(({ verdict, links }) => `${verdict} ${links[0].domain}`)).toEqual(
      rows.map((_, at) => `${at % 7 ? "clear" : "scam"} n${at}.example.com`),
    );
    expect([status, stderr]).toEqual([1, `A quotation mark on line ${count + 2} of ${path} is never closed.\n`]);
  });

  test.each([[[]], [["--json"]]])("lets no control character reach the terminal with %j", (flags) => {
    const path = write("escape.jsonl", jsonLines([{ text: `\u001b[2J ${SCAM} http://a.example.com/\u009b2J\u202e` }]));
    expect(scamcheck("check", "--file", path, ...flags, ...model).stdout).toMatch(/^(?:[^\p{Cc}\u202e]|\n)+$/u);
  });

  test("fails without a usable model", () => {
    const { status, stdout, stderr } = scamcheck("check", SCAM, "--model", write("empty.bin", ""));
    expect([status, stdout, stderr]).toEqual([1, "", "This is not a Scamcheck model file.\n"]);
  });
});

describe("evaluate", () => {
  test("shows sources, kinds and disguises, and warns of messages that the model has seen", () => {
    const { stdout, stderr } = scamcheck("evaluate", data, ...model);
    expect(stdout).toMatch(/data +scam +50 +100\.0%[^]*personal +genuine[^]*look-alike letters/);
    expect(stderr).toMatch(/was trained on about 12\d/);
  });

  test("can leave those out", () => {
    const { classes } = JSON.parse(scamcheck("evaluate", data, "--unseen", "--json", ...model).stdout).channels.sms;
    expect(classes.scam + classes.genuine).toBeLessThanOrEqual(30);
    expect(classes.scam).toBeGreaterThan(5);
  });
});
