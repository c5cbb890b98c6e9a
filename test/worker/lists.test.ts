import { env } from "cloudflare:workers";
import { expect, it } from "vitest";
import { admin, cron, lookUp, resetEachTest, sendText } from "../support/worker-gateways.ts";
import { loadList } from "../support/worker-lists.ts";
import { brokenBinding, call, callAdmin, newIsolate, passSeconds, postJson } from "../support/worker.ts";

resetEachTest();

async function isListed(links, overrides?, through = call) {
  const { reasons } = await (
    await through("/api/v1/check", postJson({ text: `Lunch menu: ${links}` }), overrides)
  ).json();
  return reasons[0].code === "listed-link";
}

it("blocks a host with those below it, and one page of a shared host", async () => {
  await loadList("feed", ["menu.example", "@@good.menu.example", "bit.ly/3aBcD", "host.example/view?id=7"]);
  for (const link of [
    "https://menu.example",
    "https://a.b.MENU.example/x",
    "bit.ly/3aBcD?x",
    "https://host.example/view?id=7",
  ]) {
    expect(await isListed(link), link).toBe(true);
  }
  for (const link of [
    "https://menu.example.org",
    "https://www.good.menu.example",
    "bit.ly/other",
    "https://host.example/view?id=8",
  ]) {
    expect(await isListed(link), link).toBe(false);
  }
});

it("logs the list that decided, and follows the policy's actions", async () => {
  await loadList("feed", ["menu.example"]);
  await admin("/policy", { mode: "enforce" });
  await sendText("twilio", { text: "Lunch menu: https://menu.example" });
  expect(await lookUp()).toMatchObject([{ verdict: "scam", action: "block", list: "feed" }]);
});

it("lets an allow rule excuse its own link, and no other", async () => {
  await loadList("feed", ["menu.example", "other.example"]);
  await admin("/rules", { effect: "allow", kind: "domain", value: "menu.example" });
  expect(await isListed("https://menu.example https://third.example")).toBe(false);
  expect(await isListed("https://menu.example https://other.example")).toBe(true);
});

it("replaces a list only with a whole one, and deletes files that are out of use", async () => {
  await loadList("feed", ["old.example"]);
  const [{ version }] = (await admin("/lists")).lists;
  expect((await loadList("feed", ["half.example"], { skipFile: 1 })).status).toBe(409);
  expect(await isListed("https://old.example")).toBe(true);
  await loadList("Feed", ["new.example"]);
  expect([await isListed("https://old.example"), await isListed("https://new.example")]).toEqual([false, true]);
  const oldFiles = async () => (await env.MODELS.list({ prefix: `list:${version}` })).keys.length;
  await cron(60);
  expect(await oldFiles()).toBe(2);
  await expect(cron(7_200, { MODELS: brokenBinding("KV DELETE failed") })).rejects.toThrow("scheduled tasks failed");
  await cron(7_200);
  expect([await oldFiles(), await isListed("https://new.example", {}, newIsolate().call)]).toEqual([0, true]);
  await callAdmin("/lists/feed", { method: "DELETE" });
  expect(await isListed("https://new.example")).toBe(false);
  expect((await callAdmin("/lists/feed", { method: "DELETE" })).status).toBe(404);
});

it("reads one shard of a large list for a hit, and nothing more once it is warm", async () => {
  await loadList(
    "feed",
    Array.from({ length: 30_000 }, (_, at) => `site${at}.example`),
  );
  const read = [];
  const MODELS = {
    get: (key, type) => (key.startsWith("list:") && read.push(key), env.MODELS.get(key, type)),
    getWithMetadata: (...key) => env.MODELS.getWithMetadata(...key),
  };
  const isolate = newIsolate();
  for (const link of ["https://site29999.example", "https://site29999.example/again"]) {
    expect(await isListed(link, { MODELS }, isolate.call)).toBe(true);
  }
  expect(await isListed("https://site30000.example", { MODELS }, isolate.call)).toBe(false);
  expect(read).toHaveLength(2);
});

it("keeps the version before while KV is down, and still answers in a new isolate", async () => {
  const [isolate, down] = [newIsolate(), { MODELS: brokenBinding("KV down") }];
  await loadList("feed", ["old.example"]);
  await isListed("https://old.example", {}, isolate.call);
  await loadList("feed", ["new.example"]);
  passSeconds(60);
  expect(await isListed("https://old.example", down, isolate.call)).toBe(true);
  expect(await isListed("https://new.example", down, newIsolate().call)).toBe(false);
});
