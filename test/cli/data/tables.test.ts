import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { readExamples } from "../../../shared/cli/data/examples.ts";
import { textsOf } from "../../support/rows.ts";
import { scratchFiles } from "../../support/scratch-files.ts";

const { folder, write } = scratchFiles();
const read = (contents, options, name = "data.csv") => readExamples([write(name, contents)], options);
const pairs = ({ examples }) => examples.map(({ label, text }) => [label, text]);

const texts = (contents, name) => textsOf(write(name, contents));

const LATE = "Running late, start without me";
const PRIZE = "Claim your free cruise today";

test.each([
  ["commas", `label,text\nham,"${LATE}"\nspam,${PRIZE}\n`],
  ["semicolons", `label;text\r\nham;${LATE}\r\nspam;${PRIZE}`],
  ["tabs and no header", `ham\t${LATE}\nspam\t${PRIZE}\n`],
  ["another order and case", `Message,ID,CLASS\n"${LATE}",7,Legit\n${PRIZE},8,SMISHING\n`],
  ["titles and empty rows", `Export of messages\nMade by;Sam\n\n;\nlabel;text\n\nham;${LATE}\n;\nspam;${PRIZE}\n`],
  ["a title and no header", `My messages\n\nham,"${LATE}"\nspam,${PRIZE}\n`],
  ["a header of other names", `tag,wording\nham,"${LATE}"\nspam,${PRIZE}\n`],
  ["zeros and ones under a label's name", `text,fraud\n"${LATE}",0\n${PRIZE},1.0\n`],
  ["flags beside the label", `ham,"${LATE}",0,1\nspam,${PRIZE},1,1\n`],
  ["text spilling into unnamed columns", `v1,v2,,,\nham,${LATE},,\nspam,${PRIZE},,,\n`],
  ["a Markdown code block", ["```csv", "label,text", `ham,"${LATE}"`, `spam,${PRIZE}`, "```", ""].join("\n")],
  ["spaces after commas", `label, text\nham, "${LATE}"\nspam, ${PRIZE}\n`],
  ["Excel's Unicode text", iconv.encode(`label\ttext\r\nham\t"${LATE}"\r\nspam\t${PRIZE}\r\n`, "utf-16")],
  ["JSON Lines", `{"Text":"${LATE}","label":false}\n\n{"label":1,"body":"${PRIZE}"}\n`],
  ["a JSON array", `[\n{"text":"${LATE}","label":"ham"},\n{"text":"${PRIZE}","label":"phish"}\n]`],
])("reads %s", async (_, contents) => {
  const found = await read(contents);
  expect(pairs(found)).toEqual([
    ["genuine", LATE],
    ["scam", PRIZE],
  ]);
  expect(found.skipped.filter(({ reason }) => reason !== "it is a title above the table")).toEqual([]);
});

