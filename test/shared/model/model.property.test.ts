import fc from "fast-check";
import { expect, test } from "vitest";
import { findLinks } from "../../../shared/src/read/links/find.ts";
import { buildHashSet, hasHash } from "../../../shared/src/tables/hash-set.ts";
import { Buffers } from "../../../shared/src/tables/buffers.ts";
import { buildHashMap, HashMap } from "../../../shared/src/tables/hash-map.ts";
import { assessWith, examine, readMessage } from "../../../shared/src/model/classify.ts";
import { plainWord } from "../../../shared/src/read/text/characters.ts";
import { readTokens } from "../../../shared/src/read/text/scan.ts";
import { hashWord } from "../../../shared/src/tables/hash.ts";
import { decodeModel } from "../../../shared/src/model/load.ts";
import { context } from "../../../shared/src/signal.ts";
import { activate, logOdds } from "../../../shared/src/model/scamcheck/network.ts";
import { openParameters } from "../../../shared/src/model/scamcheck/parameters.ts";
import { fold, originalSpan } from "../../../shared/src/read/text/fold.ts";
import { check, shipped, shippedBytes, textsOf } from "../../support/shipped.ts";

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

test("nothing of one message is left in the buffers for the next", () => {
  const { sms } = shipped.scorers;
  fc.assert(
    fc.property(texts, texts, (earlier, text) => {
      const fresh = readMessage(shipped, { text });
      const { result, outline } = examine(shipped, { text });
      check(earlier.repeat(5));
      expect(assessWith(sms, { text }).score).toBe(sms.assess(fresh).score);
      check(earlier);
      expect(check(text)).toEqual(result);
      check(earlier);
      expect([outline.contacts, outline.requests]).toEqual([fresh.contacts, fresh.requests]);
    }),
    options,
  );
});

test("a word that is read letter by letter is the same as when it is made plain whole", () => {
  const alphabets = ["aZéÀßœİıệ\u0301", "ΑΣσςάЙйЁж", "कि़्ड़"];
  const words = fc.oneof(...alphabets.map((letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1 })));
  fc.assert(
    fc.property(words, (word) => {
      const tokens = readTokens(word);
      expect([textsOf(tokens), tokens.hash[0]]).toEqual([[plainWord(word)], hashWord(plainWord(word))]);
    }),
    options,
  );
});

test("a hash map gives back what it was built from, and zero for the rest", () => {
  const keys = fc.uniqueArray(fc.integer().map((hash) => hash | 1));
  fc.assert(
    fc.property(keys, (all) => {
      const valueAt = (at) => (at % 2) * at;
      const map = new HashMap(buildHashMap(new Map(all.flatMap((key, at) => (valueAt(at) ? [[key, at]] : [])))));
      expect(all.map((key) => map.get(key))).toEqual(all.map((_, at) => valueAt(at)));
    }),
    options,
  );
});

test("buffers keep their arrays for the next message, unless they have grown large", () => {
  const buffers = new Buffers();
  const small = buffers.integers(10);
  expect(buffers.reuse().integers(20)).toBe(small);
  const large = buffers.reuse().integers(3_000_000);
  expect([large.length >= 3_000_000, buffers.reuse().integers(10).length < 1000]).toEqual([true, true]);
});
