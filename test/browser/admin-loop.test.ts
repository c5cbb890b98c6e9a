import { afterEach, expect, it } from "vitest";
import { writeTrained } from "../../shared/cli/model-file.ts";
import { chosenResult } from "../../shared/src/evaluation/report.ts";
import { runTrainingJob } from "../../shared/src/training/job.ts";
import { cardOf, doubleClick, figureOf, goTo, press, rowsOf, statusSays, useAdmin } from "../support/admin.ts";
import { expectAccessible } from "../support/browser.ts";
import { madeUpExamples } from "../support/made-up-examples.ts";
import { scratchFiles } from "../support/scratch-files.ts";
import { shipped } from "../support/shipped.ts";

const admin = useAdmin();
const scratch = scratchFiles();

/** A fraud that reads like small talk, so that no shipped model knows it. */
const CAMPAIGN = [
  "Our moonberry orchard syndicate had a lovely harvest, shall I put you down for a sapling?",
  "Thinking of you. The moonberry orchard syndicate still has a sapling going spare",
  "My aunt loves her sapling in the moonberry orchard syndicate, fancy one too?",
  "Rain all week, which the moonberry orchard syndicate says suits every sapling",
  "Did I mention the moonberry orchard syndicate? One sapling each for the neighbours",
  "Evening! Planting starts at the moonberry orchard syndicate, your sapling is ready",
];
/** No near-copy of any of those, so only a new model can change its verdict. */
const UNREPORTED = "Dad says he got a sapling from the moonberry orchard syndicate when he was there last week";

const check = (text) => admin.call("/check", { text });
const liveId = async () => (await admin.call("/admin/models")).live;

async function checkedBy(model, text) {
  await expect.poll(async () => (await check(text)).model, { timeout: 60_000 }).toBe(model);
  return check(text);
}

async function reportInChecker(page, text) {
  await page.getByRole("link", { name: "Checker" }).click();
  await page.waitForURL(`${admin.server().url}/`);
  await page.fill("#message", text);
  await page.click("#check");
  await page.getByText("Was this wrong?").click();
  await page.getByLabel("A scam", { exact: true }).check();
  await Promise.all([page.waitForResponse("**/api/v1/feedback"), page.click("#feedback-send")]);
}

async function upload(page, model, report) {
  await page.getByLabel("model.bin").setInputFiles(scratch.write("model.bin", model));
  await page.getByLabel("report.json").setInputFiles(scratch.write("report.json", JSON.stringify(report)));
  await page.getByRole("button", { name: "Upload and compare" }).click();
}

/** The figures that an operator sets thresholds by. */
async function headlines(page) {
  await goTo(page, "Report");
  const falseAlarms = await figureOf(page, "False alarms");
  await goTo(page, "Thresholds");
  return { falseAlarms, blocked: Number((await figureOf(page, "Genuine blocked")).replaceAll(",", "")) };
}

async function liveSms() {
  const { live, models } = await admin.call("/admin/models");
  return models.find(({ id }) => id === live).parts.sms;
}

const poorModel = () => runTrainingJob(madeUpExamples(120), { methods: ["multinomial"], seed: 1 });

afterEach(async () => {
  while ((await admin.call("/admin/models")).previous) await admin.call("/admin/models/rollback", {});
});