describe("keeps text as it is", () => {
  test("after a byte-order mark, with commas, quotes and line breaks", async () => {
    const file = `\ufefflabel,text\r\nham,"${LATE}"\r\nspam,"Claim your ""free"" cruise\r\nreply YES"\r\n`;
    expect(pairs(await read(file))).toEqual([
      ["genuine", LATE],
      ["scam", 'Claim your "free" cruise\r\nreply YES'],
    ]);
  });

  test("when it was garbled before", async () => {
    expect(pairs(await read("label,text\nham,Iâ€™ll bring the Â£5 I owe you\nspam,Win Â£500 now text GO\n"))).toEqual([
      ["genuine", "Iâ€™ll bring the Â£5 I owe you"],
      ["scam", "Win Â£500 now text GO"],
    ]);
  });

  test("in Windows-1252", async () => {
    const text = "I’ll bring the €5 that I owe you to the café in the morning";
    expect(pairs(await read(iconv.encode(`label,text\nham,${text}\n`, "windows-1252")))).toEqual([["genuine", text]]);
  });

  test("in UTF-8 that begins far into a large file", async () => {
    const found = await read(`label,text\n${`spam,${PRIZE}\n`.repeat(15_000)}ham,नमस्ते £5\n`);
    expect([found.examples.length, found.examples.at(-1).text]).toEqual([15_001, "नमस्ते £5"]);
  });

  test("in Windows-1252 that begins far into a large file", async () => {
    const text = "I’ll bring the €5 that I owe you to the café in the morning";
    const found = await read(
      iconv.encode(`label,text\n${`spam,${PRIZE}\n`.repeat(15_000)}ham,${text}\n`, "windows-1252"),
    );
    expect(found.examples.at(-1).text).toBe(text);
  });

  test.each([
    [["Yes, see you there", "No, not today", "Yes, fine"]],
    [["Scam, do not answer it", PRIZE, "See you soon"]],
    [["Text, do not call", PRIZE, "Hi, see you soon", "Fine"]],
    [["Call me", "Message", "Fine"]],
    [["Time", PRIZE, "Fine"]],
    [["Yes", "No"]],
    [["BMW service is due", "MZ says £5"]],
    [["Pay the fee", "Thanks", "See you"]],
  ])("in the list %j", async (lines) => {
    expect(await texts(lines.join("\n"), "list.txt")).toEqual(lines);
  });

  test("with literal quotes between tabs", async () => {
    expect(await texts('ham\t"Hello there\nspam\tfree cruise"\n', "a.tsv")).toEqual(['"Hello there', 'free cruise"']);
    expect(await texts('ham\t"Hi" she said\nspam\t"Free"\n', "a.tsv")).toEqual(['"Hi" she said', '"Free"']);
  });

  test("with stray quotes in CSV", async () => {
    expect(await texts('label,text\nham,"Hi" she said\nham,a 5" nail\n', "a.csv")).toEqual([
      '"Hi" she said',
      'a 5" nail',
    ]);
  });

  test("in a bare list of messages", async () => {
    const lines = ["Yes, see you there", "Call me; soon", PRIZE, '"Hi" she said', "Fine", "Text"];
    expect(await texts(lines.join("\n"), "list.txt")).toEqual(lines);
    expect(await texts(`text\n"${LATE}"\n${PRIZE}\n`, "one.csv")).toEqual([LATE, PRIZE]);
    for (const above of ["sep=,\n", "# From https://example.com\n# In March\n", "Our messages\n\n"]) {
      expect(await texts(`${above}text\n${PRIZE}\n`, "one.csv")).toEqual([PRIZE]);
    }
  });
});

test.each([
  ["a.csv", "label\nham\nspam\n", 'is headed "label"'],
  ["a.txt", "Label\r\n0\r\n1\r\n", 'is headed "Label"'],
  ["a.csv", 'Our export\n\n"sender"\n+12025550166\n', 'is headed "sender"'],
  ["a.csv", "ham\nspam\nham\n", "holds labels"],
])("refuses %s with %j, whose only column is not of messages", async (name, contents, cause) => {
  await expect(texts(contents, name)).rejects.toThrow(`has no column of messages: its only column ${cause}.`);
});

test("refuses a workbook with only a column of labels", async () => {
  const path = join(folder, "labels.xlsx");
  await writeExcelFile([{ sheet: "Data", data: [["Label"], ["ham"], ["spam"]] }]).toFile(path);
  await expect(textsOf(path)).rejects.toThrow('its only column is headed "Label"');
});

test("reads the sheets of a workbook that hold messages", async () => {
  const path = join(folder, "book.xlsx");
  await writeExcelFile([
    { sheet: "Notes", data: [["Collected in March"]] },
    { sheet: "Data", data: [["Our messages"], [], ["Text", "Label"], [LATE, 0], [PRIZE, 1], ["No label", null]] },
  ]).toFile(path);
  const found = await readExamples([path]);
  expect(pairs(found)).toEqual([
    ["genuine", LATE],
    ["scam", PRIZE],
  ]);
  expect(found.skipped).toEqual([
    { where: `${path} sheet "Notes" row 1`, reason: "it has no label" },
    { where: `${path} sheet "Data" row 1`, reason: "it is a title above the table" },
    { where: `${path} sheet "Data" row 6`, reason: "it has no label" },
  ]);
});

