import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseTimes } from "../../../shared/cli/explore/times.ts";
import { PACKAGE_ROOT } from "../../../shared/cli/paths.ts";
import { parseExplorationFile } from "../../../shared/src/explore/file.ts";
import { scratchFiles } from "../../support/scratch-files.ts";

const { folder, write } = scratchFiles();
const explore = (...args) =>
  spawnSync(process.execPath, [join(PACKAGE_ROOT, "shared/cli/bin.js"), "explore", ...args], { encoding: "utf8" });

const TABLE = `Date;Label;Text
2026-03-02 10:00;spam;Hi Ada, claim your prize of £50 today at https://a.example.com/1
2026-03-01 09:30;SPAM;Hi Bola, claim your prize of £75 today at https://a.example.com/2
2026-03-04 18:00;spam;Hi Chen, claim your prize of £90 today at https://b.example.com/3
2026-03-03 12:00;ham;The quiz prize is a \u001b[31mcake
;work;Meeting moved
;;Lunch today
;ham;
`;
const data = write("inbox.csv", TABLE);

test("summarises a table, with its campaigns and their dates", () => {
  const { status, stdout, stderr } = explore(data);
  expect([status, stderr]).toEqual([0, expect.stringContaining("line 8: it has no text")]);
  expect(stdout).toMatch(/^6 messages.*\n.*\nspam +3 +50.0%.*\ngenuine +1.*\nwork +1.*\nunlabelled +1/);
  expect(stdout).toContain(
    "First seen 2026-03-01 09:30 UTC, last seen 2026-03-04 18:00 UTC; links to a.example.com (2), b.example.com (1)",
  );
  for (const heading of ["Tell-tale words", "Link domains", "Dictionaries and tone", "conditional probability: spam"]) {
    expect(stdout).toContain(heading);
  }
});

test("summarises a bare list", () => {
  const { classes, tellTale } = JSON.parse(
    explore(write("list.txt", "See you soon\nSee you there\n"), "--json").stdout,
  );
  expect([classes[0].name, classes[0].top.words[0], tellTale]).toEqual(["unlabelled", { name: "see", count: 2 }, null]);
});

test("lists each word's messages as plain text, and then those with all the words", () => {
  const { stdout } = explore(data, "--word", "Prize", "--word", "quiz");
  expect(stdout).toContain('4 messages with "prize": spam (3), genuine (1)\n[spam] Hi Ada, claim');
  expect(stdout).toContain('1 message with "prize" and "quiz"');
  expect(stdout).toMatch(/goes with.*likely next.*nearest/);
  expect(stdout).not.toContain("\u001b");
});

test("answers --like and --dictionary, as text and as JSON", () => {
  const question = [data, "--like", "a quiz", "--dictionary", write("food.txt", "\ufeffQuiz\r\nlunch\r\n")];
  expect(explore(...question).stdout).toMatch(
    /^Similar messages\n.*The quiz[^]*quiz +0.389[^]*Dictionary food: 2 uses in 2 messages/,
  );
  const { like, dictionaries } = JSON.parse(explore(...question, "--json").stdout);
  expect([like.similar[0].position, dictionaries[0].uses]).toEqual([4, 2]);
});

test("writes the page's file and the vectors", () => {
  const [out, vectors] = [join(folder, "new", "out.json"), join(folder, "vectors.txt")];
  explore(data, "--out", out, "--vectors", vectors, "--embeddings", "cbow", "--dimensions", "3");
  const file = parseExplorationFile(JSON.parse(readFileSync(out, "utf8")));
  expect([file.entries.length, file.vectors]).toEqual([6, readFileSync(vectors, "utf8")]);
  expect(file.vectors).toMatch(/^6 3\nnumber( -?\d\.\d{4}){3}\n/);
});

test("makes a file private when it writes over one that others could read", () => {
  const out = write("public.json", "");
  chmodSync(out, 0o644);
  explore(data, "--out", out, "--no-embeddings");
  expect(statSync(out).mode & 0o777).toBe(0o600);
});

test.each([
  ["an empty file", [write("empty.csv", "label,text\n")], /no messages/],
  ["a missing word list", [data, "--dictionary", join(folder, "absent.txt")], /no such file/],
  ["an empty word list", [data, "--dictionary", write("blank.txt", "\n")], /is empty/],
  ["a missing time column", [data, "--time-column", "when"], /"when"/],
  ["writing over the data", [data, "--out", data], /already uses/],
  ["vectors without embeddings", [data, "--vectors", join(folder, "v"), "--no-embeddings"], /cannot go with/],
])("%s gets one sentence", (_, args, cause) => {
  const { status, stdout, stderr } = explore(...args);
  expect([status, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringMatching(cause)]]);
  expect(readFileSync(data, "utf8")).toBe(TABLE);
});

test.each([
  [["2026-02-01t09:30:00z", "2026-02-01T10:30:00.000+01:00", "2026/2/1 9:30 am", "1769938200", "1769938200000"]],
  [["Sun, 01 Feb 2026 04:30:00 -0500", "1 February 2026 09:30", "46054.3958333"]],
  [["Sun, 01 Feb 2026 04:30:00 EST", "Sun Feb 1 01:30:00 PST 2026", "2026-02-01 10:30 am +0100"]],
  [["01/02/2026 09:30", "1.2.26 09:30"], "13/02/2026"],
  [["02/01/2026 09:30"], "02/13/2026"],
])("reads %j as one time", (times, other = "") => {
  expect(parseTimes([other, ...times]).slice(1)).toEqual(times.map(() => Date.UTC(2026, 1, 1, 9, 30)));
});

test("does not guess at a time", () => {
  expect(parseTimes(["01/02/2026", "09:30", "7", "soon", ""])).toEqual(Array(5).fill(undefined));
});

test("a word shows its campaigns, and a campaign lists its messages", () => {
  const { stdout } = explore(data, "--word", "prize", "--campaign", "1", "--no-embeddings");
  expect(stdout).toMatch(/Campaigns with "prize"\n.*\n1\. .* 3 +3\n/);
  expect(stdout).toMatch(/\n\n(\[spam\] Hi .*\n){3}$/);
  expect(explore(data, "--campaign", "2").stderr).toContain("no campaign 2");
});

test("--topics sets how many, and placeholders are not counted", () => {
  const path = write("withheld.csv", `${TABLE};spam;<REDACTED>\n`);
  const { messages, topics, timeline } = JSON.parse(explore(path, "--topics", "1", "--json").stdout);
  expect([messages, timeline.unit]).toEqual([6, "day"]);
  expect(topics).toMatchObject([{ words: expect.arrayContaining(["claim", "prize"]), overTime: [1, 1, 1, 1] }]);
});
