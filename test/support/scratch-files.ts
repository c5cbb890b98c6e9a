import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

/** A folder that is removed after the file's tests, and a function that writes a file in it and returns its path. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), "scamcheck-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const write = (name, contents) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
    return path;
  };
  return { folder, write };
}
