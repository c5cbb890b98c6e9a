import { createReadStream, createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { ScamcheckError } from "../../src/errors.ts";
import { confidentialUrl } from "../../src/gateways/address.ts";
import { openTextFile, type TextFile } from "../data/text-file.ts";

const MOST_MIB = 1024;
const DOWNLOAD_TIMEOUT_MS = 600_000;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MOST_REDIRECTS = 20;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

const isAddress = (source: string): boolean => /^https?:\/\//i.test(source);

/** Only the host of an address is ever shown or stored, since the rest may hold a key. */
export function nameOfSource(source: string): string {
  if (!isAddress(source)) return basename(source);
  const url = confidentialUrl(source);
  if (!url)
    throw new ScamcheckError("bad-url", "A list's address must start with https://, so that nobody can alter it.");
  return url.host;
}

function redirectTarget(from: URL, location: string): URL {
  const to = URL.canParse(location, from.href) ? confidentialUrl(new URL(location, from).href) : undefined;
  if (to && (to.protocol === "https:" || from.protocol === "http:")) return to;
  throw new Error("it redirects to an address that does not start with https://");
}

/** Redirects are followed here, since `fetch` would go on to plain HTTP, and would send the feed's key to any host. */
async function download(address: string, headers: [string, string][]): Promise<Readable> {
  const first = new URL(address);
  const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
  let url = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const own = url.origin === first.origin ? Object.fromEntries(headers) : {};
    const response = await fetch(url, {
      headers: { "User-Agent": "Scamcheck block list loader", ...own },
      redirect: "manual",
      signal,
    }).catch(() => {
      throw new Error("it does not answer");
    });
    if (response.status === 200) return Readable.from(response.body!);
    await response.body?.cancel();
    const location = REDIRECTS.has(response.status) && response.headers.get("Location");
    if (!location) throw new Error(`it answered with status ${response.status}`);
    url = redirectTarget(url, location);
  }
  throw new Error(`it redirects more than ${MOST_REDIRECTS} times`);
}

async function* withinLimit(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MOST_MIB * 2 ** 20) throw new Error(`it is larger than the limit of ${MOST_MIB} MiB`);
    yield chunk;
  }
}

/** Saves the source in `folder`, unzipped, and gives the path. */
async function save(source: string, headers: [string, string][], folder: string): Promise<string> {
  const [saved, unzipped] = [join(folder, "saved"), join(folder, "unzipped")];
  const bytes = isAddress(source) ? await download(source, headers) : createReadStream(source);
  await pipeline(bytes, withinLimit, createWriteStream(saved));
  if (!(await buffer(createReadStream(saved, { end: 1 }))).equals(GZIP_MAGIC)) return saved;
  await pipeline(createReadStream(saved), createGunzip(), withinLimit, createWriteStream(unzipped));
  return unzipped;
}

function causeOf({ code, message }: NodeJS.ErrnoException): string {
  if (code?.startsWith("Z_") || message === "terminated") return "it is damaged or cut short";
  return code === "ENOENT" ? "there is no such file" : message;
}

/** Gives `read` the text of a file or an address, gzipped or not, once all of it has arrived. */
export async function withSource<Value>(
  source: string,
  headers: [string, string][],
  read: (file: TextFile) => Promise<Value>,
): Promise<Value> {
  const name = nameOfSource(source);
  const folder = await mkdtemp(join(tmpdir(), "scamcheck-list-"));
  try {
    const path = await save(source, headers, folder).catch((error: Error) => {
      const code = isAddress(source) ? "download-failed" : "file-unreadable";
      throw new ScamcheckError(code, `Cannot read ${name}: ${causeOf(error)}. Nothing was changed.`);
    });
    const file = await openTextFile(path).catch(() => {
      throw new ScamcheckError("file-unreadable", `${name} is neither text nor gzipped text. Nothing was changed.`);
    });
    return await read(file);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
