import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import english from "../../shared/src/advice/locales/en.ts";
import hindi from "../../shared/src/advice/locales/hi.ts";
import { toReason } from "../../shared/src/reasons.ts";
import { VERDICTS } from "../../shared/src/result.ts";
import { DESKTOP, expectAccessible, expectNoSidewaysScroll } from "../support/browser.ts";
import { answerWith, PARCEL_SCAM, problemOf, submit, unfoldAll, useChecker, verdictOf } from "../support/checker.ts";
import { startServer } from "../support/server.ts";

const OWN_CHANNEL = { country: "IE", purpose: "loss", method: "call", contact: "01 555 0100", name: "Our helpline" };
const { open, openPage, server } = useChecker({ vars: { REPORTING_CHANNELS: JSON.stringify([OWN_CHANNEL]) } });
const SCAM = english.verdicts.scam.headline;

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
    expect(await page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length")).toBe(0);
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
    await Promise.all([page.waitForEvent("requestfinished"), route.continue()]);
    await expectAccessible(page);
    expect(await page.locator("#verdict").count()).toBe(0);
    expect(await page.innerText("#check")).toBe("Check this message");
  });

  it("works by keyboard alone", async () => {
    const page = await open({ viewport: DESKTOP });
    await answerWith(page);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const focused = () => page.evaluate("document.activeElement.id");
    await press("Tab", "Tab");
    await page.keyboard.insertText(PARCEL_SCAM);
    await press("Tab", "Enter");
    await page.waitForSelector("#verdict:focus");
    await press("Tab", "ArrowDown");
    expect([await focused(), await page.inputValue("#country")]).toEqual(["country", "US"]);
    await press("Tab", "Tab", "Enter");
    expect(await page.isVisible("blockquote")).toBe(true);
    await press(...Array(8).fill("Tab"), "Enter");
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
    await expectAccessible(page);
    await unfoldAll(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await expectAccessible(page);
  });

  it("has verdict, next step, reasons and reporting on one phone screen, and folds the rest", async () => {
    const page = await open();
    await answerWith(page);
    await submit(page, PARCEL_SCAM);
    const { y, height } = await page.locator(".verdict").boundingBox();
    expect(y).toBeGreaterThanOrEqual(0);
    expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);
    expect(await page.locator("details[open]").count()).toBe(0);
    await unfoldAll(page);
    await expectAccessible(page);
    const marks = ["unpaid fee", "within 24 hours", "https://usps-redelivery.example/pay"];
    expect(await page.locator("mark").allInnerTexts()).toEqual(marks);
    expect(await page.innerText("blockquote")).toBe(PARCEL_SCAM);
    expect(await page.innerText("#links strong")).toBe("usps-redelivery.example");
    expect(await page.locator('a[href*="usps"]').count()).toBe(0);
    expect(await page.innerText("#family")).toContain(english.families.parcel.next);
    expect(await page.innerText("#already-acted")).toMatch(/Call your bank now.*159.*second scam/s);
  });

  it("says where one message cannot settle it", async () => {
    const page = await open();
    await answerWith(page, { verdict: "suspicious", family: "family" });
    await submit(page, "Hi Mum, this is my new number");
    expect(await page.innerText(".verdict")).toMatch(/One message cannot settle this.*old number/s);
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

  it("is copied and printed with its links defanged", async () => {
    const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
    await answerWith(page);
    await submit(page, PARCEL_SCAM);
    await page.getByRole("button", { name: "Copy for a relative" }).click();
    await page.getByText(english.page.copied).waitFor();
    await expectAccessible(page);
    const copied = await page.evaluate("navigator.clipboard.readText()");
    await page.emulateMedia({ media: "print" });
    for (const text of [copied, await page.innerText("body")]) {
      expect(text).toMatch(/^This looks like a scam.*hxxps\[:\]\/\/usps-redelivery\[\.\]example\/pay.*7726/s);
      expect(text).not.toContain("redelivery.example");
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
    await page.click("#check");
    expect(await verdictOf(page)).toBe(SCAM);
    expect(await page.innerText("#problem")).toBe("");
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
    const send = () => page.getByRole("button", { name: "Send, and keep my message" }).click();
    await submit(page, PARCEL_SCAM);
    await page.getByText("Was this wrong?").click();
    expect(await page.innerText("#feedback")).toContain("we will keep this message");
    await send();
    await page.getByText(english.errors.feedbackEmpty).waitFor();
    await page.getByLabel("A genuine message").check();
    await page.route("**/api/v1/feedback", (route) => route.fulfill({ status: 503 }), { times: 1 });
    await send();
    await page.getByText(english.errors.feedbackFailed).waitFor();
    await expectAccessible(page);
    await send();
    await page.getByText(english.page.feedbackThanks).waitFor();
    await expectAccessible(page);
    const headers = { Authorization: `Bearer ${server().token}` };
    const { items } = await (await fetch(`${server().url}/api/v1/admin/feedback`, { headers })).json();
    expect(items).toMatchObject([{ text: PARCEL_SCAM, label: "genuine" }]);
  });
});

describe("languages", () => {
  it("loads Hindi only when chosen, rewords the answer in place, and remembers it", async () => {
    const requested = [];
    const page = await open({ prepare: async (blank) => blank.on("request", (sent) => requested.push(sent.url())) });
    await submit(page, PARCEL_SCAM);
    await verdictOf(page);
    expect(requested.filter((url) => url.includes("/hi-"))).toEqual([]);
    await page.selectOption("#language", "hi");
    await page.waitForSelector("html[lang=hi]");
    expect(await verdictOf(page)).toBe(hindi.verdicts.scam.headline);
    expect(requested.filter((url) => /\/hi-|\/api\//.test(url))).toHaveLength(2);
    await page.reload();
    await page.getByRole("heading", { name: hindi.page.title }).waitFor();
    await expectAccessible(page);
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
  it.each(["en-GB", "hi-IN"])("in %s is at most 50 KB gzipped", async (locale) => {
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
