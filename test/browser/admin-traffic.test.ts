import { describe, expect, it } from "vitest";
import { forecast } from "../../dashboard/admin/thresholds/forecast.ts";
import { measureDrift } from "../../dashboard/admin/traffic/drift.ts";
import { cardOf, figureOf, rowsOf, settled, useAdmin } from "../support/admin.ts";
import { expectAccessible } from "../support/browser.ts";

const admin = useAdmin();
const SCAM = "Your SBI account will be blocked today. Update your KYC now at http://sbi-kyc-update.top/login";
const NOTE = "Mum, practice finishes at six. Can you pick me up?";

const columnTotal = (rows, column) => rows.reduce((total, row) => total + Number(row[column]), 0);

it("charts what the Worker has counted", async () => {
  const page = await admin.open("traffic?days=1");
  await cardOf(page, "SMS verdicts").getByText("Nothing was checked").waitFor();

  const { family } = await admin.call("/check", { text: SCAM });
  for (const text of [SCAM, NOTE, NOTE, NOTE]) await admin.call("/check", { text });
  await admin.call("/feedback", { text: NOTE, label: "scam" });
  const refreshed = async () => {
    await page.getByRole("button", { name: "Refresh" }).click();
    await settled(page);
    return [await figureOf(page, "Checked"), await figureOf(page, "Feedback against")];
  };
  await expect.poll(refreshed, { timeout: 30_000, interval: 500 }).toEqual(["5", "1"]);

  const hours = await rowsOf(page, "SMS verdicts");
  expect([hours.length, columnTotal(hours, 1), columnTotal(hours, 4)]).toEqual([24, 2, 3]);
  expect(await rowsOf(page, "Scam families")).toEqual([[family, "2"]]);
  expect(columnTotal(await rowsOf(page, "Feedback"), 2)).toBe(1);
  await cardOf(page, "SMS drift").getByText("Too few to judge drift: 5 of").waitFor();
  await expectAccessible(page);
});

describe("drift", () => {
  const histogram = { scam: [0, 10, 90], advert: [10, 0, 0], genuine: [90, 0, 0] };

  it("is not found in a lower share of scams alone", () => {
    const { distance, scamShare } = measureDrift([980, 2, 18], histogram);
    expect(distance).toBeCloseTo(0);
    expect(scamShare).toBeCloseTo(0.02);
  });

  it("is found when scores gather where the report has few", () => {
    expect(measureDrift([600, 400, 0], histogram).distance).toBeGreaterThan(0.35);
  });

  it("stays a number for a report with no test messages", () => {
    expect(measureDrift([5, 0, 0], { scam: [0, 0, 0], advert: [0, 0, 0], genuine: [0, 0, 0] }).distance).not.toBeNaN();
  });
});

it("does not take no false alarms in a small test to mean none a day", () => {
  const { missed, held } = forecast({ tp: 90, fn: 10, fp: 0, tn: 100 }, { daily: 10_000, scamShare: 0.02 });
  expect(missed.count).toBeCloseTo(20);
  expect(held.count).toBe(0);
  expect(held.atMost).toBeCloseTo(362.5, 0);
});
