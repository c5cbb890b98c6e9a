import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { text as readAll } from "node:stream/consumers";
import { ScamcheckError } from "../../src/errors.ts";
import { FIELDS, namedPositions, toRow, type Field } from "./fields.ts";
import type { TextFile } from "./text-file.ts";
import type { FileRow, ReadOptions } from "./types.ts";

type Keys = [Field, string][];

function keysOf(names: string[], options: ReadOptions): Keys {
  return FIELDS.flatMap((field): Keys => {
    const [position] = namedPositions(field, names, options);
    return position === undefined ? [] : [[field, names[position]!]];
  });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function rowOfObject(where: string, object: Record<string, unknown>, keys: Keys): FileRow {
  const values: Partial<Record<Field, string>> = {};
  for (const [field, key] of keys) {
    const value = object[key] ?? "";
    if (typeof value !== "object") values[field] = String(value);
  }
  if (values.text === undefined) return { where, problem: 'it has no "text" field (name another with --text-column)' };
  return toRow(where, values);
}

function rowReader(options: ReadOptions): (where: string, value: unknown) => FileRow {
  // Objects nearly always repeat the keys of the one before.
  let shape = "";
  let keys: Keys = [];
  return (where, value) => {
    if (typeof value === "string") return toRow(where, { text: value });
    if (typeof value !== "object" || !value || Array.isArray(value))
      return { where, problem: "it is not a JSON object" };
    const names = Object.keys(value);
    if (names.join() !== shape) [shape, keys] = [names.join(), keysOf(names, options)];
    return rowOfObject(where, value as Record<string, unknown>, keys);
  };
}

export async function* readJsonLines(path: string, file: TextFile, options: ReadOptions): AsyncGenerator<FileRow> {
  const rowOf = rowReader(options);
  let line = 0;
  for await (const text of createInterface({ input: Readable.from(file.chunks), crlfDelay: Infinity })) {
    line++;
    if (text.trim() !== "") yield rowOf(`${path} line ${line}`, parseJson(text));
  }
}

/** Reads a file that is one JSON array or object. Unlike JSON Lines, it must fit in memory. */
export async function* readJsonValue(path: string, file: TextFile, options: ReadOptions): AsyncGenerator<FileRow> {
  const value = parseJson(await readAll(file.chunks));
  if (value === undefined) throw new ScamcheckError("file-unreadable", `${path} is neither valid JSON nor JSON Lines.`);
  const rowOf = rowReader(options);
  for (const [index, item] of [value].flat().entries()) yield rowOf(`${path} item ${index + 1}`, item);
}
