import fc from "fast-check";
import { expect, test } from "vitest";
import { foldClusters, splitClusters } from "../../../shared/src/evaluation/split.ts";

const RUNS = { numRuns: Number(process.env.FUZZ_RUNS ?? 100), seed: Number(process.env.FUZZ_SEED ?? 1) };
const LARGEST = 4;
const cluster = fc
  .tuple(fc.constantFrom("scam", "advert", "genuine"), fc.integer({ min: 1, max: LARGEST }))
  .map(([label, size]) => Array.from({ length: size }, () => ({ label })));
const clusters = fc.array(cluster, { maxLength: 200, size: "max" });
const scamsIn = (side) => side.flat().filter(({ label }) => label === "scam").length;

test("a split keeps clusters whole and gives the test part its share of each class", () => {
  fc.assert(
    fc.property(clusters, fc.integer(), (all, seed) => {
      const { train, test: held } = splitClusters(all, 0.2, seed);
      expect(train.length + held.length).toBe(all.length);
      expect(held.some((one) => train.includes(one))).toBe(false);
      expect(Math.abs(scamsIn(held) - 0.2 * scamsIn(all))).toBeLessThanOrEqual(LARGEST);
    }),
    RUNS,
  );
});

test("folds hold every cluster out exactly once", () => {
  fc.assert(
    fc.property(clusters, fc.integer({ min: 2, max: 7 }), (all, folds) => {
      const held = foldClusters(all, folds, 1).flatMap((split) => split.test);
      expect([held.length, new Set(held).size]).toEqual([all.length, all.length]);
    }),
    RUNS,
  );
});
