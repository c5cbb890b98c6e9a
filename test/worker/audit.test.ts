import { env } from "cloudflare:workers";
import { beforeEach, expect, it } from "vitest";
import { tinyVersion, uploadForm } from "../support/versions.ts";
import { admin, cron, resetEachTest } from "../support/worker-gateways.ts";
import { loadList } from "../support/worker-lists.ts";
import { brokenBinding, callAdmin } from "../support/worker.ts";

resetEachTest();
beforeEach(() => env.DB.exec("DELETE FROM audit"));

const summaries = async (query = "") => (await admin(`/audit${query}`)).entries.map(({ summary }) => summary).reverse();
const remove = (path) => callAdmin(path, { method: "DELETE" });

it("records each change once, and no request that changed nothing", async () => {
  const rule = await admin("/rules", { effect: "block", kind: "domain", value: "menu.example" });
  const { id, ending } = await admin("/keys", { name: "Acme" });
  for (const _ of ["first", "again"]) {
    await remove(`/rules/${rule.id}`);
    await admin("/policy", { logDays: 3 });
    await admin(`/keys/${id}`, { mode: "enforce" });
    await loadList("feed", ["menu.example"]);
  }
  await remove(`/keys/${id}`);
  await remove("/lists/feed");
  await remove("/lists/feed");
  expect(await summaries()).toEqual([
    'Saved the rule to block the domain "menu.example".',
    `Made the key "Acme" (…${ending}), with the policy's mode and the policy's actions.`,
    'Removed the rule to block the domain "menu.example".',
    "Changed the decision log from 7 days to 3 days.",
    `Changed the key "Acme" (…${ending}), now with its own mode (enforce) and the policy's actions.`,
    "Added the list feed: 1 entry from feed.txt.",
    `Revoked the key "Acme" (…${ending}).`,
    "Removed the list feed.",
  ]);
  expect(await summaries("?area=policy")).toHaveLength(1);
});

it("quotes a person's details only for as long as their rule exists, however it was written", async () => {
  const add = (kind, value, more?) => admin("/rules", { effect: "block", kind, value, ...more });
  await add("sender", "Noor@mail.example");
  const sender = await add("sender", "noor@mail.example", { effect: "allow" });
  const phrase = await add("phrase", 'ask "Noor" today');
  await add("phone", "+12025550166", { expires: Date.now() + 60_000 });
  await add("domain", "menu.example");
  expect(await summaries()).toContain('Saved the rule to allow the sender "noor@mail.example".');
  for (const { id } of [sender, phrase]) await remove(`/rules/${id}`);
  await cron(120);
  expect(await summaries()).toEqual([
    "Saved the rule to block the sender (erased).",
    "Saved the rule to allow the sender (erased).",
    "Saved the rule to block the phrase (erased).",
    expect.stringMatching(/^Saved the rule to block the call-back number \(erased\) until .* UTC\.$/),
    'Saved the rule to block the domain "menu.example".',
    "Removed the rule to allow the sender (erased).",
    "Removed the rule to block the phrase (erased).",
    expect.stringMatching(/^Removed the rule to block the call-back number \(erased\) until .*has expired\.$/),
  ]);
  expect(JSON.stringify((await env.DB.prepare("SELECT * FROM audit").all()).results)).not.toMatch(/noor|5550166/i);
});

it("names settings as the pages do, and only those that changed", async () => {
  const { actions } = await admin("/policy");
  await admin("/policy", { homeCountry: "US", logText: true, actions: { ...actions, suspicious: "block" } });
  expect(await summaries()).toEqual([
    "Changed the action for suspicious texts from review to block; " +
      "the home country from none to US; the logging of message text from off to on.",
  ]);
});

it("records releases, but not one that failed", async () => {
  const { model, report } = tinyVersion("zebra");
  await callAdmin("/models", { method: "POST", body: uploadForm(model, report) });
  const { live } = await admin("/models");
  const MODELS = {
    get: (...key) => env.MODELS.get(...key),
    getWithMetadata: (...key) => env.MODELS.getWithMetadata(...key),
    put: brokenBinding("KV down").put,
  };
  await admin(`/models/${report.model}/promote`, { comparedWith: live }, { MODELS });
  await admin(`/models/${report.model}/promote`, { comparedWith: live, forced: true });
  await admin("/models/rollback", {});
  expect(await summaries()).toEqual([
    `Promoted model ${report.model} in place of ${live}, against the release check.`,
    `Rolled back to model ${live} in place of ${report.model}.`,
  ]);
});

it("comes in pages, and is kept for a year", async () => {
  const value = Array.from({ length: 60 }, (_, at) => `site${at}.example`).join();
  await admin("/rules", { effect: "block", kind: "domain", value });
  await cron(364 * 86_400);
  const first = await admin("/audit");
  expect([first.entries.length, (await summaries(`?before=${first.next}`)).length]).toEqual([50, 10]);
  await cron(366 * 86_400);
  expect(await summaries()).toEqual([]);
});
