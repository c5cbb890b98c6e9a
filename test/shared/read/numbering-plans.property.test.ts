import fc from "fast-check";
import { getCountries, PhoneNumber } from "libphonenumber-js/max";
import mobiles from "libphonenumber-js/mobile/examples";
import { expect, test } from "vitest";
import { planOf, typeIn } from "../../../shared/src/read/contacts/numbering-plans.ts";

const options = { numRuns: Number(process.env.FUZZ_RUNS ?? 3000), seed: Number(process.env.FUZZ_SEED ?? 1) };

test("the compiled plans give a number the type that the library gives it", () => {
  const types = new Set();
  const starts = fc.oneof(fc.stringMatching(/^\d{0,3}$/), fc.constantFrom("800", "900"));
  fc.assert(
    fc.property(fc.constantFrom(...getCountries()), starts, (country, start) => {
      const national = start + mobiles[country].slice(start.length);
      const plan = planOf(country);
      const type = Object.assign(new PhoneNumber(`+${plan.code}${national}`), { country }).getType();
      expect(typeIn(plan, national)).toBe(type?.replace("_OR_MOBILE", ""));
      types.add(type);
    }),
    options,
  );
  expect([...types]).toEqual(expect.arrayContaining(["MOBILE", "FIXED_LINE", "TOLL_FREE", "PREMIUM_RATE", undefined]));
});
