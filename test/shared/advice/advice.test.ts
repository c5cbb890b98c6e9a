import { describe, expect, it, vi } from "vitest";
import { defang, forPassingOn } from "../../../shared/src/advice/defang.ts";
import { adviceFor, resolveCountry } from "../../../shared/src/advice/index.ts";
import { markQuotes } from "../../../shared/src/advice/marks.ts";
import { parseOperatorChannels } from "../../../shared/src/advice/operator-channels.ts";
import { toReason } from "../../../shared/src/reasons.ts";
import { FAMILIES } from "../../../shared/src/result.ts";

const SCAM = { verdict: "scam", family: null, reasons: [], links: [], contacts: [], channel: "sms", truncated: false };
const advise = (changes, options = {}) => adviceFor({ ...SCAM, ...changes }, { country: "GB", ...options });
const contacts = (steps) => steps.map(({ contact }) => contact);

describe("advice", () => {
  it("rewords a reason from its evidence", () => {
    const advice = advise({ reasons: [toReason({ code: "urgency", quote: "now $& {brand}" })] }, { language: "hi-IN" });
    expect(advice).toMatchObject({ language: "hi", reasons: ['यह जल्दबाज़ी करवाता है: "now $& {brand}"।'] });
  });

  it("has its own words for every family", () => {
    const texts = FAMILIES.map((family) => advise({ family })).flatMap((a) => [
      a.family.name,
      a.family.next,
      a.safeCheck,
    ]);
    expect(new Set(texts).size).toBe(FAMILIES.length * 3);
  });

  it("says when only part was read", () => {
    expect(advise({}).caveats).toEqual([]);
    expect(advise({ truncated: true }).caveats).toEqual([expect.stringContaining("only part")]);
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

  it.each(["CA", "NZ"])("tells someone in %s what 7726 is, and what to do with a pasted e-mail", (country) => {
    const [forward, email] = advise({}, { country }).report.message;
    expect(forward).toMatchObject({ text: expect.stringMatching(/7726.*free/), how: expect.stringContaining("hold") });
    expect(email.text).toContain("For an e-mail");
    expect(contacts(advise({ channel: "email" }, { country }).report.message)).toEqual([null]);
  });

  it.each("AU BR CA DE ES FR GB ID IN IT JP KR MX NL NZ PH PT SG US".split(" "))("has a channel for %s", (country) => {
    const { message, loss } = advise({}, { country }).report;
    expect(contacts([...message, ...loss]).filter(Boolean)).not.toEqual([]);
    expect(loss[0].href?.startsWith("tel:") || loss[0].text.includes("your bank")).toBe(true);
  });

  it("guesses no number, and keeps the # of one that has it", () => {
    const { message, loss } = advise({}, { country: "TH" }).report;
    expect(contacts([...message, ...loss])).toEqual([null, null]);
    expect(advise({}, { country: "JP" }).report.loss[0].href).toBe("tel:%239110");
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

  it("are shown in Britain when their country is written UK", () => {
    const { message } = advise({}, { extraChannels: JSON.stringify([{ ...own, country: "uk" }]) }).report;
    expect(contacts(message).slice(0, 2)).toEqual(["help.example/report", "7726"]);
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
  ["At 3 p.m. on 05/01/2027, e.g. by U.S. mail", "At 3 p.m. on 05/01/2027, e.g. by U.S. mail"],
  ["t.me/x a.b.example", "t[.]me/x a[.]b[.]example"],
  ["荷物を預かっています。ご確認ください", "荷物を預かっています。ご確認ください"],
  ["help@bank.example, @harbour_help, pay@okbank", "help[@]bank[.]example, [@]harbour_help, pay[@]okbank"],
  ["Call 0808/157/0123 or +1 (888) 555-0142", "Call 080[-]815[-]701[-]23 or +188[-]855[-]501[-]42"],
])("defangs %s", (text, defanged) => {
  expect(defang(text)).toBe(defanged);
});

describe("a message that is passed on", () => {
  const found = { contacts: [], reasons: [] };

  it.each(["482913", "4829", "482 913", "482-913", "48291307", "4829 1307", "४८२९१३", "X7K9PQ"])(
    "hides the code %s",
    (code) => {
      expect(forPassingOn(`Your code is ${code}. It lasts 10 minutes.`, found)).toBe(
        "Your code is ••••. It lasts 10 minutes.",
      );
    },
  );

  it("hides a code of any shape that the model found", () => {
    const reasons = [toReason({ code: "gives-code", quote: "Your code is k7x9pq2" })];
    expect(forPassingOn("Your code is k7x9pq2", { ...found, reasons })).toBe("Your code is ••••");
  });

  it("keeps amounts and dates, and a telephone number readable", () => {
    const phone = { kind: "phone", text: "07700 900123" };
    expect(forPassingOn("Pay £1250 or 1999.50 by 05/01/2027. Call 07700 900123", { ...found, contacts: [phone] })).toBe(
      "Pay £1250 or 1999.50 by 05/01/2027. Call 077[-]009[-]001[-]23",
    );
  });
});

it("marks a quote where it stands alone, and merges overlapping ones", () => {
  const marked = (text, quotes) => markQuotes(text, quotes).map((p) => (p.marked ? `[${p.text}]` : p.text));
  expect(marked("I know, act now", ["now", "", "absent"]).join("")).toBe("I know, act [now]");
  expect(marked("pay the fee today!", ["fee today", "pay the fee", "the"]).join("")).toBe("[pay the fee today]!");
});
