import { beforeEach, describe, expect, it } from "vitest";
import { DEFAULT_POLICY } from "../../shared/src/api/policy.ts";
import { cardOf, doubleClick, figureOf, goTo, MARKUP, press, settled, statusSays, useAdmin } from "../support/admin.ts";
import { CODE, SCAM } from "../support/gateways.ts";
import { scratchFiles } from "../support/scratch-files.ts";

const admin = useAdmin({ isConnected: true });
const { text } = admin;
const scratch = scratchFiles();

const confirm = (page, name) => press(page.getByRole("dialog"), name);
const items = (page) => page.locator(".records > li");
const rules = async () => (await admin.call("/admin/rules")).rules;
const delivered = (id) => admin.receiver().attempts.filter(({ data, accepted }) => accepted && data?.message.id === id);

async function search(page, query) {
  await page.getByLabel("Message id or sender").fill(query);
  await page.keyboard.press("Enter");
  await settled(page);
}

beforeEach(async () => {
  admin.receiver().status = 200;
  await admin.call("/admin/policy", DEFAULT_POLICY);
  for (const { id } of await rules()) await admin.call(`/admin/rules/${id}`, undefined, "DELETE");
});

describe("Gateway set-up", () => {
  it("goes from watching to enforcing, which the overview then counts", async () => {
    expect((await text()).action).toBe("deliver");
    const page = await admin.open("gateways");
    await press(page, "Start enforcing");
    await confirm(page, "Enforce");
    await statusSays(page, "now enforcing");
    expect((await text()).action).toBe("block");
    await admin.call("/check", { text: SCAM });
    await goTo(page, "Overview");
    expect([await figureOf(page, "Mode"), await figureOf(page, "Blocked today")]).toEqual(["Enforcing", "1"]);
    await page.getByText("1 more if enforcing").waitFor();
  });

  it("saves one card, and keeps the edits of the others", async () => {
    const page = await admin.open("gateways");
    await cardOf(page, "Texts: mode and actions").getByLabel("Scam").selectOption("review");
    await page.getByLabel("Your numbers").fill("+1 202 555 0111\n");
    await page.getByLabel("What it holds").selectOption("true");
    await press(page, "Save actions");
    await statusSays(page, "actions saved.");
    expect(await page.getByText("Not saved yet").count()).toBe(2);
    for (const name of ["reply settings", "log settings"]) {
      await press(page, `Save ${name}`);
      await statusSays(page, `${name} saved.`);
    }
    expect(await admin.call("/admin/policy")).toMatchObject({
      actions: { scam: "review" },
      emailActions: { scam: "block" },
      replyNumbers: ["+1 202 555 0111"],
      logText: true,
    });

    await text({ text: MARKUP });
    await goTo(page, "Decisions");
    expect(await page.locator(".message").first().textContent()).toBe(MARKUP);
  });

  it("says in plain words what is wrong with a field", async () => {
    const page = await admin.open("gateways", { expectedErrors: /status of 400/ });
    await page.getByLabel("Your numbers").fill("the office");
    await press(page, "Save reply settings");
    expect(await page.getByRole("alert").textContent()).toBe("Enter up to 50 numbers, such as +1 202 555 0100.");
    expect(await page.locator(":focus").inputValue()).toBe("the office");
  });
});

describe("Decisions", () => {
  it("allows a sender whom Rules then lists by number, and keeps the search for Back", async () => {
    await text({ id: "SM-found", from: "+12025550177" });
    const page = await admin.open("decisions");
    await search(page, "+1 202 555 0177");
    expect(await items(page).allTextContents()).toEqual([
      expect.stringMatching(/Would block.*SM-found.*the shipped model/),
    ]);
    expect(await items(page).textContent()).not.toMatch(/…|\[\w+\]/);
    await press(page, "Allow this sender");
    await page.getByText("Sender allowed").waitFor();
    await goTo(page, "Rules");
    expect(await items(page).textContent()).toMatch(/Allow\+1 ?202 ?555 ?0177/);
    await page.goBack();
    expect(await page.getByLabel("Message id or sender").inputValue()).toBe("+1 202 555 0177");
    expect([await items(page).count(), page.url().includes("0177")]).toEqual([1, false]);
  });

  it("allows a sender by message id, and Rules still finds them by number", async () => {
    await text({ id: "SM-hashed", from: "+12025550178" });
    await admin.call("/admin/rules", { effect: "block", kind: "phrase", value: "gift card" });
    const page = await admin.open("decisions");
    await search(page, "SM-hashed");
    await press(page, "Allow this sender");
    await statusSays(page, "The sender is allowed.");
    await goTo(page, "Rules");
    await page.getByLabel("Find a rule").fill("+1 (202) 555-0178");
    await expect.poll(() => items(page).allTextContents()).toEqual([expect.stringContaining("SM-hashed")]);
  });

  it("asks before it replaces a block rule, even one that it had not seen, and can undo that", async () => {
    await text({ from: "+12025550179" });
    const page = await admin.open("decisions", { expectedErrors: /status of 409/ });
    await search(page, "+12025550179");
    await admin.call("/admin/rules", { effect: "block", kind: "sender", value: "+12025550179", note: "Prize texts" });
    const before = await rules();
    await press(page, "Allow this sender");
    await statusSays(page, "Nothing was changed");
    await press(page, "Allow this sender");
    await confirm(page, "Allow them");
    await page.getByText("Sender allowed").waitFor();
    await press(page, "Undo");
    await statusSays(page, "Undone.");
    expect(await rules()).toEqual(before);
  });
});