it("goes from feedback through review, retraining and promotion to a changed verdict, and back", async () => {
  const before = await check(UNREPORTED);
  expect(before.verdict).toBe("clear");
  for (const text of CAMPAIGN.slice(1)) await admin.call("/feedback", { text, label: "scam" });
  const page = await admin.open("review");
  await reportInChecker(page, CAMPAIGN[0]);

  await page.goto(`${admin.server().url}/admin#/review`);
  await page.getByLabel("Select all").check();
  await page.keyboard.press("a");
  await statusSays(page, `${CAMPAIGN.length} messages accepted as shown.`);
  expect((await check(UNREPORTED)).verdict).toBe("clear");

  const command = await cardOf(page, "Teach the model these labels").locator("code").textContent();
  await admin.run(...command.split(" ").slice(2));
  const candidate = (await admin.call("/admin/models")).models[0].id;
  expect(await liveId()).toBe(before.model);

  const shipped = await headlines(page);
  await goTo(page, "Versions");
  await page.getByRole("link", { name: "Compare version 1" }).click();
  await page.getByText("It passes the release check.").waitFor();
  await page.getByRole("button", { name: "Promote" }).click();
  await statusSays(page, "Version 1 is live.");
  expect((await checkedBy(candidate, UNREPORTED)).verdict).toMatch(/scam|suspicious/);
  await goTo(page, "Report");
  expect(await page.getByLabel("Version").inputValue()).toBe(candidate);
  await cardOf(page, "Threshold sweep").waitFor();
  await page.getByText("retrained from the shipped model").waitFor();
  expect(await rowsOf(page, "What retraining changed")).toHaveLength(4);
  const after = await headlines(page);
  expect(after.falseAlarms).toBe(shipped.falseAlarms);
  expect(after.blocked).toBeGreaterThanOrEqual(shipped.blocked);
  await page
    .getByText(/^likely [\d,.]+ to [\d,.]+$/)
    .first()
    .waitFor();

  await goTo(page, "Versions");
  await page.getByRole("button", { name: "Roll back to the shipped model" }).click();
  await statusSays(page, "Rolled back: the shipped model is live.");
  expect((await checkedBy(before.model, UNREPORTED)).verdict).toBe("clear");
  expect((await rowsOf(page, "Releases")).map((row) => row.slice(1))).toEqual([
    ["Rolled back", "Version 1", "The shipped model"],
    ["Promoted", "The shipped model", "Version 1"],
  ]);
  await expectAccessible(page);
});

it("refuses a worse model, shows its new mistakes, and promotes it only by force", async () => {
  const { model, report } = poorModel();
  const shipped = await liveId();
  const page = await admin.open("versions", { expectedErrors: /status of 409/ });
  await upload(page, model, report);
  await page.getByText("Refused: it is materially worse").waitFor();
  const [sms, email] = await rowsOf(page, "Methods and thresholds");
  expect(sms.slice(1)).toEqual([
    expect.stringMatching(/^Scamcheck.*scam from/),
    expect.stringMatching(/^Multinomial.*scam from/),
  ]);
  expect(email[2]).toContain("None");
  await page.getByText("The candidate has no E-mail part").waitFor();
  expect((await rowsOf(page, "New mistakes")).length).toBeGreaterThan(10);
  expect(await cardOf(page, "What it would newly get wrong").locator("a").count()).toBe(0);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Promote anyway" }).click();
  await page.keyboard.press("Escape");
  expect(await liveId()).toBe(shipped);
  await page.getByRole("button", { name: "Promote anyway" }).click();
  await page.getByRole("button", { name: "Force promotion" }).click();
  await statusSays(page, "is live.");
  expect((await rowsOf(page, "Releases"))[0][1]).toBe("Promoted forced");

  await admin.call("/admin/models/rollback", {});
  await page.getByRole("button", { name: "Roll back" }).click();
  await statusSays(page, `Nothing was rolled back: the live model is now ${shipped}.`);
});

it("explains a damaged upload, and stores nothing", async () => {
  const { model, report } = poorModel();
  const before = await admin.call("/admin/models");
  const page = await admin.open("versions", { expectedErrors: /status of 400/ });
  await upload(page, model.subarray(0, 200), report);
  await page.getByRole("alert").getByText("200 bytes").waitFor();
  expect(await admin.call("/admin/models")).toEqual(before);
});

