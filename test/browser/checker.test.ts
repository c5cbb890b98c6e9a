import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import english from "../../shared/data/languages/en/advice.json";
import hindi from "../../shared/data/languages/hi/advice.json";
import { ADVICE_LANGUAGES, loadLocale } from "../../shared/src/advice/load.ts";
import { toReason } from "../../shared/src/reasons.ts";
import { isWarning, VERDICTS } from "../../shared/src/result.ts";
import { DESKTOP, expectAccessible, expectNoSidewaysScroll } from "../support/browser.ts";
import { answerWith, PARCEL_SCAM, problemOf, submit, unfoldAll, useChecker, verdictOf } from "../support/checker.ts";
import { startServer } from "../support/server.ts";

const OWN_CHANNEL = { country: "IE", purpose: "loss", method: "call", contact: "01 555 0100", name: "Our helpline" };
const { open, openPage, server } = useChecker({ vars: { REPORTING_CHANNELS: JSON.stringify([OWN_CHANNEL]) } });
const SCAM = english.verdicts.scam.headline;

it("names in its footer all that a check can leave behind", async () => {
  const page = await open();
  await expect
    .poll(() => page.innerText("[data-text=privacy]"))
    .toMatch(/counts, coded fingerprints.*linked sites.*warn.*links and phone numbers/);
});

describe("typing a message", () => {
  it("shows the real Worker's advice, and keeps nothing in the address or the browser", async () => {
    const page = await open();
    await expectAccessible(page);
    const answered = page.waitForResponse("**/api/v1/check");
    await submit(page, PARCEL_SCAM);
    const { advice } = await (await answered).json();
    expect(await verdictOf(page)).toBe(SCAM);
    expect(await page.innerText("#action")).toBe(advice.action);
    expect(await page.locator("#reasons li").allInnerTexts()).toEqual(advice.reasons);
    expect(await page.innerText("#report")).toContain("7726");
    expect(await page.inputValue("#country")).toBe("GB");
    expect(page.url()).toBe(`${server().url}/`);
    expect(await page.evaluate("sessionStorage.length + document.cookie.length")).toBe(0);
    const region = JSON.stringify({ country: "GB", operatorChannels: [OWN_CHANNEL] });
    expect(await page.evaluate("({ ...localStorage })")).toEqual({ "scamcheck-region": region });
  });

  it("checks an example at one tap, and drops the verdict once the text changes", async () => {
    const page = await open();
    await page.getByRole("button", { name: "A parcel fee" }).click();
    expect(await verdictOf(page)).toBe(SCAM);
    await page.locator("#message").pressSequentially("x");
    expect(await page.locator("#verdict").count()).toBe(0);
  });

  it("ignores a late answer about a text that has since changed", async () => {
    const page = await open();
    const asked = new Promise((resolve) => page.route("**/api/v1/check", resolve));
    await submit(page, PARCEL_SCAM);
    const route = await asked;
    expect(await page.innerText("#check")).toBe("Checking…");
    await expectAccessible(page);
    await page.fill("#message", "Something else");
    await route.continue();
    await expectAccessible(page);
    expect(await page.locator("#verdict").count()).toBe(0);
    expect(await page.innerText("#check")).toBe("Check this message");
  });

  it("offers no example that would overwrite typed text", async () => {
    const page = await open();
    await page.fill("#message", "Typed before");
    expect(await page.isVisible(".chip")).toBe(false);
    await page.fill("#message", "");
    await page.click(".chip >> nth=0");
    await page.click(".chip >> nth=1");
    expect(await page.inputValue("#message")).toBe(english.examples[1].text);
  });

  it("sends who it came from, and drops the verdict when that changes", async () => {
    const page = await open();
    await page.getByLabel("Who sent it?").fill(" +44 7700 900123 ");
    const [sent] = await Promise.all([page.waitForRequest("**/api/v1/check"), submit(page, PARCEL_SCAM)]);
    expect(sent.postDataJSON()).toEqual({ text: PARCEL_SCAM, sender: "+44 7700 900123" });
    await verdictOf(page);
    await page.fill("#sender", "USPS");
    expect(await page.locator("#verdict").count()).toBe(0);
  });

  it("pastes after typed text but in place of a checked message, and clears with a way back", async () => {
    const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
    const contents = async () => [await page.inputValue("#message"), await page.inputValue("#sender")];
    await page.evaluate("navigator.clipboard.writeText('Pasted')");
    await page.fill("#message", "Typed");
    await page.fill("#sender", "Ann");
    await page.click("#paste");
    await expect.poll(contents).toEqual(["Typed\nPasted", "Ann"]);
    await page.dblclick("#clear");
    expect(await contents()).toEqual(["", ""]);
    await page.getByRole("button", { name: "Put it back" }).click();
    expect(await contents()).toEqual(["Typed\nPasted", "Ann"]);
    await page.click("#check");
    await verdictOf(page);
    await page.click("#paste");
    await expect.poll(contents).toEqual(["Pasted", ""]);
    expect(await page.locator("#verdict").count()).toBe(0);
  });

  it("says how to paste by hand when the clipboard is refused", async () => {
    const page = await open({ prepare: (blank) => blank.addInitScript("delete Navigator.prototype.clipboard") });
    await page.click("#paste");
    await page.getByText(english.page.pasteByHand).waitFor();
    await expectAccessible(page);
  });

  it("works by keyboard alone", async () => {
    const page = await open({ viewport: DESKTOP });
    await answerWith(page);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const focused = () => page.evaluate("document.activeElement.id");
    await press("Tab", "Tab", "Tab", "Tab");
    await page.keyboard.insertText(PARCEL_SCAM);
    await press("Tab", "Tab", "Enter");
    await page.waitForSelector("#verdict:focus");
    await press("Tab", "Tab", "ArrowDown");
    expect([await focused(), await page.inputValue("#country")]).toEqual(["country", "US"]);
    await press("Tab", "Tab", "Enter");
    expect(await page.isVisible("blockquote")).toBe(true);
    await press(...Array(7).fill("Tab"), "Enter");
    expect([await focused(), await page.inputValue("#message")]).toEqual(["message", ""]);
  });
});

