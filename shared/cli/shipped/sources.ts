import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import * as z from "zod/mini";
import { ScamcheckError } from "../../src/errors.ts";

const sourceSchema = z.object({
  file: z.string(),
  url: z.url(),
  sha256: z.string(),
  /** The download is a zip archive, and the file is this member of it. */
  zipMember: z.optional(z.string()),
  /** How the copy that `sha256` describes differs from the published file. */
  altered: z.optional(z.string()),
});
export type Source = z.infer<typeof sourceSchema>;

const DOWNLOAD_TIMEOUT_MS = 120_000;

const sha256 = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

export async function readManifest(path: string): Promise<Source[]> {
  return z.array(sourceSchema).parse(JSON.parse(await readFile(path, "utf8")));
}

async function download({ file, url, zipMember }: Source): Promise<Uint8Array> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    const member = zipMember ? unzipSync(bytes)[zipMember] : bytes;
    if (!member) throw new Error(`the archive has no ${zipMember}`);
    return member;
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new ScamcheckError("download-failed", `Could not download ${file} from ${url}: ${cause}.`);
  }
}

/** Makes sure that the folder holds every source. A download is saved only once its checksum is right. */
export async function gatherSources(
  sources: readonly Source[],
  folder: string,
  log: (line: string) => void,
): Promise<void> {
  for (const source of sources) {
    const { file, url, altered } = source;
    const path = join(folder, file);
    if (existsSync(path)) {
      if (altered || sha256(await readFile(path)) === source.sha256) continue;
      throw new ScamcheckError(
        "checksum-mismatch",
        `${path} is not the file in the manifest; delete it to download it again.`,
      );
    }
    if (altered) {
      throw new ScamcheckError(
        "download-unverifiable",
        `The manifest's checksum of ${file} is for a copy in which ${altered}, so a download cannot be verified; save ${url} as ${path} yourself.`,
      );
    }
    log(`Downloading ${file}`);
    const bytes = await download(source);
    if (sha256(bytes) !== source.sha256) {
      throw new ScamcheckError(
        "checksum-mismatch",
        `The download of ${file} has checksum ${sha256(bytes)} instead of ${source.sha256}.`,
      );
    }
    await mkdir(dirname(path), { recursive: true });
    await writeFile(`${path}.part`, bytes);
    await rename(`${path}.part`, path);
  }
}
