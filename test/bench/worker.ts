// Size, CPU time and request rate of the deployed bundle in workerd. Needs Linux and wrk.
// npx tsx test/bench/worker.ts [first] [warm] [rules] [rate]
// BUNDLE names the folder of a bundle that is already built, such as an earlier version's.
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { Miniflare } from "miniflare";
import { PACKAGE_ROOT, SHIPPED_MODEL, SHIPPED_REPORT } from "../../shared/cli/paths.ts";
import { CHECK_SET } from "../../shared/src/evaluation/check-set.ts";
import { MOST_RULES, MOST_RULES_AT_ONCE } from "../../shared/src/api/policy.ts";
import { encodeList } from "../../shared/src/blocking/list-file.ts";
import { samplePayload } from "../../shared/src/gateways/samples.ts";
import { signRequest } from "../../shared/src/gateways/sign.ts";
import { decodeContents, encodeModel } from "../../shared/src/model/file/format.ts";
import { LIMITS } from "../../shared/src/limits.ts";
import {
  ADMIN_TOKEN,
  buildWorker,
  COMPATIBILITY_DATE,
  migrate,
  startBare,
  startStorage,
  TWILIO_AUTH_TOKEN,
} from "../support/bare-workerd.ts";
import type { BareWorkerd } from "../support/bare-workerd.ts";
import { uploadForm } from "../support/versions.ts";

const PARTS = process.argv.length > 2 ? process.argv.slice(2) : ["first", "warm", "rules", "rate"];
const FRESH_ISOLATES = 21;
const REPEATS = 11;
const RATE_ROUNDS = 3;
/** Long enough for the work that follows an answer, such as writing the counts. */
const SETTLE_MS = 120;
const EMPTY = `import { Hono } from "hono"; export default new Hono().post("*", (c) => c.json({}));`;
/** The round trips of a first check, with nothing else: one to KV (two for a promoted model), one to read D1 and one to write it. */
const STORAGE_ONLY = `import { Hono } from "hono"; export default new Hono().post("*", async (c) => {
  const ask = () => c.env.DB.prepare("SELECT 1").first();
  const readModel = (id) => id && c.env.MODELS.get("model:" + id, "arrayBuffer");
  await Promise.all([c.req.text(), c.env.MODELS.get("live").then(readModel), ask()]);
  c.executionCtx.waitUntil(ask());
  return c.json({});
});`;

const texts = CHECK_SET.filter(({ email }) => !email).map(({ text }) => text);
const emails = CHECK_SET.filter(({ email }) => email).map(({ text }) => text);
const scratch = mkdtempSync(join(tmpdir(), "scamcheck-bench-"));
const storage = await startStorage();

type Send = (origin: string, turn: number) => Promise<void>;

async function post(url: string, init: RequestInit): Promise<void> {
  const response = await fetch(url, { method: "POST", ...init });
  const answer = await response.text();
  if (!response.ok) throw new Error(answer);
}