describe("the answer", () => {
  it.each(VERDICTS)("says %s in words, accessibly in light and dark", async (verdict) => {
    const page = await open();
    await answerWith(page, verdict === "scam" ? {} : { verdict, family: null });
    await submit(page, PARCEL_SCAM);
    expect(await verdictOf(page)).toBe(english.verdicts[verdict].headline);
    expect(await page.innerText(".verdict")).not.toMatch(/\bsafe\b|\d%/i);
    expect(await page.locator("#report").count()).toBe(isWarning(verdict) ? 1 : 0);
    expect(await page.locator(".verdict #already-acted").count()).toBe(isWarning(verdict) ? 1 : 0);
    await expectAccessible(page);
    await unfoldAll(page);
    expect(await page.innerText("#already-acted")).toContain("Call 159");
    await page.emulateMedia({ colorScheme: "dark" });
    await expectAccessible(page);
  });

  it("has verdict, next step, help and reasons on one phone screen, and folds the rest", async () => {
    const page = await open();
    await answerWith(page);
    await submit(page, PARCEL_SCAM);
    for (const part of ["#verdict", "#already-acted", "#reasons"]) {
      const { y, height } = await page.locator(part).boundingBox();
      expect(y).toBeGreaterThanOrEqual(0);
      expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);
    }
    expect(await page.innerText("#report")).toMatch(/7726.*free number.*press and hold/s);
    expect(await page.locator("details[open]").count()).toBe(0);
    await unfoldAll(page);
    await expectAccessible(page);
    const marks = ["unpaid fee", "within 24 hours", "https://usps-redelivery.example/pay"];
    expect(await page.locator("mark").allInnerTexts()).toEqual(marks);
    const look = await page.$eval("mark", (mark) => ({ ...getComputedStyle(mark) }));
    expect(look).toMatchObject({ borderBottomWidth: "0px", textDecorationLine: "none" });
    expect(await page.innerText("blockquote")).toBe(PARCEL_SCAM);
    expect(await page.innerText("#links strong")).toBe("usps-redelivery.example");
    expect(await page.locator('a[href*="usps"]').count()).toBe(0);
    expect(await page.innerText("#family")).toContain(english.families.parcel.next);
    expect(await page.innerText("#already-acted")).toMatch(/Call your bank now.*159.*second scam/s);
  });

  it("says where one message cannot settle it", async () => {
    const page = await open();
    await answerWith(page, { verdict: "suspicious", family: "family", links: [], contacts: [] });
    await submit(page, "Hi Mum, this is my new number");
    expect(await page.innerText(".verdict")).toMatch(/One message cannot settle this.*old number/s);
  });

  it("shows the words that hide an e-mail's link, and says that a shortener hides its target", async () => {
    const hidden = { url: "https://pay.example/login", domain: "pay.example", text: "www.paypal.com" };
    const short = { url: "bit.ly/example", domain: "bit.ly", hidesTarget: true };
    const page = await open();
    const reasons = [toReason({ code: "unfamiliar-link", quote: hidden.url, domain: hidden.domain })];
    await answerWith(page, { links: [hidden, short], reasons });
    await submit(page, "Sign in at www.paypal.com or bit.ly/example");
    await unfoldAll(page);
    const [first, second] = await page.locator(".link").allInnerTexts();
    expect(first).toMatch(/^The message shows\swww\.paypal\.com\s.*hidden.*\sIt leads to\spay\.example$/);
    expect(second).toContain("bit.ly hides where this link goes");
    expect(second).not.toContain("leads to");
    expect(await page.locator("mark").allInnerTexts()).toEqual([hidden.text, hidden.text]);
    await expectAccessible(page);
  });

  it("tells someone in Canada how to report a pasted e-mail", async () => {
    const page = await open({ locale: "en-CA" });
    await submit(page, PARCEL_SCAM);
    expect(await page.innerText("#report")).toContain(english.report.anyEmail);
  });

  it("leaves markup as text", async () => {
    const markup = '<img src=x onerror="document.title=1"><b>{domain}</b>';
    const page = await open();
    const reasons = [toReason({ code: "urgency", quote: markup })];
    await answerWith(page, { reasons, links: [{ url: markup, domain: markup }] });
    await submit(page, `Act now ${markup}`);
    await unfoldAll(page);
    expect(await page.innerText("mark")).toBe(markup);
    expect(await page.innerText("#reasons")).toBe(`It rushes you: "${markup}".`);
    expect(await page.locator("#answer :is(img, b)").count()).toBe(0);
  });

  it.each([
    ["320 px", { viewport: { width: 320, height: 568 } }],
    ["320 px in Hindi", { viewport: { width: 320, height: 568 }, locale: "hi-IN" }],
    ["200% zoom", { viewport: { width: 640, height: 450 }, deviceScaleFactor: 2 }],
    ["200% zoom on a phone", { viewport: { width: 195, height: 422 }, deviceScaleFactor: 2 }],
  ])("fits at %s, even with a very long link", async (_, options) => {
    const url = `https://${"a".repeat(60)}.example/${"b".repeat(200)}`;
    const page = await open(options);
    await answerWith(page, { links: [{ url, domain: url }], reasons: [toReason({ code: "urgency", quote: url })] });
    await submit(page, url);
    await unfoldAll(page);
    await expectNoSidewaysScroll(page);
    expect(await page.$eval(".verdict", (card) => card.scrollWidth - card.clientWidth)).toBe(0);
    await expectAccessible(page);
  });

  it("changes country, to the operator's own too, and remembers it", async () => {
    const page = await open();
    await submit(page, PARCEL_SCAM);
    await unfoldAll(page);
    await page.selectOption("#country", "India");
    expect(await page.getAttribute("#report a", "href")).toBe("https://sancharsaathi.gov.in/sfc");
    await page.selectOption("#country", "Another country");
    expect(await page.innerText("#report li")).toBe(english.report.anyMessage);
    await page.selectOption("#country", "Ireland");
    expect(await page.innerText("#already-acted li")).toBe("Call 01 555 0100 (Our helpline).");
    await page.reload();
    await submit(page, PARCEL_SCAM);
    expect(await page.inputValue("#country")).toBe("IE");
  });

  it("is copied in a few lines and printed with its date, with no code and nothing to tap", async () => {
    const message =
      "Your code is 482913 until 3 p.m. Call 0808 157 0123, or help@depot.example, https://depot.example/pay";
    const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
    await answerWith(page, {
      reasons: [toReason({ code: "gives-code", quote: "Your code is 482913" })],
      links: [{ url: "https://depot.example/pay", domain: "depot.example" }],
      contacts: [{ kind: "phone", text: "0808 157 0123" }],
    });
    await submit(page, message);
    await page.getByRole("button", { name: "Copy for a relative" }).click();
    await page.getByText(english.page.copied).waitFor();
    await expectAccessible(page);
    const copied = await page.evaluate("navigator.clipboard.readText()");
    expect(copied.split("\n")).toHaveLength(5);
    expect(copied).toMatch(/^I got this message\. Can you.*looks like a scam/s);
    await page.emulateMedia({ media: "print" });
    const printed = await page.innerText("body");
    expect(printed).toMatch(new RegExp(`^${SCAM}\\s+Checked on .*${new Date().getFullYear()}.*7726`, "s"));
    for (const text of [copied, printed]) {
      expect(text).toContain(
        "•••• until 3 p.m. Call 080[-]815[-]701[-]23, or help[@]depot[.]example, hxxps[:]//depot[.]",
      );
      expect(text).not.toMatch(/482913|0808|depot\.example/);
    }
    expect(await page.isVisible("#message")).toBe(false);
  });

  it("offers the text to copy by hand when the clipboard is refused", async () => {
    const page = await open({ prepare: (blank) => blank.addInitScript("delete Navigator.prototype.clipboard") });
    await answerWith(page);
    await submit(page, PARCEL_SCAM);
    await page.getByRole("button", { name: "Copy for a relative" }).click();
    expect(await page.inputValue(".outcome textarea")).toContain(SCAM);
    await expectAccessible(page);
  });
});

