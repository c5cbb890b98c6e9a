import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { buildCorpus } from "../../shared/src/explore/corpus.ts";
import { explorationFile, explore } from "../../shared/src/explore/explore.ts";
import { trainWord2Vec } from "../../shared/src/explore/word2vec.ts";
import { cardOf, figureOf, MARKUP, rowsOf, settled, statusSays, useAdmin } from "../support/admin.ts";
import { expectAccessible, expectNoSidewaysScroll, PHONE } from "../support/browser.ts";
import { madeUpExamples } from "../support/made-up-examples.ts";

const admin = useAdmin();
const NAMES = ["Ada", "Bola", "Chen", "Dev", "Elif", "Femi"];
const toll = (name, host = "tolls.example.com") =>
  `${name}, your motorway toll is unpaid, settle the balance by Friday at https://${host}/a1`;

const corpus = buildCorpus([
  ...madeUpExamples(90).map(({ text, label }) => ({ text, label })),
  ...NAMES.map((name, at) => ({ text: toll(name), label: "scam", time: Date.UTC(2026, 2, 1 + at * 2) })),
  { text: `${MARKUP} toll`, label: "genuine" },
]);
const options = { vectors: trainWord2Vec(corpus, { dimensions: 8, epochs: 10 }) };
const FILE = JSON.stringify(explorationFile(explore(corpus, options), corpus, options));

const choose = (page, text) =>
  page
    .getByLabel("Open an exploration")
    .setInputFiles({ name: "explore.json", mimeType: "application/json", buffer: Buffer.from(text) });

async function openFile(pageOptions) {
  const page = await admin.openSignedOut("#/explore", pageOptions);
  await choose(page, FILE);
  await statusSays(page, "Opened explore.json");
  return page;
}

async function showView(page, name) {
  const views = page.getByRole("navigation", { name: "Views" });
  await views.getByRole("link", { name }).click();
  await views.locator("[aria-current]", { hasText: name }).waitFor();
  await settled(page);
}

test("a file opens without signing in, and every view fits a phone", async () => {
  const page = await openFile({ viewport: PHONE });
  expect(await figureOf(page, "Messages")).toBe("97");
  expect((await rowsOf(page, "Messages by link domain"))[0]).toEqual(["tolls.example.com", "6"]);
  for (const view of ["Campaigns", "Topics", "Words", "Look up", "Overview"]) {
    await showView(page, view);
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);
  }
});

test("clicking a word looks it up, and messages stay text", async () => {
  const page = await openFile();
  await showView(page, "Campaigns");
  await page.getByLabel("What the map shows").selectOption("topic");
  expect(await cardOf(page, "Campaigns").textContent()).toContain("Links to tolls.example.com (6)");
  await cardOf(page, "Campaigns").getByRole("button", { name: "balance", exact: true }).click();
  await cardOf(page, "6 messages with “balance”").waitFor();
  expect(await rowsOf(page, "Likely next")).toEqual([["by", "100%"]]);
  expect((await rowsOf(page, "Nearest words")).length).toBeGreaterThan(5);

  await page.getByRole("group", { name: "Goes with" }).getByRole("button", { name: "ada" }).click();
  await cardOf(page, "1 message with “balance” and “ada”").waitFor();
  await page.goBack();
  await cardOf(page, "6 messages with “balance”").waitFor();
  expect(page.url()).not.toContain("balance");

  await page.getByLabel("Words or phrases").fill("toll");
  await page.keyboard.press("Enter");
  const found = cardOf(page, "7 messages with “toll”");
  expect(await found.textContent()).toContain(MARKUP);
  expect(await found.locator("a, img, b").count()).toBe(0);
  await found.getByRole("button", { name: "Find similar" }).first().click();
  expect((await rowsOf(page, "Most similar messages"))[0]).toEqual([toll("Ada"), "1.000"]);
  expect((await rowsOf(page, "Key words"))[0][0]).toBe("ada");

  await page.getByLabel("A word or phrase on each line").fill("motorway toll\nzebra");
  await page.getByRole("button", { name: "Scan" }).click();
  expect(await rowsOf(page, "Uses of your words")).toEqual([["motorway toll", "6"]]);
  await expectAccessible(page);
});

test("a word shows its campaigns, and a campaign lists its messages", async () => {
  const page = await openFile();
  await showView(page, "Look up");
  await page.getByLabel("Words or phrases").fill("motorway");
  await page.keyboard.press("Enter");
  await cardOf(page, "1 campaign with “motorway”").getByRole("button", { name: /^Open/ }).click();
  await page.getByRole("link", { name: "All campaigns" }).waitFor();
  const listed = page.getByRole("list", { name: "Messages found" });
  expect(await listed.locator(".message").allTextContents()).toEqual(NAMES.map((name) => toll(name)));
  await listed.getByRole("button", { name: "Find similar" }).last().click();
  await expect.poll(async () => (await rowsOf(page, "Most similar messages"))[0]?.[0]).toBe(toll("Femi"));
});

test("a topic opens to its shares by class and over time", async () => {
  const page = await openFile({ viewport: PHONE });
  await showView(page, "Topics");
  const row = cardOf(page, "Topics").getByRole("listitem").filter({ hasText: "motorway toll" });
  await row.getByRole("button", { name: /^Open/ }).click();
  await cardOf(page, "Its messages").waitFor();
  expect((await rowsOf(page, "Share by class")).find(([name]) => name === "scam")).toEqual(["scam", "16.7%"]);
  expect((await rowsOf(page, "Share over time")).slice(0, 2)).toEqual([
    ["2026-03-01", "100%"],
    ["2026-03-02", "0%"],
  ]);
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
});

test("a file of release 0.1.0 opens, with its clusters as topics", async () => {
  const page = await admin.openSignedOut("#/explore?view=topics&open=1");
  await choose(page, gunzipSync(readFileSync(new URL("../fixtures/releases/0.1.0/explore.json.gz", import.meta.url))));
  await cardOf(page, "By class").waitFor();
  await showView(page, "Campaigns");
  await cardOf(page, "Campaigns").getByRole("button", { name: /^Open/ }).first().click();
  const found = page.getByRole("list", { name: "Messages found" });
  await found.waitFor();
  expect(await found.getByRole("listitem").count()).toBeGreaterThanOrEqual(3);
});

test("another kind of file is refused, and the open one stays", async () => {
  const page = await openFile();
  await choose(page, '{"version":1}');
  await statusSays(page, "This is not a file from scamcheck explore");
  expect(await figureOf(page, "Messages")).toBe("97");
});
