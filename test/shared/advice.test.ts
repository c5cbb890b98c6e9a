import { readdirSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { LOCALES } from "../../shared/src/advice/catalogue.ts";
import { defang } from "../../shared/src/advice/defang.ts";
import { adviceFor, resolveCountry } from "../../shared/src/advice/index.ts";
import { matchLanguage } from "../../shared/src/advice/locale.ts";
import { markQuotes } from "../../shared/src/advice/marks.ts";
import { parseOperatorChannels } from "../../shared/src/advice/operator-channels.ts";
import { toReason } from "../../shared/src/reasons.ts";
import { FAMILIES } from "../../shared/src/result.ts";

const SCAM = { verdict: "scam", family: null, reasons: [], links: [], channel: "sms", truncated: false };
const advise = (changes, options = {}) => adviceFor({ ...SCAM, ...changes }, { country: "GB", ...options });
const contacts = (steps) => steps.map(({ contact }) => contact);

/** The same shape, with each wording replaced by the slots it uses. */
function slotsOf(value) {
  if (typeof value === "string") return value.trim() ? [...new Set(value.match(/\{\w+\}/g))].sort() : "empty";
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, slotsOf(inner)]));
}

describe("languages", () => {
  it("are all in the API's catalogue", () => {
    const files = readdirSync(new URL("../../shared/src/advice/locales", import.meta.url));
    expect(Object.keys(LOCALES).map((tag) => `${tag}.ts`)).toEqual(files.sort());
  });

  it.each(Object.keys(LOCALES))("%s words every text, family and reason, with the same slots", (tag) => {
    expect(slotsOf({ ...LOCALES[tag], examples: [] })).toEqual(slotsOf({ ...LOCALES.en, examples: [] }));
    expect(Object.keys(LOCALES[tag].families)).toEqual([...FAMILIES]);
  });

  it.each([
    [["hi-IN"], "hi"],
    [["HI"], "hi"],
    [["fr", "pt-br", "en"], "pt-BR"],
    [["constructor"], "en"],
  ])("%j is matched to %s", (wanted, tag) => {
    expect(matchLanguage(wanted, ["en", "hi", "pt-BR"])).toBe(tag);
  });

  it("reword a reason from its evidence", () => {
    const advice = advise({ reasons: [toReason({ code: "urgency", quote: "now $& {brand}" })] }, { language: "hi-IN" });
    expect(advice).toMatchObject({ language: "hi", reasons: ['यह जल्दबाज़ी करवाता है: "now $& {brand}"।'] });
  });
});

describe("advice", () => {
  it("has its own words for every family", () => {
    const texts = FAMILIES.map((family) => advise({ family })).flatMap((a) => [
      a.family.name,
      a.family.next,
      a.safeCheck,
    ]);
    expect(new Set(texts).size).toBe(FAMILIES.length * 3);
  });

  it.each([
    [{ family: "wrong-number" }, "do not reply"],
    [{ family: "family" }, "old number"],
    [{ verdict: "clear", reasons: [toReason({ code: "new-number", quote: "new number" })] }, "old number"],
  ])("says that one message cannot settle %j", (changes, action) => {
    expect(advise(changes).caveats).toEqual([expect.stringContaining("cannot settle")]);
    expect(advise(changes).action).toContain(action);
  });

  it("says when only part was read, and that a code is for nobody else", () => {
    expect(advise({}).caveats).toEqual([]);
    expect(advise({ truncated: true }).caveats).toEqual([expect.stringContaining("only part")]);
    const reasons = [toReason({ code: "gives-code", quote: "482913" })];
    expect(advise({ verdict: "clear", reasons }).action).toContain("Give this code to nobody");
  });

  it("gives the channels of the country and the kind of message", () => {
    expect(contacts(advise({}, { country: "US" }).report.message)).toEqual(["7726", "ReportFraud.ftc.gov"]);
    expect(contacts(advise({ channel: "email" }).report.message)).toEqual(["report@phishing.gov.uk"]);
    expect(advise({}).report.loss[0]).toEqual({
      text: "Call 159 (it reaches your bank).",
      contact: "159",
      href: "tel:159",
    });
    expect(advise({}, { country: null }).report.loss[0].text).toBe("Tell your bank, then your local police.");
  });
});

describe("the operator's channels", () => {
  const own = { country: "*", purpose: "message", method: "web", contact: "https://help.example/report" };

  it("come before the built-in ones", () => {
    const extraChannels = JSON.stringify([own, { ...own, country: "gb", method: "app", contact: "Our Bank" }]);
    const { message } = advise({}, { extraChannels }).report;
    expect(contacts(message).slice(0, 3)).toEqual(["help.example/report", "Our Bank", "7726"]);
    expect(message[0].href).toBe("https://help.example/report");
  });

  it.each([
    ["[", "not valid JSON"],
    ["{}", "must be a JSON list"],
    [JSON.stringify([own, { ...own, method: "fax" }]), 'Entry 2 of REPORTING_CHANNELS has no valid "method"'],
    [JSON.stringify([{ ...own, url: "x" }]), "must hold only"],
  ])("are refused for %s", (setting, cause) => {
    expect(() => parseOperatorChannels(setting)).toThrow(cause);
  });

  it("cost no advice when broken, and are logged once", () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => undefined);
    advise({}, { extraChannels: "[" });
    expect(contacts(advise({}, { extraChannels: "[" }).report.message)).toContain("7726");
    expect(log).toHaveBeenCalledOnce();
    log.mockRestore();
  });
});

it.each([
  [{ requested: "IN", acceptLanguage: "en-GB", located: "US" }, "IN"],
  [{ requested: "UK" }, "GB"],
  [{ acceptLanguage: "en-AU,en;q=0.9", located: "US" }, "AU"],
  [{ acceptLanguage: "zh-Hans-SG" }, "SG"],
  [{ acceptLanguage: "en-US,en;q=0.9", located: "IN" }, "IN"],
  [{ acceptLanguage: "en-US", located: "T1" }, "US"],
  [{ acceptLanguage: "hi,en-GB;q=0.5", located: "IN" }, "IN"],
  [{ acceptLanguage: "es-419", located: "XX" }, null],
])("the country of %j is %s", (hints, country) => {
  expect(resolveCountry(hints)).toBe(country);
});

it.each([
  ["Pay $1.99 at https://a.example/p. Thanks.", "Pay $1.99 at hxxps[:]//a[.]example/p. Thanks."],
  ["www.163.example and 192.0.2.1/x", "www[.]163[.]example and 192[.]0[.]2[.]1/x"],
  ["bank。example whatsapp://send", "bank[.]example whatsapp[:]//send"],
])("defangs %s", (text, defanged) => {
  expect(defang(text)).toBe(defanged);
});

it("marks a quote where it stands alone, and merges overlapping ones", () => {
  const marked = (text, quotes) => markQuotes(text, quotes).map((p) => (p.marked ? `[${p.text}]` : p.text));
  expect(marked("I know, act now", ["now", "", "absent"]).join("")).toBe("I know, act [now]");
  expect(marked("pay the fee today!", ["fee today", "pay the fee", "the"]).join("")).toBe("[pay the fee today]!");
});