describe("an error keeps what was typed", () => {
  const expectedErrors = /Failed to load resource/;
  async function expectProblem(page, text, wording) {
    await submit(page, text);
    expect(await problemOf(page)).toContain(wording);
    expect(await page.inputValue("#message:focus")).toBe(text);
    expect(await page.locator("#verdict").count()).toBe(0);
    await expectAccessible(page);
  }

  it("for no text and for too much", async () => {
    const page = await open({ expectedErrors });
    await expectProblem(page, "  ", "Paste or type");
    await expectProblem(page, "word ".repeat(4001), "20,000 characters");
  });

  it("for a server error and a lost connection, and then recovers", async () => {
    const page = await open({ expectedErrors, colorScheme: "dark" });
    for (const [answer, wording] of [
      [(route) => route.fulfill({ status: 500, body: "<h1>Error 1101</h1>" }), "on our side"],
      [(route) => route.fulfill({ body: "<h1>Sign in to the Wi-Fi</h1>" }), "on our side"],
      [(route) => route.abort(), "Check your connection"],
    ]) {
      await page.route("**/api/v1/check", answer, { times: 1 });
      await expectProblem(page, PARCEL_SCAM, wording);
    }
    expect(await page.innerText("#help")).toContain("Call 159");
    await page.click("#check");
    expect(await verdictOf(page)).toBe(SCAM);
    expect(await page.locator("#problem, #help").allInnerTexts()).toEqual(["", ""]);
  });

  it("for a server that hangs, which can be stopped or waited out", async () => {
    const page = await open({ prepare: (blank) => blank.clock.install() });
    await page.route("**/api/v1/check", () => undefined);
    await submit(page, PARCEL_SCAM);
    await page.clock.fastForward(2000);
    await expectAccessible(page);
    await page.click("#stop-check");
    expect([await page.innerText("#check"), await page.innerText("#problem")]).toEqual([english.page.check, ""]);
    await page.click("#check");
    await page.clock.fastForward(20_000);
    expect([await problemOf(page), await page.inputValue("#message")]).toEqual([english.errors.timeout, PARCEL_SCAM]);
  });

  it("for the real rate limit", async () => {
    const limited = await startServer({ rateLimit: 1 });
    try {
      const page = await openPage(limited.url, { expectedErrors });
      // The limiter's minute can turn over between two checks.
      await expect
        .poll(
          async () => {
            await submit(page, PARCEL_SCAM);
            return page.innerText("#verdict, #problem:not(:empty)");
          },
          { timeout: 30_000 },
        )
        .toContain("Wait a minute");
      expect(await page.inputValue("#message")).toBe(PARCEL_SCAM);
      await expectAccessible(page);
    } finally {
      await limited.stop();
    }
  });
});

