import { describe, expect, it } from "vitest";
import { cardOf, goTo, statusSays, useAdmin } from "../support/admin.ts";
import { expectAccessible, PHONE } from "../support/browser.ts";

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
    await cardOf(page, "Needs attention").waitFor();
    expect(page.url()).toBe(`${admin.server().url}/admin`);
    await page.reload();
    await cardOf(page, "Needs attention").waitFor();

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
    expect(await page.getByText("The server cannot be reached").count()).toBe(0);
  });

  it("follows the back button", async () => {
    const page = await admin.open("review");
    await goTo(page, "Versions");
    await page.goBack();
    await cardOf(page, "Waiting for review").waitFor();
    expect(await page.title()).toBe("Review · Scamcheck admin");
  });

  it("keeps the menu behind a button on a phone", async () => {
    const page = await admin.open("overview", { viewport: PHONE });
    expect((await page.getByRole("banner").boundingBox()).height).toBeLessThan(PHONE.height / 10);
    await goTo(page, "Rules");
    expect(await page.getByRole("navigation", { name: "Sections" }).isVisible()).toBe(false);
  });

  it("takes a new install through its first steps by keyboard", async () => {
    const page = await admin.open("", { permissions: ["clipboard-read", "clipboard-write"] });
    await cardOf(page, "Screen your first text").getByRole("link", { name: "Connect a gateway" }).press("Enter");
    await cardOf(page, "Connect a gateway").getByText(".dev.vars").first().waitFor();
    expect(await page.locator(":focus").textContent()).toBe("Gateway set-up");
    await page.getByRole("button", { name: "Copy the address" }).press("Enter");
    await statusSays(page, "Copied.");
    expect(await page.evaluate("navigator.clipboard.readText()")).toContain(`${admin.server().url}/webhooks/twilio`);
  });

  it("clears a message by itself", async () => {
    const page = await admin.open("keys", { prepare: (fresh) => fresh.clock.install() });
    await page.getByLabel("Who will use it").fill("Switch");
    await page.keyboard.press("Enter");
    await statusSays(page, "Key made.");
    await page.clock.runFor(10_000);
    await expect.poll(() => page.getByRole("status").textContent()).toBe("");
  });
});
