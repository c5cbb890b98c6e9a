// The files that each release left for later ones to open.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

const FOLDER = fileURLToPath(new URL("../fixtures/releases", import.meta.url));

export const RELEASES = readdirSync(FOLDER).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

export function releaseFile(release: string, name: string): Buffer {
  const bytes = readFileSync(`${FOLDER}/${release}/${name}`);
  return name.endsWith(".gz") ? gunzipSync(bytes) : bytes;
}

export const releaseJson = (release: string, name: string) => JSON.parse(releaseFile(release, name).toString());