const check = (origin: string, body: object): Promise<void> =>
  post(`${origin}/api/v1/check`, { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
const oneText: Send = (origin, turn) => check(origin, { text: texts[(turn * 37) % texts.length] });
const email = (origin: string, html: string): Promise<void> =>
  post(`${origin}/api/v1/check`, {
    headers: { "Content-Type": "message/rfc822" },
    body: `From: Orders <orders@shop.example.com>\nSubject: Your account\nContent-Type: text/html\n\n${html}`,
  });
const oneEmail: Send = (origin, turn) => email(origin, `<p>${emails[turn % emails.length]}</p>`);
const LONG_EMAIL = emails
  .slice(0, 200)
  .map(
    (text, at) =>
      `<table><tr><td style="color:#333">${text} <a href="https://example.com/${at}">More</a></td></tr></table>`,
  )
  .join("\n")
  .slice(0, 100_000);
const LONGEST_TEXT = texts.join(" ").slice(0, LIMITS.textCharacters);

async function webhook(origin: string, text: string): Promise<void> {
  const sample = { id: crypto.randomUUID(), from: "+12025550143", to: "+12025550100", text };
  const payload = samplePayload("twilio", sample, Date.now());
  const credential = { kind: "signature", secret: TWILIO_AUTH_TOKEN } as const;
  const { url, ...request } = await signRequest("twilio", `${origin}/webhooks/twilio`, payload, credential, Date.now());
  await post(url, request);
}

const oneWebhook: Send = (origin, turn) => webhook(origin, texts[(turn * 37) % texts.length]!);
const admin = (origin: string, path: string, init: RequestInit): Promise<void> =>
  post(`${origin}/api/v1/admin${path}`, { headers: { Authorization: `Bearer ${ADMIN_TOKEN}` }, ...init });
const batchOf =
  (size: number): Send =>
  (origin, turn) =>
    check(origin, { messages: texts.slice(turn * 10, turn * 10 + size).map((text) => ({ text })) });
const shipped = decodeContents(readFileSync(SHIPPED_MODEL));
const report = JSON.parse(readFileSync(SHIPPED_REPORT, "utf8"));

function versionWith(changes: object): { id: string; upload: FormData } {
  const file = encodeModel({ ...shipped, parts: { ...shipped.parts, sms: { ...shipped.parts.sms!, ...changes } } });
  const { id } = decodeContents(file);
  return { id, upload: uploadForm(file, { ...report, model: id }) };
}

const retuned = versionWith({ thresholds: { suspicious: 0.4, scam: 0.9 } });
/** As large as the shipped model, and an isolate has to read and decode it. */
const retrained = versionWith({ calibration: { slope: 0.9, intercept: -0.1 } });
const WARM_REQUESTS: Record<string, Send> = {
  "a short e-mail": oneEmail,
  "a 100 KB e-mail": (origin) => email(origin, LONG_EMAIL),
  "a webhook": oneWebhook,
  "a webhook with the longest text": (origin) => webhook(origin, LONGEST_TEXT),
  "a batch of 25": batchOf(25),
  "a batch of 100": batchOf(LIMITS.batchMessages),
  "the longest text": (origin) => check(origin, { text: LONGEST_TEXT }),
  "a model upload": (origin) => admin(origin, "/models", { body: retrained.upload }),
};
const RULED_REQUESTS: Record<string, Send> = {
  "a batch of 100, with the most rules": batchOf(LIMITS.batchMessages),
  "listing the rules": (origin) => admin(origin, "/rules", { method: "GET" }),
  "1,100 links": (origin) =>
    check(origin, { text: Array.from({ length: 1100 }, (_, at) => `site${at}.com/a${at % 10}`).join(" ") }),
};
const RULE_VALUES: Record<string, (at: number) => string> = {
  sender: (at) => `+4477009${10_000 + at}`,
  phone: (at) => `+1202555${1000 + at}`,
  domain: (at) => `parcel-${at}.example`,
  url: (at) => `links.example/${at}`,
  phrase: (at) => `claim voucher ${at} today`,
};

const median = (values: number[]): number => values.toSorted((first, second) => first - second)[values.length >> 1]!;
const spread = (times: number[]): string => `${median(times).toFixed(1)} ms (most ${Math.max(...times).toFixed(1)})`;

async function cpuOf(workerd: BareWorkerd, work: () => Promise<void>): Promise<number> {
  const before = workerd.milliseconds();
  await work();
  await sleep(SETTLE_MS);
  return workerd.milliseconds() - before;
}

function buildOther(contents: string): string {
  const folder = mkdtempSync(join(scratch, "other-"));
  const outfile = join(folder, "index.js");
  buildSync({ stdin: { contents, resolveDir: PACKAGE_ROOT }, bundle: true, format: "esm", outfile });
  return folder;
}

async function whilePromoted(folder: string, { id, upload }: typeof retuned, work: () => Promise<void>): Promise<void> {
  const workerd = await startBare(folder, { storage });
  const origin = workerd.origins[0]!;
  try {
    await admin(origin, "/models", { body: upload });
    await admin(origin, `/models/${id}/promote`, { body: JSON.stringify({ comparedWith: shipped.id }) });
    await work();
    await admin(origin, "/models/rollback", { body: "{}" });
  } finally {
    await workerd.stop();
  }
}

async function addRulesAndList(folder: string): Promise<void> {
  const workerd = await startBare(folder, { storage });
  const origin = workerd.origins[0]!;
  try {
    const kinds = Object.entries(RULE_VALUES);
    for (let turn = 0; turn < MOST_RULES / MOST_RULES_AT_ONCE; turn++) {
      const [kind, valueOf] = kinds[turn % kinds.length]!;
      const value = Array.from({ length: MOST_RULES_AT_ONCE }, (_, at) => valueOf(turn * MOST_RULES_AT_ONCE + at));
      await admin(origin, "/rules", { body: JSON.stringify({ effect: "block", kind, value: value.join("\n") }) });
    }
    const [entries, version] = [crypto.getRandomValues(new BigUint64Array(8000)).sort(), "0".repeat(16)];
    for (const [at, body] of encodeList(entries).entries()) {
      await admin(origin, `/lists/files/${version}/${at}`, { method: "PUT", body });
    }
    const list = { version, entries: entries.length, unreadable: 0, protected: 0, source: "bench", staleHours: 48 };
    await admin(origin, "/lists/bench", { method: "PUT", body: JSON.stringify(list) });
  } finally {
    await workerd.stop();
  }
}

/** The first isolate also pays for the process's own first use of everything, so it is left out. */
async function firstRequests(name: string, folder: string, send: Send): Promise<void> {
  const workerd = await startBare(folder, { storage, isolates: FRESH_ISOLATES + 1, flushSeconds: 0 });
  try {
    const startUp = workerd.milliseconds() / workerd.origins.length;
    // A virtual machine hands idle memory back to its host, and getting it again can take three times a whole request.
    execFileSync(process.execPath, ["--eval", "Buffer.alloc(2 ** 30, 1)"]);
    const times: number[] = [];
    for (const [turn, origin] of workerd.origins.entries()) times.push(await cpuOf(workerd, () => send(origin, turn)));
    console.log(`First request, ${name}: ${spread(times.slice(1))}, after ${startUp.toFixed(0)} ms of start-up`);
  } finally {
    await workerd.stop();
  }
}

async function warmRequests(folder: string, requests: Record<string, Send>): Promise<void> {
  const workerd = await startBare(folder, { storage });
  const origin = workerd.origins[0]!;
  try {
    for (let turn = 0; turn < 1000; turn++) await oneText(origin, turn);
    for (const [name, send] of Object.entries(requests)) {
      const times: number[] = [];
      for (let turn = 0; turn < REPEATS; turn++) times.push(await cpuOf(workerd, () => send(origin, turn)));
      console.log(`Busy isolate, ${name}: ${spread(times)}`);
    }
  } finally {
    await workerd.stop();
  }
}

/** Three seconds of checks from 16 connections, cycling through the texts. */
async function load(origin: string): Promise<{ requests: number; rate: number }> {
  const script = join(scratch, "checks.lua");
  const bodies = texts.map((text) => `[==[${JSON.stringify({ text })}]==]`);
  writeFileSync(
    script,
    `local bodies, turn = {${bodies}}, 0
     request = function()
       turn = turn + 1
       return wrk.format("POST", nil, {["Content-Type"] = "application/json"}, bodies[turn % #bodies + 1])
     end`,
  );
  const { stdout } = await promisify(execFile)("wrk", ["-t1", "-c16", "-d3s", "-s", script, `${origin}/api/v1/check`]);
  if (stdout.includes("Non-2xx")) throw new Error(stdout);
  return { requests: Number(/(\d+) requests/.exec(stdout)![1]), rate: Number(/sec: +(\S+)/.exec(stdout)![1]) };
}

async function bareRate(name: string, folder: string): Promise<void> {
  const workerd = await startBare(folder, { storage });
  const rounds: { rate: number; cpu: number }[] = [];
  try {
    await load(workerd.origins[0]!);
    while (rounds.length < RATE_ROUNDS) {
      const before = workerd.milliseconds();
      const { requests, rate } = await load(workerd.origins[0]!);
      rounds.push({ rate, cpu: (workerd.milliseconds() - before) / requests });
    }
  } finally {
    await workerd.stop();
  }
  const [rate, cpu] = [median(rounds.map((round) => round.rate)), median(rounds.map((round) => round.cpu))];
  console.log(`Bare workerd, ${name}: ${rate.toFixed(0)} requests a second, ${cpu.toFixed(3)} ms each`);
}

async function miniflareRate(name: string, folder: string): Promise<void> {
  const runtime = new Miniflare({
    scriptPath: join(folder, "index.js"),
    modules: true,
    modulesRoot: folder,
    modulesRules: [
      { type: "Data", include: ["**/*.bin"] },
      { type: "Text", include: ["**/*.json"] },
      { type: "CompiledWasm", include: ["**/*.wasm"] },
    ],
    compatibilityDate: COMPATIBILITY_DATE,
    cf: false,
    kvNamespaces: ["MODELS"],
    d1Databases: ["DB"],
    ratelimits: { LIMITER: { simple: { limit: 1e9, period: 60 } } },
  });
  try {
    await migrate(runtime);
    const rates: number[] = [];
    while (rates.length <= RATE_ROUNDS) rates.push((await load((await runtime.ready).origin)).rate);
    console.log(`Miniflare, ${name}: ${median(rates.slice(1)).toFixed(0)} requests a second`);
  } finally {
    await runtime.dispose();
  }
}

try {
  const [ours, empty] = [process.env.BUNDLE ?? (await buildWorker(join(scratch, "scamcheck"))), buildOther(EMPTY)];
  if (PARTS.includes("first")) {
    await firstRequests("an empty Hono route", empty, oneText);
    await firstRequests("only the storage calls", buildOther(STORAGE_ONLY), oneText);
    await firstRequests("a text", ours, oneText);
    await firstRequests("a short e-mail", ours, oneEmail);
    await firstRequests("a webhook", ours, oneWebhook);
    await whilePromoted(ours, retuned, () => firstRequests("a text, with other thresholds", ours, oneText));
    await whilePromoted(ours, retrained, async () => {
      await firstRequests("only the storage calls, promoted model", buildOther(STORAGE_ONLY), oneText);
      await firstRequests("a text, promoted model", ours, oneText);
    });
  }
  if (PARTS.includes("warm")) await warmRequests(ours, WARM_REQUESTS);
  for (const measure of PARTS.includes("rate") ? [bareRate, miniflareRate] : []) {
    await measure("an empty Hono route", empty);
    await measure("a text", ours);
  }
  if (PARTS.includes("rules")) {
    await addRulesAndList(ours);
    await firstRequests("a text, with the most rules and a list", ours, oneText);
    await warmRequests(ours, RULED_REQUESTS);
  }
} finally {
  await storage.dispose();
  rmSync(scratch, { recursive: true, force: true });
}
