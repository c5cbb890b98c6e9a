import { once } from "node:events";
import type { Command } from "commander";
import { readPasted } from "../../src/email/parse.ts";
import { ScamcheckError } from "../../src/errors.ts";
import { shortened } from "../../src/evaluation/quoting.ts";
import { classify } from "../../src/model/classify.ts";
import type { Model } from "../../src/model/types.ts";
import { VERDICTS, type Result, type Verdict } from "../../src/result.ts";
import { readMessages } from "../data/messages.ts";
import { addColumnOptions, readOptionsOf, type ReadFlags } from "../data/options.ts";
import type { Row } from "../data/types.ts";
import { loadModel } from "../model-file.ts";
import { counted, jsonLine, note, printable } from "../output/terminal.ts";

interface CheckFlags extends ReadFlags {
  file?: string;
  model?: string;
  sender?: string;
  json?: boolean;
}

/** Stands in for the result of a row that could not be judged, so that the lines after it keep their places. */
interface Unjudged {
  verdict: "unknown";
  error: { code: string; message: string };
}

const HEADLINES: Record<Verdict, string> = {
  scam: "Scam",
  suspicious: "Suspicious",
  advert: "Advert",
  clear: "Clear: no warning signs found",
  unknown: "Unknown: cannot judge",
};
const OUTPUT_CHUNK = 64 * 1024;

function resultText({ verdict, probability, family, reasons, truncated }: Result): string {
  const figure = verdict === "unknown" ? "" : ` (probability of fraud ${probability.toFixed(2)})`;
  const lines = [`${HEADLINES[verdict]}${family ? `: ${family}` : ""}${figure}`];
  for (const { message } of reasons) lines.push(`- ${message}`);
  if (truncated) lines.push("Only part of this long text was read.");
  return lines.map(printable).join("\n");
}

async function judgeRow(model: Model, { message, problem }: Row): Promise<Result | Unjudged> {
  if (!message) {
    return { verdict: "unknown", error: { code: "row-unreadable", message: `It cannot be read: ${problem}.` } };
  }
  try {
    return classify(model, message.email ? message : await readPasted(message.text, message.sender));
  } catch (error) {
    if (!(error instanceof ScamcheckError)) throw error;
    return { verdict: "unknown", error: { code: error.code, message: error.message } };
  }
}

function rowText({ where, message }: Row, result: Result | Unjudged): string {
  const figure = "error" in result || result.verdict === "unknown" ? "   -" : result.probability.toFixed(2);
  return printable(`${result.verdict.padEnd(10)} ${figure}  ${where}: ${shortened(message?.text ?? "", 70)}`);
}

async function checkFile(model: Model, path: string, flags: CheckFlags): Promise<void> {
  const counts = { scam: 0, suspicious: 0, advert: 0, clear: 0, unknown: 0 };
  let total = 0;
  let pending = "";
  try {
    for await (const row of readMessages([path], readOptionsOf(flags))) {
      if (flags.sender && row.message) row.message.sender ??= flags.sender;
      const result = await judgeRow(model, row);
      if ("error" in result) note(`Not judged, ${row.where}: ${result.error.message}`);
      counts[result.verdict]++;
      total++;
      pending += `${flags.json ? jsonLine(result) : rowText(row, result)}\n`;
      if (pending.length < OUTPUT_CHUNK) continue;
      const hasRoom = process.stdout.write(pending);
      pending = "";
      if (!hasRoom) await once(process.stdout, "drain");
    }
  } finally {
    process.stdout.write(pending);
  }
  if (total === 0) throw new ScamcheckError("no-messages", `${path} holds no messages.`);
  if (flags.json) return;
  note(`Checked ${counted(total, "message")}: ${VERDICTS.map((name) => `${counts[name]} ${name}`).join(", ")}.`);
}

async function check(words: string[], flags: CheckFlags): Promise<void> {
  if (words.length > 0 === (flags.file !== undefined)) {
    throw new ScamcheckError("usage", "Give either a text to check or --file with a path.");
  }
  const model = await loadModel(flags.model);
  if (flags.file !== undefined) return checkFile(model, flags.file, flags);
  const result = classify(model, await readPasted(words.join(" "), flags.sender));
  console.log(flags.json ? jsonLine(result) : resultText(result));
}

export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("Judge one text, or every message in a file or folder")
    .argument("[text...]", "the message")
    .option("--file <path>", "a table, JSON Lines, an e-mail, an mbox or a folder")
    .option("--sender <sender>", "who sent the message")
    .option("--json", "print one verdict object a line, in input order")
    .option("--model <file>", "the model to judge with (default: the shipped one)")
    .optionsGroup("Reading files:");
  addColumnOptions(command).action(check);
}