describe("Rules", () => {
  it("goes on blocking after a block has been saved", async () => {
    const page = await admin.open("rules");
    await page.getByLabel("Effect").selectOption("block");
    for (const number of ["+12025550101", "+12025550102"]) {
      await page.getByLabel("Values, one a line").fill(number);
      await press(page, "Add rule");
      await statusSays(page, `Rule saved: block ${number}.`);
    }
    expect(await rules()).toMatchObject([{ effect: "block" }, { effect: "block" }]);
  });

  it("explains a bad rule, and removes and restores a good one", async () => {
    const page = await admin.open("rules", { expectedErrors: /status of 400/ });
    const value = page.getByLabel("Values, one a line");
    await press(page, "Add rule");
    await page.getByRole("alert").getByText("Choose whether to block or allow.").waitFor();
    await page.getByLabel("Effect").selectOption("allow");
    await page.getByLabel("Match by").selectOption("domain");
    await page.getByLabel("Expires").selectOption("After a day");
    await value.fill("co.uk");
    await press(page, "Add rule");
    await page.getByRole("alert").getByText("site").waitFor();
    await value.fill("prize-desk.example.net");
    await press(page, "Add rule");
    await statusSays(page, "Rule saved");
    const [{ expires }] = await rules();
    expect((expires - Date.now()) / 3_600_000).toBeCloseTo(24, 1);

    await press(page, "Remove: prize-desk.example.net");
    await confirm(page, "Remove");
    await page.getByText("There are no rules.").waitFor();
    await press(page, "Undo");
    await statusSays(page, "Undone.");
    expect(await rules()).toMatchObject([{ effect: "allow", value: "prize-desk.example.net", expires }]);
    await goTo(page, "Audit log");
    expect(await items(page).nth(1).textContent()).toMatch(/^Removed the rule(?!.*UTC).*prize-desk/);
  });
});

it("keeps a new key in sight while another is revoked, and gives it a mode of its own", async () => {
  await admin.call("/admin/keys", { name: "Old" });
  const page = await admin.open("keys");
  await page.getByLabel("Who will use it").fill("Switch");
  await doubleClick(page, page.getByRole("button", { name: "Make key" }));
  await press(page, "Revoke: Old");
  await confirm(page, "Revoke");
  await statusSays(page, "Key revoked.");
  expect((await admin.call("/admin/keys")).keys).toMatchObject([{ name: "Switch" }]);
  const headers = { Authorization: `Bearer ${await page.getByText(/^sck_/).textContent()}` };

  await page.getByText("Mode and actions", { exact: true }).click();
  await page.getByLabel("Mode", { exact: true }).selectOption("enforce");
  await press(page, "Save key settings");
  await confirm(page, "Enforce");
  await statusSays(page, "Settings of Switch saved.");
  const answer = await fetch(`${admin.server().url}/api/v1/check`, { method: "POST", headers, body: SCAM });
  expect((await answer.json()).action).toBe("block");
  await page.getByRole("link", { name: "Its metrics" }).click();
  expect(await figureOf(page, "Checked")).toBe("1");
});

describe("Forwarding", () => {
  it("shows why a code is stuck and when it is tried next, and sends it now", async () => {
    await admin.failToForward("SM-stuck", 503, { text: CODE });
    const page = await admin.open("decisions");
    expect(await items(page).first().textContent()).toMatch(/Not forwarded yet.*SM-stuck/);
    await goTo(page, "Forwarding");
    expect(await page.getByRole("alert").textContent()).toMatch(
      /status 503\. The next try is (in \d+ seconds?|due now)/,
    );
    await cardOf(page, "Waiting").getByText("SM-stuck").waitFor();
    admin.receiver().status = 200;
    await press(page, "Send now");
    await cardOf(page, "Waiting").getByText("Nothing is waiting.").waitFor();
    expect([delivered("SM-stuck").length, await page.getByRole("alert").count()]).toEqual([1, 0]);
  });

  it("sends a dead letter once, though Replay all follows Replay", async () => {
    for (const id of ["SM-dead", "SM-other"]) await admin.failToForward(id, 410);
    const page = await admin.open("decisions");
    expect(await items(page).first().textContent()).toContain("Not forwarded: out of retries");
    await goTo(page, "Forwarding");
    await press(page, "Replay: SM-dead");
    await statusSays(page, "Nothing was delivered. The receiver answered with status 410.");
    admin.receiver().status = 200;
    await press(page, "Replay: SM-dead");
    await page.getByRole("button", { name: "Replay all" }).dispatchEvent("click");
    await settled(page);
    await press(page, "Replay all");
    await page.getByText("There are no dead letters.").waitFor();
    expect([delivered("SM-dead").length, delivered("SM-other").length]).toEqual([1, 1]);
  });
});

it("says so when a test alert is refused", async () => {
  admin.receiver().status = 500;
  const page = await admin.open("alerts");
  await press(page, "Send a test alert");
  await statusSays(page, "The test alert was not delivered.");
  expect(await items(page).first().textContent()).toContain("Not sent");
});

it("lists a block list, and removes it", async () => {
  const file = scratch.write("feed.txt", "signin-check.top\ndepot-rebook.top\n");
  await admin.run("lists", "add", "feed", file);
  const page = await admin.open("lists");
  expect(await items(page).textContent()).toMatch(/^feedFresh2 entries/);
  await press(page, "Remove: feed");
  await confirm(page, "Remove");
  await page.getByText("No list is loaded.").waitFor();
});