test("reads sender, kind, raw label and source, and takes a row with a subject as an e-mail", async () => {
  const { examples } = await read("label,family,from,subject,body\nPhish,Parcel,a@example.com,Held,Pay now\n");
  expect(examples).toMatchObject([
    { text: "Held\nPay now", sender: "a@example.com", kind: "parcel", rawLabel: "Phish", source: "data" },
  ]);
  expect(examples[0].email).toMatchObject({ subject: "Held", body: "Pay now" });
});

test("reads the language as a tag without its region", async () => {
  const { examples } = await read("label,text,Language\nham,a,PT_br\nham,b,Indonesian\nham,c,\nham,d,tl\n");
  expect(examples.map(({ language }) => language)).toEqual(["pt", "id", undefined, "tl"]);
});

test("spam is a scam in two-class data, and an advert beside a label for scams", async () => {
  const labels = async (paths) => (await readExamples(paths)).examples.map(({ label }) => label);
  const two = write("two.csv", "label,text\nham,a\nspam,b\n");
  const three = write("three.csv", "label,text\nspam,b\nham,a\nsmishing,c\n");
  expect(await labels([two, three])).toEqual(["genuine", "scam", "advert", "genuine", "scam"]);
  for (const label of ["ham", "phish", "spam"]) write(`apart/${label}.csv`, `label,text\n${label},a\n`);
  write("apart/README.txt", "About these files");
  expect(await labels([join(folder, "apart")])).toEqual(["genuine", "scam", "advert"]);
});

test("flags name columns and labels", async () => {
  const file = "a,b,c\nGood,first wording,other wording\nbad,second wording,more wording\nodd,x,y\n";
  const labels = { good: "genuine", BAD: "scam", odd: "skip" };
  expect(pairs(await read(file, { textColumn: "C", labelColumn: "1", labels }))).toEqual([
    ["genuine", "other wording"],
    ["scam", "more wording"],
  ]);
});

test("counts every skipped row with its line and reason", async () => {
  const file = `text,label\n"two\nlines",ham\n\n,ham\nhello,\n<REDACTED>,ham\n${"x".repeat(20_001)},ham\na,b,ham\ntext,label\nTotal,1\n`;
  const { examples, skipped } = await read(file);
  expect(examples).toHaveLength(1);
  expect(skipped.map(({ where, reason }) => `${where.split(" ").at(-1)}: ${reason}`)).toEqual([
    "5: it has no text",
    "6: it has no label",
    "7: its text is a placeholder",
    "8: its text is longer than 20,000 characters",
    "9: it has 3 cells where the table has 2 columns",
    "10: it repeats the header",
    "11: it is a row of totals",
  ]);
});

test.each([
  ["label,text\nham,a\nmaybe,b\n", {}, /label "maybe" at .* line 3 is unknown/],
  ["Pay at depot.example.top/p\nlabel,text\nham,a\n", {}, /line 1 stands above the table but looks like a message/],
  ['{"text":"a","label":0}\n'.replace("text", "words"), {}, /JSON of an unknown shape/],
  ['{"message":"OK","data":[{"text":"Pay now"}]}', {}, /JSON of an unknown shape/],
  ['[["ham","a"],["spam","b"]]', {}, /JSON of an unknown shape/],
  ['<?xml version="1.0"?>\n<rows>\n<row text="a"/>\n</rows>', {}, /XML or HTML/],
  ["<rows>\n<row>a</row>\n</rows>", {}, /XML or HTML/],
  ["text\nhello there\n", {}, /has no labels/],
  ["ham,first wording,other wording\nspam,more wording,last wording\n", {}, /could be column 2 or 3/],
  ["a,b\nc,d\n", {}, /Cannot tell which column/],
  ["label,text\nham,a\n", { textColumn: "wording" }, /has the column "wording"/],
  ['label,text\nham,a\nham,"never closed\nspam,b\n', {}, /quotation mark on line 3/],
  ['label,text\nham,"never closed\nspam,b\nham,"c, d"\n', {}, /quotation mark on line 2/],
  [
    Buffer.from([
      0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 73, 72, 68, 82, 0, 0, 1, 0, 0, 0, 1, 0, 8, 6, 0, 0, 0,
    ]),
    {},
    /not a text file/,
  ],
])("names the cause when a file cannot be read (%#)", async (contents, options, message) => {
  await expect(read(contents, options)).rejects.toThrow(message);
});
