import { describe, expect, test } from "vitest";
import { disguiseText, DISGUISES } from "../../../shared/src/evaluation/disguises.ts";
import { removeDuplicates } from "../../../shared/src/evaluation/duplicates.ts";
import { evaluate } from "../../../shared/src/evaluation/evaluate.ts";
import { averagePrecision, metricsOf, rateOf, sweepOf } from "../../../shared/src/evaluation/metrics.ts";
import { parseReport } from "../../../shared/src/evaluation/report.ts";
import { wordsOf } from "../../../shared/src/evaluation/words.ts";
import { decodeModel } from "../../../shared/src/model/load.ts";
import { runTrainingJob } from "../../../shared/src/training/job.ts";
import { madeUpExamples } from "../../support/made-up-examples.ts";

const trained = runTrainingJob(madeUpExamples(150), { seed: 1, methods: ["multinomial"] });
const example = (text, label, source = "a") => ({ text, label, source });

describe("metrics", () => {
  const scored = [0.9, 0.8, 0.8, 0.2].map((score, at) => ({ score, isScam: at < 2 }));

  test("a ratio without a denominator is null", () => {
    expect(metricsOf({ tp: 0, fn: 2, fp: 0, tn: 2 })).toMatchObject({
      precision: null,
      recall: 0,
      f1: 0,
      accuracy: 0.5,
    });
  });

  test("Wilson intervals", () => {
    expect(rateOf(81, 263)).toMatchObject({ low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
    expect(rateOf(0, 20)).toMatchObject({ low: 0, high: expect.closeTo(0.1611, 4) });
  });

  test("the sweep counts at each threshold and marks the best F1", () => {
    const { points, best } = sweepOf(scored, [0.85, 0.1, 0.8]);
    expect(points.map(({ tp, fp }) => `${tp} ${fp}`)).toEqual(["2 2", "2 1", "1 0"]);
    expect(best).toBe(1);
  });

  test("average precision takes tied scores together", () => {
    expect(averagePrecision(scored)).toBeCloseTo((1 + 2 / 3) / 2, 5);
  });
});

test("conflicting labels follow the majority, and an even conflict is dropped", () => {
  const { examples, duplicates, conflicts } = removeDuplicates(
    [
      example("one", "genuine"),
      example("One", "scam"),
      example("one ", "scam"),
      example("two", "scam"),
      example("two", "advert", "private"),
    ],
    { quoteSources: ["a"] },
  );
  expect(examples).toEqual([example("One", "scam")]);
  expect(duplicates).toBe(4);
  expect(conflicts).toEqual({ total: 2, quoted: [{ text: "one", labels: ["scam", "genuine"] }] });
});

test("tell-tale words compare shares of messages, and top words count uses", () => {
  const { tellTale, top } = wordsOf([
    example("win win cash", "scam"),
    example("win", "scam"),
    example("cash lunch", "genuine"),
  ]);
  expect(tellTale.scam).toEqual([{ word: "win", scam: 1, genuine: 0, gap: 1 }]);
  expect(tellTale.genuine.map(({ word, gap }) => `${word} ${gap}`)).toEqual(["lunch -1", "cash -0.5"]);
  expect(top.text.scam[0]).toEqual({ word: "win", count: 3 });
});

test("evaluates by source, with mistakes and the cost of disguises", () => {
  const scam = "claim cash prize winner urgent reward";
  const evaluation = evaluate(decodeModel(trained.model), [
    example(scam, "scam"),
    example("dinner in the garden after football", "scam", "b"),
    example("lunch with grandma and the puppy", "genuine", "b"),
  ]);
  expect(evaluation.scam).toMatchObject({ tp: 1, fn: 1, fp: 0, tn: 1 });
  expect(evaluation.bySource.map(({ name, label, warned }) => [name, label, warned.count])).toEqual([
    ["a", "scam", 1],
    ["b", "scam", 0],
    ["b", "genuine", 0],
  ]);
  expect(evaluation.histogram.scam).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
  expect(evaluation.mistakes.quoted).toMatchObject([{ source: "b", label: "scam", verdict: "clear" }]);
  expect(evaluation.disguises.find(({ disguise }) => disguise === "small capitals").cost).toBe(50);
});

test.each(DISGUISES)("%s changes the wording, repeatably, and leaves links alone", (disguise) => {
  const text =
    "Your parcel cannot leave our depot until someone settles this small charge: https://depot.example.com/pay-here or visit rebook.example.net/parcel before tomorrow evening";
  const disguised = disguiseText(text, disguise, 3);
  expect(disguised).not.toBe(text);
  expect(disguised).toBe(disguiseText(text, disguise, 3));
  expect(disguised).toContain(" https://depot.example.com/pay-here ");
  expect(disguised).toContain(" rebook.example.net/parcel ");
});

test.each([
  [null, /not a JSON object/],
  [{ ...trained.report, version: 99 }, /version 99/],
  [{ ...trained.report, methods: [{ ...trained.report.methods[0], test: {} }] }, /methods\.0\.test\.tp/],
  [{ ...trained.report, channels: {} }, /no results/],
])("refuses a bad report, naming the cause (%#)", (json, message) => {
  expect(() => parseReport(json)).toThrow(message);
});