describe("feedback", () => {
  it("warns that the message is kept, survives a failure, and reaches the admin", async () => {
    const page = await open({ expectedErrors: /status of 503/ });
    const send = () => page.getByRole("button", { name: english.page.feedbackSend }).click();
    await submit(page, PARCEL_SCAM);
    await page.getByText("Was this wrong?").click();
    expect(await page.innerText("#feedback")).toContain("we will save this message");
    await send();
    await page.getByText(english.errors.feedbackEmpty).waitFor();
    await page.getByLabel("A genuine message").check();
    for (const answer of [{ status: 503 }, { body: "<h1>Sign in to the Wi-Fi</h1>" }]) {
      const held = [];
      await page.route("**/api/v1/feedback", (route) => held.push(route));
      await page.dblclick("#feedback-send");
      expect(await page.innerText("#feedback-send")).toBe("Sending…");
      await expectAccessible(page);
      expect(held).toHaveLength(1);
      await held[0].fulfill(answer);
      await page.getByText(english.errors.feedbackFailed).waitFor();
      await page.unroute("**/api/v1/feedback");
    }
    await expectAccessible(page);
    await send();
    await page.getByText(english.page.feedbackThanks).waitFor();
    await expectAccessible(page);
    const headers = { Authorization: `Bearer ${server().token}` };
    const { items } = await (await fetch(`${server().url}/api/v1/admin/feedback`, { headers })).json();
    expect(items).toMatchObject([{ text: PARCEL_SCAM, label: "genuine" }]);

    await page.request.post(`${server().url}/api/v1/admin/feedback/review`, {
      headers,
      data: { ids: [items[0].id], action: "reject" },
    });
    await page.click("#check");
    await unfoldAll(page);
    await page.getByLabel("A genuine message").check();
    await send();
    expect(await page.innerText("#feedback-outcome")).toBe(english.page.feedbackReviewed);
  });
});

