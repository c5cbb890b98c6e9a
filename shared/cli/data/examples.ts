import { stat } from "node:fs/promises";
import { ScamcheckError } from "../../src/errors.ts";
import { LIMITS } from "../../src/limits.ts";
import type { Example, Label } from "../../src/message.ts";
import { meaningOf, nameKey, type Meaning } from "./labels.ts";
import { listInputs, readInput, type Input } from "./messages.ts";
import type { ReadOptions, Row } from "./types.ts";

export interface ReadExample extends Example {
  /** The label as the file has it. */
  rawLabel: string;
}

export interface Skipped {
  where: string;
  reason: string;
}

export interface Examples {
  examples: ReadExample[];
  skipped: Skipped[];
}

interface InputExamples extends Examples {
  meanings: Set<Meaning>;
  /** Labelled as scams until the labels beside them are known. */
  spam: ReadExample[];
}

/** What exports leave in place of a text that they withhold. */
const PLACEHOLDER = /(^|,)<(REDACTED|BLANK)>$/;

function reasonToSkip({ message, problem, label }: Row): string | undefined {
  if (!message) return problem;
  if (message.text.trim() === "") return "it has no text";
  if (PLACEHOLDER.test(message.text)) return "its text is a placeholder";
  if (/^(grand )?totals?:?$/i.test(message.text) && /^\d/.test(label ?? "")) return "it is a row of totals";
  if (message.text.length > LIMITS.textCharacters) {
    return `its text is longer than ${LIMITS.textCharacters.toLocaleString("en")} characters`;
  }
  return label ? undefined : "it has no label";
}

function unknownLabel(label: string, where: string): ScamcheckError {
  return new ScamcheckError(
    "label-unknown",
    `The label ${JSON.stringify(label.slice(0, 40))} at ${where} is unknown; say what it means with --scam-label, --advert-label, --genuine-label or --skip-label.`,
  );
}

async function readOne(input: Input, options: ReadOptions): Promise<InputExamples> {
  const read: InputExamples = { examples: [], skipped: [], meanings: new Set(), spam: [] };
  const meanings = new Map<string, Meaning | undefined>();
  let unlabelled = 0;
  for await (const row of readInput(input, options)) {
    const { where, source, kind, label: rawLabel = "" } = row;
    const reason = reasonToSkip(row);
    if (reason) {
      if (row.message && row.label === undefined) unlabelled++;
      read.skipped.push({ where, reason });
      continue;
    }
    if (!meanings.has(rawLabel)) meanings.set(rawLabel, meaningOf(rawLabel, options));
    const meaning = meanings.get(rawLabel);
    if (!meaning && nameKey(rawLabel) !== "label") throw unknownLabel(rawLabel, where);
    if (!meaning || meaning === "skip") {
      read.skipped.push({ where, reason: meaning ? `the label "${rawLabel}" is skipped` : "it repeats the header" });
      continue;
    }
    const label: Label = meaning === "spam" ? "scam" : meaning;
    const example: ReadExample = { ...row.message!, label, rawLabel, source, ...(kind && { kind }) };
    read.examples.push(example);
    read.meanings.add(meaning);
    if (meaning === "spam") read.spam.push(example);
  }
  if (unlabelled > 0 && meanings.size === 0) {
    const remedy = input.isMail
      ? "put its e-mails in folders named scam and genuine"
      : "name the column that holds them with --label-column";
    throw new ScamcheckError("label-missing", `${input.path} has no labels; ${remedy}.`);
  }
  return read;
}

async function refuseOversized(inputs: Input[]): Promise<void> {
  let bytes = 0;
  for (const { path } of inputs) bytes += (await stat(path)).size;
  if (bytes > LIMITS.trainingBytes) {
    throw new ScamcheckError("data-too-large", "The data is larger than the limit of 1 GB; use a sample of it.");
  }
}

/**
 * Reads labelled files and folders. `spam` is the class to catch, unless scams have a label of their own beside it,
 * when it means adverts. A file with both spam and genuine messages settles that for itself.
 */
export async function readExamples(paths: readonly string[], options: ReadOptions = {}): Promise<Examples> {
  const inputs = await listInputs(paths);
  await refuseOversized(inputs);
  const files: InputExamples[] = [];
  for (const input of inputs) files.push(await readOne(input, options));

  const scamsApart = files.some(({ meanings }) => meanings.has("scam") && !meanings.has("genuine"));
  for (const { meanings, spam } of files) {
    if (meanings.has("scam") || (scamsApart && !meanings.has("genuine"))) {
      for (const example of spam) example.label = "advert";
    }
  }
  return { examples: files.flatMap((file) => file.examples), skipped: files.flatMap((file) => file.skipped) };
}
