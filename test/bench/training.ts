// Time and peak memory of `scamcheck train --method scamcheck` on 10,000 and 100,000 messages.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../shared/cli/paths.ts";
import { readOwnSms } from "../../shared/cli/shipped/sms-data.ts";
import { seededRandom } from "../../shared/src/random.ts";

const REPORT_MEMORY = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
const corpus = await readOwnSms();
const random = seededRandom(1);

/** The start of one of our messages and the end of another with its label, so that few are duplicates. */
function spliced() {
  const pick = () => corpus[Math.floor(random() * corpus.length)];
  const first = pick();
  let second = pick();
  while (second.label !== first.label) second = pick();
  const [head, tail] = [first, second].map(({ text }) => text.split(" "));
  const text = [...head.slice(0, head.length >> 1), ...tail.slice(tail.length >> 1)].join(" ");
  return JSON.stringify({ text, label: first.label, kind: first.kind });
}

const folder = mkdtempSync(join(tmpdir(), "scamcheck-bench-"));
for (const size of [10_000, 100_000]) {
  const file = join(folder, "data.jsonl");
  writeFileSync(file, Array.from({ length: size }, spliced).join("\n"));
  const train = [join(PACKAGE_ROOT, "shared/cli/bin.js"), "train", file, "--method", "scamcheck", "--out", folder];
  const start = performance.now();
  const output = execFileSync(process.execPath, ["--import", REPORT_MEMORY, ...train], {
    stdio: "pipe",
    encoding: "utf8",
  });
  const megabytes = Math.round(Number(output.trim().split("\n").at(-1)) / 1024);
  console.log(`${size} messages: ${((performance.now() - start) / 1000).toFixed(1)} s, ${megabytes} MB`);
}
rmSync(folder, { recursive: true });
