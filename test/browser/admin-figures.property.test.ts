import fc from "fast-check";
import { expect, it } from "vitest";
import { measureDrift, sum } from "../../dashboard/admin/traffic/drift.ts";
import { formatPercent } from "../../dashboard/admin/ui/format.ts";

const FUZZ = { numRuns: Number(process.env.FUZZ_RUNS ?? 100), seed: Number(process.env.FUZZ_SEED ?? 1) };
const bins = fc.array(fc.nat(1000), { minLength: 10, maxLength: 10 }).filter((counts) => sum(counts) > 0);

it("finds no drift in any mix of the report's own scams and other messages", () => {
  fc.assert(
    fc.property(bins, bins, fc.nat(50), fc.integer({ min: 1, max: 50 }), (scam, genuine, scams, others) => {
      const live = scam.map((count, bin) => count * scams + genuine[bin] * others);
      expect(measureDrift(live, { scam, genuine, advert: Array(10).fill(0) }).distance).toBeCloseTo(0, 6);
    }),
    FUZZ,
  );
});

it("never rounds some down to 0% or most up to 100%", () => {
  fc.assert(
    fc.property(fc.double({ min: 0, max: 1, minExcluded: true, maxExcluded: true, noNaN: true }), (share) => {
      expect(formatPercent(share)).not.toMatch(/^(0|100)(\.0)?%$/);
    }),
    FUZZ,
  );
});
