// Fills a local server to its limits, then times each admin page and the slowest requests. Needs Chromium.
// npx tsx test/bench/admin.ts [FOLDER_FOR_SCREENSHOTS]
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "libsql";
import type { Page } from "playwright-core";
import { PACKAGE_ROOT } from "../../shared/cli/paths.ts";
import { readOwnSms } from "../../shared/cli/shipped/sms-data.ts";
import { randomToken } from "../../shared/cli/worker/settings.ts";
import { MOST_API_KEYS, MOST_RULES, MOST_RULES_AT_ONCE } from "../../shared/src/api/policy.ts";
import { seededRandom, shuffle } from "../../shared/src/random.ts";
import { DESKTOP, launchBrowser, PHONE } from "../support/browser.ts";
import { spawnServe } from "../support/serve-process.ts";

const CHECKS = 10_000;
const DECISIONS = 100_000;
const ACCEPTED = 2_000;
const PENDING = 1_900;
const HOURS = 90 * 24;
const BATCH = 100;

const pictures = process.argv[2];
const state = mkdtempSync(join(tmpdir(), "scamcheck-bench-"));
const token = randomToken();
const start = () =>
  spawnServe([process.execPath, join(PACKAGE_ROOT, "shared/cli/bin.js"), "serve", "--port", "0", "--state", state], {
    cwd: state,
    env: { PATH: process.env.PATH, ADMIN_TOKEN: token },
  });
let server = await start();

async function call(method: string, path: string, content?: unknown, bearer = token) {
  const response = await fetch(`${server.url}/api/v1${path}`, {
    method,
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${bearer}` },
    body: JSON.stringify(content),
  });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.status === 204 ? undefined : response.json();
}

async function fill(): Promise<void> {
  const texts = shuffle(await readOwnSms(), seededRandom(1));
  await call("POST", "/admin/policy", { logText: true });
  const keys: string[] = [];
  while (keys.length < MOST_API_KEYS) {
    keys.push((await call("POST", "/admin/keys", { name: `Customer ${keys.length + 1}` })).key);
  }
  for (let first = 0; first < MOST_RULES; first += MOST_RULES_AT_ONCE) {
    const value = Array.from({ length: MOST_RULES_AT_ONCE }, (_, at) => `site-${first + at}.example`).join("\n");
    await call("POST", "/admin/rules", { effect: "block", kind: "domain", value });
  }
  for (let first = 0; first < CHECKS; first += BATCH) {
    // Five copies of each text make it a campaign.
    const messages = Array.from({ length: BATCH }, (_, at) => ({
      text: texts[Math.floor((first + at) / 5)]!.text,
      sender: `+120255501${String(at).padStart(2, "0")}`,
      id: `m${first + at}`,
    }));
    await call("POST", "/check", { messages }, keys[first / BATCH]);
  }
  for (const [at, { text, label }] of texts.slice(0, ACCEPTED + PENDING).entries()) {
    await call("POST", "/feedback", { text, label }, keys[0]);
    if (at >= ACCEPTED || (at + 1) % BATCH !== 0) continue;
    const { items } = await call("GET", `/admin/feedback?status=pending&limit=${BATCH}`);
    await call("POST", "/admin/feedback/review", { ids: items.map(({ id }: { id: number }) => id), action: "accept" });
  }
  await call("POST", "/admin/cron");
}

/** Copies this hour's rows into the past, which no request can do. */
function addHistory(): void {
  const folder = join(state, "v3/d1/miniflare-D1DatabaseObject");
  const file = readdirSync(folder).find((name) => /^[\da-f]+\.sqlite$/.test(name))!;
  const upTo = (last: number) =>
    `WITH RECURSIVE step (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM step WHERE n < ${last})`;
  const database = new Database(join(folder, file));
  database.exec(`
    ${upTo(HOURS - 1)} INSERT OR IGNORE INTO hourly_counts SELECT hour - n, counts FROM hourly_counts, step;
    ${upTo(HOURS - 1)} INSERT OR IGNORE INTO key_counts SELECT hour - n, key_id, counts FROM key_counts, step;
    ${upTo(DECISIONS / CHECKS - 1)} INSERT INTO decisions (message_id, id, source, sender, at, outcome, content)
      SELECT message_id || '-' || n, id || '-' || n, source, sender, at, outcome, content FROM step, decisions;`);
  database.close();
}

async function timeRequests(): Promise<void> {
  const { keys } = await call("GET", "/admin/keys");
  const { rules } = await call("GET", "/admin/rules");
  const { items } = await call("GET", "/admin/feedback");
  const requests: [string, string, string, unknown?][] = [
    ["Metrics, 90 days", "GET", "/admin/metrics?days=90"],
    ["Metrics of a key, 90 days", "GET", `/admin/metrics?days=90&key=${keys[0].id}`],
    ["Decisions of a sender", "POST", "/admin/decisions/search", { query: "+12025550107" }],
    ["Decisions of an unused key", "POST", "/admin/decisions/search", { key: "none" }],
    ["Last page of feedback", "GET", `/admin/feedback?status=pending&offset=${PENDING - BATCH}`],
    ["Remove a rule", "DELETE", `/admin/rules/${rules[0].id}`],
    ["Add a rule", "POST", "/admin/rules", { effect: "block", kind: "domain", value: "one-more.example" }],
    ["Change the mode", "POST", "/admin/policy", { mode: "enforce" }],
    ["Accept a label", "POST", "/admin/feedback/review", { ids: [items[0].id], action: "accept" }],
    ["Scheduled tasks", "POST", "/admin/cron"],
  ];
  const rows = [];
  for (const [request, method, path, content] of requests) {
    const started = performance.now();
    await call(method, path, content);
    rows.push({ request, ms: Math.round(performance.now() - started) });
  }
  console.table(rows);
}

async function timePage(page: Page, hash: string) {
  await page.goto("about:blank");
  const started = performance.now();
  await page.goto(`${server.url}/admin${hash}`);
  await page.locator('main > [aria-busy="false"]').waitFor();
  const ms = Math.round(performance.now() - started);
  const entries = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
  const calls = entries
    .filter(({ name }) => name.includes("/api/"))
    .sort((one, other) => other.duration - one.duration);
  const slowest =
    calls[0] && `${new URL(calls[0].name).pathname.replace("/api/v1/admin", "")} ${Math.round(calls[0].duration)}`;
  const kilobytes = Math.round(calls.reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0) / 1000);
  return { page: hash, ms, calls: calls.length, kilobytes, "slowest call, ms": slowest };
}

async function timePages(): Promise<void> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: DESKTOP, reducedMotion: "reduce" });
    await timePage(page, `#token=${token}`);
    const hashes = await page.$$eval('nav a[href^="#/"]', (links) => links.map((link) => link.getAttribute("href")!));
    const rows = [];
    for (const hash of new Set(hashes)) {
      rows.push(await timePage(page, hash));
      for (const viewport of pictures ? [PHONE, DESKTOP] : []) {
        await page.setViewportSize(viewport);
        await page.waitForTimeout(200);
        await page.screenshot({ path: join(pictures!, `${hash.slice(2)}-${viewport.width}.png`), fullPage: true });
      }
    }
    console.table(rows);
  } finally {
    await browser.close();
  }
}

try {
  await fill();
  await server.stop();
  addHistory();
  server = await start();
  await timeRequests();
  await timePages();
} finally {
  await server.stop();
  rmSync(state, { recursive: true, force: true });
}
