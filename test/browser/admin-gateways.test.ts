import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { cardOf, figureOf, goTo, MARKUP, settled, statusSays } from "../support/admin.ts";
import { DESKTOP, expectAccessible, expectNoSidewaysScroll, PHONE, useBrowser } from "../support/browser.ts";
import { sampleText, SCAM, SECRETS, signText } from "../support/gateways.ts";
import { startReceiver } from "../support/receiver.ts";
import { startServer } from "../support/server.ts";

const openPage = useBrowser();
let receiver;
let server;

beforeAll(async () => {
  receiver = await startReceiver();
  server = await startServer({ vars: { ...SECRETS, BIRD_WEBHOOK_SECRET: "", ...receiver.vars } });
});
afterAll(async () => {
  await server?.stop();
  receiver?.stop();
});

async function open(section, options = {}) {
  const page = await openPage(`${server.url}/admin#token=${server.token}`, options);
  await settled(page);
  await page.goto(`${server.url}/admin#${section}`);
  await settled(page);
  return page;
}

async function text(fields = {}) {
  const { url, ...request } = await signText(server.url, "twilio", sampleText(fields));
  const response = await fetch(url, request);
  return { action: response.headers.get("Scamcheck-Action"), body: await response.text() };
}

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const confirm = (page, name) => press(page.getByRole("dialog"), name);
const items = (page) => page.locator(".records > li");

async function save(page, name) {
  await press(page, name);
  await statusSays(page, "Saved.");
  await press(page, "Dismiss");
}

it("goes from watching to enforcing, finds a blocked message and allows its sender", async () => {
  expect((await text()).action).toBe("deliver");
  const page = await open("gateways");
  await press(page, "Start enforcing");
  await confirm(page, "Enforce");
  await statusSays(page, "Saved.");
  expect((await text({ id: "SM-missing", from: "+12025550177" })).action).toBe("block");

  await goTo(page, "Decisions");
  await page.getByText("Would block").waitFor();
  await page.getByLabel("Message id or sender").fill("+1 202 555 0177");
  await press(page, "Search");
  await expect
    .poll(() => items(page).allTextContents())
    .toEqual([expect.stringMatching(/Action: block.*SM-missing.*Model \w+/)]);
  await press(page, "Allow this sender");
  await page.getByText("Sender allowed").waitFor();
  expect((await text({ from: "+12025550177" })).action).toBe("deliver");
  await press(page, "Undo");
  await statusSays(page, "no longer allowed");
  expect((await text({ from: "+12025550177" })).action).toBe("block");
});

it("changes the actions, the reply numbers and what the log holds", async () => {
  const page = await open("gateways");
  await page.getByLabel("Scam", { exact: true }).selectOption("review");
  await save(page, "Save actions");
  await page.getByLabel("Your numbers").fill("+1 202 555 0111\n");
  await save(page, "Save reply settings");
  await page.getByLabel("What it holds").selectOption("true");
  await save(page, "Save log settings");
  expect((await text({ to: "+12025550111" })).body).toContain("looks like a scam");
  expect((await text()).action).not.toBe("block");

  await text({ text: MARKUP });
  await goTo(page, "Decisions");
  expect(await page.locator(".message").first().textContent()).toBe(MARKUP);
  expect(await page.locator(".records img, .records a[href^=http]").count()).toBe(0);
});

it("adds and removes a rule, and explains a bad one", async () => {
  const page = await open("rules", { expectedErrors: /status of 400/ });
  const value = page.getByLabel("Sender, domain or phrase");
  const verdict = async () =>
    (await (await fetch(`${server.url}/api/v1/check`, { method: "POST", body: SCAM })).json()).verdict;
  await page.getByLabel("Match by").selectOption("domain");
  await value.fill("co.uk");
  await press(page, "Add rule");
  await page.getByRole("alert").getByText("one site's name").waitFor();
  await value.fill("prize-desk.example.net");
  await press(page, "Add rule");
  await statusSays(page, "Rule saved.");
  expect(await verdict()).toBe("clear");

  await press(page, "Remove: prize-desk.example.net");
  await confirm(page, "Remove");
  await statusSays(page, "Rule removed.");
  expect(await verdict()).toBe("scam");
});

it("shows a new key once, and revokes it", async () => {
  const page = await open("keys");
  await page.getByLabel("Who will use it").fill("Switch");
  await press(page, "Make key");
  const key = await page.getByText(/^sck_/).textContent();
  const status = async () =>
    (
      await fetch(`${server.url}/api/v1/check`, {
        method: "POST",
        headers: { Authorization: `Bearer ${key}` },
        body: SCAM,
      })
    ).status;
  expect(await status()).toBe(200);
  await press(page, "Revoke: Switch");
  await confirm(page, "Revoke");
  await statusSays(page, "Key revoked.");
  expect([await status(), await page.getByText(key).count()]).toEqual([401, 0]);
});

async function makeDeadLetter(id) {
  receiver.status = 410;
  await text({ id });
  const listed = async () =>
    (
      await fetch(`${server.url}/api/v1/admin/forwarding`, { headers: { Authorization: `Bearer ${server.token}` } })
    ).text();
  await vi.waitUntil(async () => (await listed()).includes(id), { timeout: 60_000, interval: 250 });
}

it("replays a dead letter once the receiver is back", async () => {
  await makeDeadLetter("SM-dead");
  const page = await open("forwarding");
  await press(page, "Replay: SM-dead");
  await statusSays(page, "Nothing was delivered. The receiver answered with status 410.");
  receiver.status = 200;
  await press(page, "Replay all");
  await cardOf(page, "Dead letters").getByText("There are no dead letters.").waitFor();
  expect(await figureOf(page, "Dead letters")).toBe("0");
  expect(receiver.attempts.filter(({ data, accepted }) => accepted && data.message.id === "SM-dead")).toHaveLength(1);
});

it.each([PHONE, DESKTOP])("is accessible and fits a window $width wide", async (viewport) => {
  await makeDeadLetter(`SM${viewport.width}${"0".repeat(60)}`);
  const page = await open("gateways", { viewport });
  for (const section of ["gateways", "decisions", "rules", "keys", "forwarding"]) {
    await page.goto(`${server.url}/admin#${section}`);
    await settled(page);
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);
  }
});