describe("languages", () => {
  it("loads Hindi only when chosen, rewords the answer in place, and remembers it", async () => {
    const requested = [];
    const page = await open({ prepare: async (blank) => blank.on("request", (sent) => requested.push(sent.url())) });
    await submit(page, PARCEL_SCAM);
    await verdictOf(page);
    expect(requested.filter((url) => url.includes("/advice"))).toEqual([]);
    await page.selectOption("#language", "hi");
    await page.waitForSelector("html[lang=hi]");
    expect(await verdictOf(page)).toBe(hindi.verdicts.scam.headline);
    expect(requested.filter((url) => url.includes("/api/"))).toHaveLength(1);
    expect(new Set(requested.filter((url) => url.includes("/advice"))).size).toBe(1);
    await page.reload();
    await page.getByRole("heading", { name: hindi.page.title }).waitFor();
    await expectAccessible(page);
  });

  it.each(ADVICE_LANGUAGES)("follows a browser set to %s, and fits a small phone", async (tag) => {
    const { locale } = loadLocale(tag);
    const page = await open({ locale: Intl.getCanonicalLocales(tag)[0], viewport: { width: 320, height: 568 } });
    await page.getByRole("heading", { name: locale.page.title }).waitFor();
    await answerWith(page);
    await page.getByRole("button", { name: locale.examples[0].name }).click();
    expect(await verdictOf(page)).toBe(locale.verdicts.scam.headline);
    await unfoldAll(page);
    expect(await page.innerText("body")).not.toMatch(/\{\w+\}|undefined/);
    expect(await page.innerText("#action")).not.toContain("。 ");
    await expectNoSidewaysScroll(page);
  });

  it.each([
    ["de", "DE"],
    ["ja", "JP"],
    ["th", "TH"],
  ])("gives a browser set to plain %s no other country's helplines", async (locale, country) => {
    const page = await open({ locale });
    await submit(page, PARCEL_SCAM);
    expect(await page.inputValue("#country")).toBe(country);
  });

  it("stays in its language when another cannot be fetched", async () => {
    const page = await open({ expectedErrors: /Failed to load/, serviceWorkers: "block" });
    await page.route("**/advice*.json", (route) => route.abort());
    await page.selectOption("#language", "hi");
    expect([await problemOf(page), await page.inputValue("#language")]).toEqual([english.errors.languageFailed, "en"]);
  });

  it("follows a Hindi browser, with India's channels and the API's own words", async () => {
    const page = await open({ locale: "hi-IN" });
    await page.waitForSelector("html[lang=hi]");
    await submit(page, PARCEL_SCAM);
    expect(await page.innerText("#report")).toContain("Chakshu");
    const response = await page.request.post(`${server().url}/api/v1/check`, {
      data: { text: PARCEL_SCAM, language: "hi" },
    });
    expect(await page.locator("#reasons li").allInnerTexts()).toEqual((await response.json()).advice.reasons);
  });
});

describe("the first load", () => {
  it.each(["en-GB", "hi-IN", "th-TH"])("in %s is at most 50 KB gzipped", async (locale) => {
    const addresses = new Set(["/manifest.webmanifest", "/service-worker.js", "/icons/192.png"]);
    const note = (request) => addresses.add(new URL(request.url()).pathname);
    const page = await open({ locale, prepare: async (blank) => blank.on("request", note) });
    await page.waitForLoadState("networkidle");
    let bytes = 0;
    for (const path of addresses) bytes += gzipSync(await (await fetch(server().url + path)).arrayBuffer()).length;
    console.info(`First load in ${locale}: ${bytes} bytes gzipped`);
    expect(addresses.size).toBeGreaterThan(5);
    expect(bytes).toBeLessThanOrEqual(50_000);
  });

  it.each(["/", "/admin"])("of %s carries a strict policy", async (path) => {
    const { headers } = await fetch(server().url + path);
    const policy = headers.get("Content-Security-Policy");
    expect(policy).toMatch(/default-src 'none'; script-src 'self'; style-src 'self';.*frame-ancestors 'none'/);
    expect(policy).not.toContain("unsafe");
    expect(headers.get("Referrer-Policy")).toBe("no-referrer");
  });
});
