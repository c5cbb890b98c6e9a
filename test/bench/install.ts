// Installs the last commit as users would, outside the checkout, and uses what was installed. Needs the npm registry.
// npx tsx test/bench/install.ts [clone] [pack] [git]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PACKAGE_ROOT } from "../../shared/cli/paths.ts";
import { SCAM } from "../support/gateways.ts";
import { madeUpExamples } from "../support/made-up-examples.ts";
import { spawnServe } from "../support/serve-process.ts";

const WAYS = process.argv.length > 2 ? process.argv.slice(2) : ["clone", "pack", "git"];
const QUIETLY = ["--no-audit", "--no-fund", "--prefer-offline"];
const TSC = join(PACKAGE_ROOT, "node_modules/.bin/tsc");
const OCR_FILES = ["worker.min.js", "tesseract-core-simd-lstm.wasm", "eng.traineddata.gz", "hin.traineddata.gz"];
const CONSUMER = `
import { classify, type Result, type Verdict } from "scamcheck";
const result: Result = classify({ text: ${JSON.stringify(SCAM)} });
const verdict: Verdict = result.verdict;
// @ts-expect-error Fails to compile if the types have decayed to any.
export const wrong: number = classify("hello").reasons[0]?.code;
console.log(verdict);
`;

const scratch = mkdtempSync(join(tmpdir(), "scamcheck-install-"));
const clone = join(scratch, "clone");
// Run through npx, this script would otherwise hand the checkout's own commands and settings to the installation.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_.*(?:prefix|package)/.test(name))),
  PATH: process.env
    .PATH!.split(":")
    .filter((folder) => !folder.includes("node_modules"))
    .join(":"),
};

const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
const scamcheck = (cwd: string, ...args: string[]): string => run(cwd, "npx", "--no", "scamcheck", ...args);

async function step(name: string, work: () => unknown): Promise<void> {
  try {
    console.log(`ok    ${name} ${(await work()) ?? ""}`);
  } catch (error) {
    console.log(`FAIL  ${name}\n${(error as Error).message}\n${(error as { stdout?: string }).stdout ?? ""}`);
    process.exitCode = 1;
  }
}

async function get(url: string): Promise<string> {
  const response = await fetch(url);
  assert.equal(response.status, 200, url);
  return response.text();
}

async function useServer(cwd: string, command: string[]): Promise<void> {
  const server = await spawnServe([...command, "--port", "0"], { cwd, env });
  try {
    for (const page of ["/", "/admin"]) {
      const assets = (await get(server.url + page)).match(/\/assets\/[\w.-]+/g) ?? [];
      assert.ok(assets.length > 0, `${page} loads no script`);
      for (const asset of assets) await get(server.url + asset);
    }
    for (const file of OCR_FILES) assert.ok((await get(`${server.url}/ocr/${file}`)).length > 10_000, file);
    const answer = await fetch(`${server.url}/api/v1/check`, { method: "POST", body: SCAM });
    assert.equal((await answer.json()).verdict, "scam");
  } finally {
    await server.stop();
  }
}

function train(cwd: string): void {
  const rows = madeUpExamples(150).map(({ label, text }) => `${label},${text}`);
  writeFileSync(join(cwd, "data.csv"), ["label,text", ...rows].join("\n"));
  scamcheck(cwd, "train", "data.csv", "--out", "compared");
  scamcheck(cwd, "train", "data.csv", "--out", "adapted", "--method", "adapted");
  const { verdict } = JSON.parse(scamcheck(cwd, "check", "--json", "--model", "adapted/model.bin", SCAM));
  assert.equal(verdict, "scam");
}

function useLibrary(cwd: string, module: string, moduleResolution: string): void {
  const compilerOptions = { strict: true, skipLibCheck: false, target: "es2022", types: [], module, moduleResolution };
  writeFileSync(join(cwd, "consumer.ts"), CONSUMER);
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["consumer.ts"] }));
  run(cwd, TSC);
  assert.equal(run(cwd, "node", "consumer.js"), "scam\n");
}

function assertLean(cwd: string): string {
  const paths = readdirSync(join(cwd, "node_modules"), { recursive: true, encoding: "utf8" });
  assert.deepEqual(
    paths.filter((path) => /spam-?assassin|^scamcheck\/test\b/i.test(path)),
    [],
  );
  return run(cwd, "du", "-sh", "node_modules/scamcheck").split("\t")[0]!;
}

async function useInstalled(way: string, source: string): Promise<void> {
  const cwd = join(scratch, way);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await step(`${way}: install`, () => void run(cwd, "npm", "install", ...QUIETLY, source));
  if (!existsSync(join(cwd, "node_modules/scamcheck"))) return;
  await step(`${way}: no third-party mail and no tests`, () => assertLean(cwd));
  await step(`${way}: check`, () => assert.equal(JSON.parse(scamcheck(cwd, "check", "--json", SCAM)).verdict, "scam"));
  await step(`${way}: serve`, () => useServer(cwd, ["npx", "--no", "scamcheck", "serve"]));
  await step(`${way}: train`, () => train(cwd));
  await step(`${way}: deploy --dry-run`, () => assert.match(scamcheck(cwd, "deploy", "--dry-run"), /Worker builds/));
  await step(`${way}: library, NodeNext`, () => useLibrary(cwd, "nodenext", "nodenext"));
  await step(`${way}: library, Bundler`, () => useLibrary(cwd, "esnext", "bundler"));
}

try {
  run(scratch, "git", "clone", PACKAGE_ROOT, clone);
  if (WAYS.includes("clone") || WAYS.includes("pack")) {
    await step("clone: npm ci", () => void run(clone, "npm", "ci", ...QUIETLY));
  }
  if (WAYS.includes("clone")) await step("clone: npm start", () => useServer(clone, ["npm", "start", "--"]));
  if (WAYS.includes("pack")) {
    const tarball = run(clone, "npm", "pack", "--silent").trim().split("\n").at(-1)!;
    console.log(`      ${run(clone, "du", "-h", tarball).trim()}`);
    await useInstalled("pack", join(clone, tarball));
  }
  if (WAYS.includes("git")) await useInstalled("git", `git+${pathToFileURL(clone)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
