// The shipped model beside two npm classifiers trained on its texts: npm run bench -- [PUBLIC_FOLDER [SETS_FOLDER]]
// Without arguments they learn our own corpus, and all three judge the check set.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import bayes from "bayes";
import wink from "wink-naive-bayes-text-classifier";
import prepText from "wink-naive-bayes-text-classifier/src/prep-text.js";
import { PACKAGE_ROOT, SHIPPED_MODEL } from "../../shared/cli/paths.ts";
import { readOwnSms } from "../../shared/cli/shipped/sms-data.ts";
import { CHECK_SET } from "../../shared/src/evaluation/check-set.ts";
import { labelledSets, percent, printHeader, printRow, shippedSmsData } from "../support/studies.ts";

// The built library, as users run it.
const { classify, decodeModel } = await import(join(PACKAGE_ROOT, "dist", "library.js"));

const ROUNDS = 21;
const bytes = new Uint8Array(readFileSync(SHIPPED_MODEL));
const classOf = ({ label }) => (label === "scam" ? "scam" : "other");

function winkClassifier() {
  const classifier = wink();
  classifier.definePrepTasks([prepText]);
  return classifier;
}

/** `train` returns the saved model, and `load` a function that says "scam" or something else. */
const CONTENDERS = {
  scamcheck: {
    train: () => bytes,
    load(saved) {
      const model = decodeModel(saved);
      return (text) => classify(text, model).verdict;
    },
  },
  bayes: {
    async train(examples) {
      const classifier = bayes();
      for (const example of examples) await classifier.learn(example.text, classOf(example));
      return classifier.toJson();
    },
    load(saved) {
      const classifier = bayes.fromJson(saved);
      return (text) => classifier.categorize(text);
    },
  },
  wink: {
    train(examples) {
      const classifier = winkClassifier();
      for (const example of examples) classifier.learn(example.text, classOf(example));
      return classifier.exportJSON();
    },
    load(saved) {
      const classifier = winkClassifier();
      classifier.importJSON(saved);
      classifier.consolidate();
      return (text) => classifier.predict(text);
    },
  },
};

async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { value, ms: performance.now() - start };
}

const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];

const [publicFolder, setsFolder] = process.argv.slice(2);
const training = publicFolder ? await shippedSmsData(publicFolder) : await readOwnSms();
const checks = CHECK_SET.filter(({ email }) => !email);
const sets = setsFolder ? await labelledSets(setsFolder) : { "check set": checks };
const texts = Object.values(sets).flatMap((examples) => examples.map(({ text }) => text));

console.log(
  `Trained on ${training.length} messages. Accuracy is in percent, counting only the scam verdict as a catch.\n`,
);
printHeader(["", "Messages a second", "Load, ms", ...Object.keys(sets)]);
const entries = [];
for (const [name, { train, load }] of Object.entries(CONTENDERS)) {
  const saved = await train(training);
  const loads = [];
  while (loads.length < ROUNDS) loads.push((await timed(() => load(saved))).ms);
  entries.push({ name, judge: load(saved), loadMs: median(loads), passes: [] });
}
// In turns, so that a slow spell of the machine falls on all alike.
for (let round = 0; round < ROUNDS; round++) {
  for (const { judge, passes } of entries) {
    const pass = async () => {
      for (const text of texts) await judge(text);
    };
    passes.push((await timed(pass)).ms);
  }
}
for (const { name, judge, loadMs, passes } of entries) {
  const accuracies = [];
  for (const examples of Object.values(sets)) {
    let right = 0;
    for (const { text, label } of examples) if (((await judge(text)) === "scam") === (label === "scam")) right++;
    accuracies.push(percent(right, examples.length));
  }
  printRow([name, Math.round((1000 * texts.length) / median(passes)), loadMs.toFixed(1), ...accuracies]);
}

const latencies = [];
for (const text of texts) latencies.push((await timed(() => classify(text))).ms);
latencies.sort((one, other) => one - other);
console.log(`\nOne verdict: p99 ${latencies[Math.floor(0.99 * latencies.length)].toFixed(2)} ms`);