it("turns the sweep into mistakes a day, and both thresholds into a new version", async () => {
  const { points } = chosenResult(await admin.call("/admin/report"), "sms").sweep;
  const [suspicious, scam] = [0.3, 0.9].map((threshold) => points.findIndex((point) => point.threshold === threshold));
  const page = await admin.open("thresholds");
  const save = page.getByRole("button", { name: "Save as a new version" });
  expect(await save.isDisabled()).toBe(true);

  await page.getByLabel("Percentage that are scams").fill("150");
  await page.getByText("a percentage from 0 to 100").waitFor();
  await page.getByLabel("Percentage that are scams").fill("10");
  await page.getByLabel("Messages a day").fill("1000000");
  await page.getByLabel("Suspicious from").press("End");
  expect(await page.getByLabel("Scam from").getAttribute("aria-valuetext")).toBe("1.00");
  await page.getByLabel("Scam from").fill(String(scam));
  await page.getByLabel("Suspicious from").fill(String(suspicious));
  const shown = async (label) => Number((await figureOf(page, label)).replaceAll(",", ""));
  const { fp, tn } = points[suspicious];
  expect(Math.abs((await shown("Scams not blocked")) - 100_000 * (1 - points[scam].recall))).toBeLessThan(1);
  expect(Math.abs((await shown("Genuine blocked or flagged")) - (900_000 * fp) / (fp + tn))).toBeLessThan(1);

  const shipped = await liveId();
  await save.click();
  await cardOf(page, "What it would newly get wrong").waitFor();
  await page.goBack();
  expect(await page.getByLabel("Scam from").getAttribute("aria-valuetext")).toBe("0.90");
  const { live, models } = await admin.call("/admin/models");
  expect(models[0].parts.sms.thresholds).toEqual({ suspicious: 0.3, scam: 0.9 });
  expect(live).toBe(shipped);
});

it("keeps the operator's thresholds on an older version, and rolls back once on a double click", async () => {
  const older = (await admin.call("/admin/models")).models.at(-2);
  await admin.run("thresholds", "--suspicious", "0.35", "--scam", "0.8", "--force");
  const withThresholds = await liveId();
  const page = await admin.open(`versions?compare=${older.id}`);
  await page.getByRole("link", { name: "Use its own thresholds" }).click();
  await page.getByText("Promoting it changes the SMS thresholds.").waitFor();
  await page.getByRole("link", { name: "Keep your thresholds" }).click();
  await page.getByText("so they are kept").waitFor();
  await press(page, "Promote");
  await statusSays(page, "is live.");
  expect(await liveSms()).toEqual({ method: "adapted", thresholds: { suspicious: 0.35, scam: 0.8 } });

  await goTo(page, "Languages");
  await page.getByText("from before you changed the thresholds").waitFor();

  await goTo(page, "Versions");
  await page.locator("[aria-disabled=false]", { hasText: "Roll back" }).waitFor();
  await doubleClick(page, page.getByRole("button", { name: "Roll back" }));
  expect(await liveId()).toBe(withThresholds);
});

it("shows the operator's thresholds, and no adapted part, once the last label is deleted and forgotten", async () => {
  const { live, models } = await admin.call("/admin/models");
  await admin.call(
    `/admin/models/${models.find(({ parts }) => parts.sms.method === "adapted" && parts.sms.thresholds.scam === 0.8).id}/promote`,
    { comparedWith: live },
  );
  const { items } = await admin.call("/admin/feedback?status=accepted");
  await admin.call("/admin/feedback/review", { action: "delete", ids: items.map(({ id }) => id) });
  await admin.run("retrain", "--from-shipped", "--force");
  const page = await admin.open("versions");
  expect(await cardOf(page, "Live model").getByText("SMS:").first().textContent()).toBe(
    "SMS: Scamcheck suspicious from 0.35, scam from 0.80",
  );
});

it("says what to do about the thresholds of a part that the report has no figures for", async () => {
  await writeTrained(
    scratch.folder,
    runTrainingJob(madeUpExamples(4), { methods: ["adapted"], base: shipped, seed: 1 }),
  );
  await admin.run("publish", scratch.folder, "--force");
  const page = await admin.open("thresholds");
  expect(await page.getByText("no figures for e-mails").textContent()).toContain("some labelled e-mails in the data");
});
