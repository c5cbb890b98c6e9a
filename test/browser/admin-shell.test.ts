import { describe, expect, it } from "vitest";
import { cardOf, goTo, useAdmin } from "../support/admin.ts";
import { expectAccessible, expectNoSidewaysScroll, PHONE } from "../support/browser.ts";

const admin = useAdmin();

async function typeToken(page, token) {
  await page.getByLabel("Admin token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
}

describe("signing in", () => {
  it("refuses a wrong token, then opens the page that was asked for", async () => {
    const page = await admin.openSignedOut("#/versions", { expectedErrors: /status of 401/ });
    await typeToken(page, "not-the-token");
    await page.getByRole("alert").getByText("The admin token is missing or wrong.").waitFor();
    await expectAccessible(page);
    await typeToken(page, "“curly”");
    await page.getByRole("alert").getByText("a character that no token can have").waitFor();
    await typeToken(page, ` ${admin.server().token} `);
    await cardOf(page, "Live model").waitFor();
  });

  it("takes a link's token out of the address, and keeps it until sign-out", async () => {
    const page = await admin.openSignedOut(`#token=${admin.server().token}`);
    await cardOf(page, "Threshold sweep").waitFor();
    expect(page.url()).toBe(`${admin.server().url}/admin`);
    await page.reload();
    await cardOf(page, "Threshold sweep").waitFor();

    await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Sign out" }).click()]);
    await page.getByLabel("Admin token").waitFor();
    expect(await page.evaluate("sessionStorage.length + localStorage.length")).toBe(0);
  });

  it("asks again when a link's token is out of date", async () => {
    const page = await admin.openSignedOut("#token=stale", { expectedErrors: /status of 401/ });
    await cardOf(page, "Sign in").getByText("The admin token is missing or wrong.").waitFor();
    expect(await page.evaluate("sessionStorage.length")).toBe(0);
  });
});

describe("moving about", () => {
  it("explains a lost connection and recovers", async () => {
    const page = await admin.open("report", { expectedErrors: /ERR_INTERNET_DISCONNECTED/ });
    await page.context().setOffline(true);
    await goTo(page, "Versions");
    await page.getByRole("alert").getByText("The server cannot be reached").waitFor();
    await page.context().setOffline(false);
    await page.getByRole("button", { name: "Try again" }).click();
    await cardOf(page, "Live model").waitFor();
  });

  it("follows the back button", async () => {
    const page = await admin.open("review");
    await goTo(page, "Versions");
    await page.goBack();
    await cardOf(page, "Waiting for review").waitFor();
    expect(await page.title()).toBe("Review · Scamcheck admin");
  });

  it.each([
    ["a light desktop", { colorScheme: "light" }],
    ["a dark phone", { colorScheme: "dark", viewport: PHONE }],
  ])("shows every section accessibly on %s", { timeout: 300_000 }, async (_name, options) => {
    const page = await admin.open("report", options);
    const sections = await page.getByRole("navigation", { name: "Sections" }).getByRole("link").allTextContents();
    expect(sections).toEqual(expect.arrayContaining(["Report", "Review", "Thresholds", "Versions", "Live metrics"]));
    for (const section of sections) {
      await goTo(page, section);
      expect(await page.getByRole("alert").allTextContents()).toEqual([]);
      await expectNoSidewaysScroll(page);
      await expectAccessible(page);
    }
  });
});
