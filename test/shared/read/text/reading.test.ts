import { describe, expect, test } from "vitest";
import { read as readWith } from "../../../../shared/src/read/reading.ts";
import { fold, quote } from "../../../../shared/src/read/text/fold.ts";
import { hashWord } from "../../../../shared/src/tables/hash.ts";
import { shipped, textsOf } from "../../../support/shipped.ts";

function read(text, words = "verify your account billing netflix is locked") {
  const known = new Set(words.split(" ").map(hashWord));
  const vocabulary = { languagesOf: (hash) => Number(known.has(hash)), leastCoverage: 0, fewestWords: 0 };
  return readWith({ text }, { lexicon: shipped.lookups.lexicon, vocabulary });
}
const tokensOf = (text) => textsOf(read(text).tokens).join(" ");

describe("folding", () => {
  test.each([
    ["𝐕𝐞𝐫𝐢𝐟𝐲 ｎｏｗ", "Verify now", "styled"],
    ["🅿🅰🆈 ⓝⓞⓦ", "PAY now", "styled"],
    ["PayРal", "PayPal", "look-alike"],
    ["lo\u00adgin", "login", "hidden"],
  ])("%s", (text, plain, kind) => expect(fold(text)).toMatchObject({ text: plain, disguises: [{ kind }] }));

  test.each(["Привет, как дела? Скоро буду", "Καλημέρα, θα έρθω στις έξι", "café naïve", "क्\u200dषमा करें"])(
    "leaves %s alone",
    (text) => expect(fold(text)).toMatchObject({ text, disguises: [] }),
  );

  test.each(["ＳＭＳの認証コードは１２３４です", "[Web발신] ＫＢ국민 Ⓐ등급"])(
    "wide letters in %s are no disguise",
    (text) => {
      expect(fold(text).disguises).toEqual([]);
    },
  );

  test("a unit is no disguise", () => expect(fold("take 50μg daily").disguises).toEqual([]));

  test("spans lead back to the original", () => {
    const folded = fold("to 𝐯𝐞\u200b𝐫𝐢𝐟𝐲 it");
    expect(quote(folded, { start: 3, end: 9 })).toBe("𝐯𝐞\u200b𝐫𝐢𝐟𝐲");
  });
});

// Stored models depend on these tokens.
describe("tokens", () => {
  test.each([
    [
      "Pay $1.99 or Rs.25,00,000 or INR742 by 12/03/26 10:45",
      "pay <small-amount> or <round-amount> or <amount> by <date> <time>",
    ],
    ["Don't share 482913!!! A/c XX4417", "dont share <code> ! a / c <masked>"],
    ["Call +1 (202) 555-0143 or 1800 425 3800, Ref 3201204874071", "call <phone> or <freephone> , ref <reference>"],
    ["1,99 € o Rp1.500.000 o R$ 49,90 o 3,000円", "<small-amount> o <round-amount> o <amount> o <round-amount>"],
    ["HESABINIZ İPTAL, hesabınız iptal", "hesabiniz iptal , hesabiniz iptal"],
    ["l'adresse über", "l adresse uber"],
    ["至急確認 계좌 ยืนยัน", "至 急 確 認 계 좌 ยื น ยั น"],
    ["see bit.ly/3xYz, 24hrs, k7Q2xL", "see <link> , <number>hrs , <mixed>"],
  ])("%s", (text, tokens) => expect(tokensOf(text)).toBe(tokens));

  test.each([
    ["v3r1fy y0ur acc0unt", ["digits"]],
    ["v e r i f y y o u r account", ["spaced"]],
    ["V.E.R.I.F.Y your account", ["spaced"]],
    ["vreify your acocunt", []],
    ["ver!fy your acc-ount", []],
    ["vérify your accöunt", []],
  ])("%s is restored", (text, kinds) => {
    expect(tokensOf(text)).toBe("verify your account");
    expect(read(text).disguises.map(({ kind }) => kind)).toEqual(kinds);
  });

  test("a reference that spells a word by chance is no disguise", () => {
    expect(read("ticket e995", "eggs").disguises).toEqual([]);
    expect(read("fresh 3ggs", "eggs").disguises).toMatchObject([{ kind: "digits" }]);
  });

  test("a capital I for an l is restored", () => expect(tokensOf("NETFLlX biIIing")).toBe("netflix billing"));
});
