import { createReadStream } from "node:fs";
import { detect } from "chardet";
import iconv from "iconv-lite";
import { ScamcheckError } from "../../src/errors.ts";

export interface TextFile {
  /** The start of the text, to tell its format by. */
  head: string;
  /** Whether `head` is all of it. */
  complete: boolean;
  /** The whole text, `head` included. It can be read once. */
  chunks: AsyncGenerator<string>;
}

const HEAD_BYTES = 256 * 1024;

/** A stray NUL may be part of a message, but not several at the very start. */
const looksBinary = (head: string): boolean => head.slice(0, 1000).split("\0").length > 3;

/** Opens a text file or pipe as a stream. */
export async function openTextFile(path: string, encoding?: string): Promise<TextFile> {
  const reader: AsyncIterableIterator<Buffer> = createReadStream(path)[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  let complete = false;
  while (!complete && start.length < HEAD_BYTES) {
    const next = await reader.next();
    if (next.done) complete = true;
    else start = Buffer.concat([start, next.value]);
  }

  // Only the start is examined, and a start in ASCII may go on as UTF-8.
  const name = encoding ?? detect(start)?.replace("ASCII", "UTF-8") ?? "UTF-8";
  if (!iconv.encodingExists(name)) {
    throw new ScamcheckError("encoding-unknown", `Cannot read ${path} as ${name}; save it as UTF-8.`);
  }
  const decoder = iconv.getDecoder(name);
  const head = decoder.write(start);
  if (looksBinary(head)) {
    throw new ScamcheckError("file-unreadable", `${path} is not a text file; save it as CSV, JSON Lines or xlsx.`);
  }
  async function* chunks(): AsyncGenerator<string> {
    yield head;
    for await (const bytes of reader) yield decoder.write(bytes);
    yield decoder.end() ?? "";
  }
  return { head, complete, chunks: chunks() };
}
