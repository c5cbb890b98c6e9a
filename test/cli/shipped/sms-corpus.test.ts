import { expect, test } from "vitest";
import { readOwnSms } from "../../../shared/cli/shipped/sms-data.ts";
import { CHECK_SET } from "../../../shared/src/evaluation/check-set.ts";
import { normalisedText } from "../../../shared/src/evaluation/duplicates.ts";
import { classCounts } from "../../../shared/src/evaluation/evaluate.ts";
import { FAMILIES } from "../../../shared/src/result.ts";

const corpus = await readOwnSms();

test("holds more genuine texts than scams, and at most 20,000 in all", () => {
  const { scam, genuine } = classCounts(corpus);
  expect(genuine).toBeGreaterThan(scam);
  expect(corpus.length).toBeLessThanOrEqual(20_000);
});

test("has every family of scam, and no other", () => {
  const kinds = new Set(corpus.filter(({ label }) => label === "scam").map(({ kind }) => kind));
  expect(kinds).toEqual(new Set([...FAMILIES, "other"]));
});

test("holds nothing from the check set", () => {
  const checks = new Set(CHECK_SET.map(({ text }) => normalisedText(text)));
  expect(corpus.filter(({ text }) => checks.has(normalisedText(text)))).toEqual([]);
});
