import { mkdir, open, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { ScamcheckError } from "../../src/errors.ts";

/** The same for every name of a file. */
async function identityOf(path: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  return found ? `${found.dev} ${found.ino}` : resolve(path);
}

/** Refuses to write over something that is being read, or to write one file twice. */
export async function refuseOverwriting(inputs: readonly string[], outputs: readonly string[]): Promise<void> {
  if (outputs.length === 0) return;
  const taken = new Set(await Promise.all(inputs.map(identityOf)));
  for (const output of outputs) {
    const identity = await identityOf(output);
    if (taken.has(identity)) {
      throw new ScamcheckError("file-unwritable", `This command already uses ${output}; write to another file.`);
    }
    taken.add(identity);
  }
}

/** Only its owner may read the file, since it holds messages or their words. */
export async function writePrivately(path: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(path, "w", 0o600);
    try {
      // A file that was already there keeps its mode. A device, such as /dev/stdout, must keep it.
      if ((await file.stat()).isFile()) await file.chmod(0o600);
      await file.writeFile(text);
    } finally {
      await file.close();
    }
  } catch (error) {
    throw cannotWrite(path, (error as NodeJS.ErrnoException).code);
  }
}

export function cannotWrite(path: string, code?: string): ScamcheckError {
  const cause = code === "EISDIR" ? "it is a folder" : `the system says ${code}`;
  return new ScamcheckError("file-unwritable", `Cannot write ${path}: ${cause}.`);
}
