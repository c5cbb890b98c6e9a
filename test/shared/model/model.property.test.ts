import fc from "fast-check";
import { expect, test } from "vitest";
import { findLinks } from "../../../shared/src/read/links/find.ts";
import { buildHashSet, hasHash } from "../../../shared/src/tables/hash-set.ts";
import { decodeModel } from "../../../shared/src/model/load.ts";
import { context } from "../../../shared/src/signals/common/signal.ts";
import { activate, logOdds } from "../../../shared/src/model/scamcheck/network.ts";
import { openParameters } from "../../../shared/src/model/scamcheck/parameters.ts";
import { fold, originalSpan } from "../../../shared/src/read/text/fold.ts";
import { check, shipped, shippedBytes } from "../../support/shipped.ts";

const options = { numRuns: Number(process.env.FUZZ_RUNS ?? 100), seed: Number(process.env.FUZZ_SEED ?? 1) };
const PIECES = [
  ..."./:@-?$,'\n\u200b\u200dаᴀ𝐚ｗ😀क़\ud800",
  ..."http:// https:// www. .com .co.uk bit.ly/ xn-- 07700 900123 Rs [.] dot IBAN GB29 @ab Telegram 確認 ください ยืนยัน 계좌 ı PayPal verify account code share never".split(
    " ",
  ),
  " ",
  " ",
];
const texts = fc
  .array(fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: "binary", maxLength: 4 })), {
    maxLength: 60,
    size: "max",
  })
  .map((pieces) => pieces.join(""));

test("folding keeps rising offsets within the original", () => {
  fc.assert(
    fc.property(texts, (original) => {
      const folded = fold(original);
      const { length } = folded.text;
      const offsets = Array.from({ length: length + 1 }, (_, at) => originalSpan(folded, { start: at, end: at }).start);
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      expect(offsets.at(-1)).toBe(original.length);
    }),
    options,
  );
});

test("links are pieces of the text, in order, with a host", () => {
  fc.assert(
    fc.property(texts, (text) => {
      let last = 0;
      for (const { url, host, start, end } of findLinks(text)) {
        expect(text.slice(start, end)).toBe(url);
        expect(start).toBeGreaterThanOrEqual(last);
        expect(host).not.toBe("");
        last = end;
      }
    }),
    options,
  );
});

test("any text gets a probability and reasons that quote it", () => {
  fc.assert(
    fc.property(texts, (text) => {
      const { probability, reasons } = check(text);
      expect(probability >= 0 && probability <= 1).toBe(true);
      expect(reasons.length).toBeGreaterThan(0);
      for (const { quote } of reasons) expect(text).toContain(quote);
      for (const contact of check(text).contacts) expect(text).toContain(contact.text);
    }),
    options,
  );
});

test("a warning sign never lowers the score, whatever else was found", () => {
  const { network } = openParameters(shipped.parts.sms);
  const score = (names) => logOdds(network, activate(network, [{ signals: names.map((name) => context(name)) }]));
  const signs = fc.constantFrom("disguise:characters", "link:lookalike", "ask:code", "wording:whole");
  fc.assert(
    fc.property(fc.subarray(network.names), signs, (others, sign) => score([...others, sign]) >= score(others)),
    options,
  );
});

test("any changed byte or cut makes a model file refuse to open", () => {
  const positions = fc.oneof(fc.nat(64), fc.nat(shippedBytes.length - 1));
  const refusal = expect.objectContaining({ code: expect.stringMatching(/^model-(corrupt|version)$/) });
  fc.assert(
    fc.property(positions, fc.integer({ min: 1, max: 255 }), (at, flip) => {
      const damaged = shippedBytes.slice();
      damaged[at] ^= flip;
      expect(() => decodeModel(damaged)).toThrow(refusal);
      expect(() => decodeModel(shippedBytes.subarray(0, at))).toThrow(refusal);
    }),
    options,
  );
});

test("a hash set holds all that was put in it", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2 ** 32 - 1), { size: "large" }), (hashes) => {
      const table = buildHashSet(hashes);
      return hashes.every((hash) => hasHash(table, hash));
    }),
    options,
  );
});
