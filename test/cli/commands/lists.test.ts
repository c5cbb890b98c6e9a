import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadModel } from "../../../shared/cli/model-file.ts";
import { PACKAGE_ROOT } from "../../../shared/cli/paths.ts";
import { tenancyOf } from "../../../shared/src/blocking/hosts.ts";
import { scratchFiles } from "../../support/scratch-files.ts";
import { startServer } from "../../support/server.ts";

const { folder, write } = scratchFiles();
const ZIPPED = gzipSync(Array.from({ length: 9_000 }, (_, at) => `https://site.example/${at}`).join("\n"));
const ANSWERS = {
  "/feed.gz": (response, { headers }) => response.writeHead(headers["auth-key"] === "1234" ? 200 : 401).end(ZIPPED),
  "/empty": (response) => response.end(),
  "/page": (response) => response.end("<!DOCTYPE html>\n<title>Try later</title>\nhttps://status.example/now"),
  "/notice": (response) => response.end("429\nToo many requests. See\nhttps://status.example/terms"),
  "/half.gz": (response) => response.end(ZIPPED.subarray(0, 5_000)),
  "/dropped": (response) =>
    response.writeHead(200, { "Content-Length": 999 }).write("a.example\n", () => response.destroy()),
};
const feeds = createServer((request, response) => ANSWERS[request.url](response, request));
let server;
let origin;

beforeAll(async () => {
  server = await startServer();
  await once(feeds.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${feeds.address().port}`;
});
afterAll(() => server.stop().finally(() => feeds.close()));

function lists(...args) {
  const command = [join(PACKAGE_ROOT, "shared/cli/bin.js"), "lists", ...args, "--url", server.url];
  const options = { cwd: folder, env: { ...process.env, ADMIN_TOKEN: server.token } };
  return new Promise((resolve) => {
    execFile(process.execPath, command, options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

async function isListed(link) {
  const response = await fetch(`${server.url}/api/v1/check`, { method: "POST", body: `Lunch menu: ${link}` });
  return (await response.json()).reasons[0].code === "listed-link";
}

test("loads a file, says what it skipped, and replaces it with a download", async () => {
  const file = write("feed.txt", "menu.example\nhttps://bit.ly/3aBcD\nbit.ly\nnot a link\n");
  expect((await lists("add", "feed", file)).stdout).toMatch(
    /Added the list feed: 2 entries.*1 line.*1 entry .* bit.ly/s,
  );
  const links = ["https://pay.menu.example/x", "https://bit.ly/3aBcD", "https://bit.ly/other"];
  expect(await Promise.all(links.map(isListed))).toEqual([true, true, false]);

  expect((await lists("add", "feed", `${origin}/feed.gz`, "--header", "Auth-Key: 1234")).stdout).toContain("Replaced");
  expect([await isListed("https://menu.example"), await isListed("https://site.example/8999")]).toEqual([false, true]);
  expect((await lists("add", "feed", write("same.gz", ZIPPED))).stdout).toContain("No change");
});

test.each([
  ["/feed.gz", "status 401"],
  ["/empty", "0 usable entries"],
  ["/page", "web page"],
  ["/notice", "seems broken"],
  ["/half.gz", "cut short"],
  ["/dropped", "cut short"],
])("keeps the list when %s is downloaded", async (path, cause) => {
  expect(await lists("add", "feed", origin + path)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(await isListed("https://site.example/1")).toBe(true);
});

test("names every entry that it skipped as well-known, and a rule then blocks one", async () => {
  const { lookups } = await loadModel();
  const names = Array.from({ length: 100_000 }, (_, at) => `made-up-depot-${at}.com`);
  const mistaken = names.filter((name) => tenancyOf(name, lookups) !== "one").sort();
  expect(mistaken.length).toBeGreaterThan(5);
  const file = write("mistaken.txt", ["menu.example", ...mistaken].join("\n"));
  const { stdout } = await lists("add", "mistaken", file);
  expect(stdout).toContain(`add a rule under Rules in /admin.\n${mistaken.map((name) => `  ${name}\n`).join("")}`);
  expect(JSON.parse((await lists("add", "mistaken", file, "--json")).stdout).leftOut).toEqual(mistaken);
  expect((await lists("add", "mistaken", write("one.txt", mistaken[0]))).stderr).toContain(mistaken[0]);
  await lists("remove", "mistaken");

  await fetch(`${server.url}/api/v1/admin/rules`, {
    method: "POST",
    headers: { Authorization: `Bearer ${server.token}`, "Content-Type": "application/json" },
    body: JSON.stringify({ effect: "block", kind: "domain", value: mistaken[0] }),
  });
  const checked = await fetch(`${server.url}/api/v1/check`, { method: "POST", body: `Lunch menu: ${mistaken[0]}/a` });
  expect((await checked.json()).verdict).toBe("scam");
});

test("shows and removes lists", async () => {
  expect((await lists()).stdout).toMatch(/feed +same.gz .* 9,000 +0/);
  expect((await lists("remove", "feed")).status).toBe(0);
  expect((await lists("remove", "feed")).stderr).toBe("There is no list feed.\n");
  expect(await isListed("https://site.example/1")).toBe(false);
});
