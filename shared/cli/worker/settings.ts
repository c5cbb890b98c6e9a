import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { SETTINGS } from "../../src/api/settings.ts";

const VARS_FILE = ".dev.vars";

/** The Worker's secrets and settings from .dev.vars in the current folder, overridden by the environment. */
export function readLocalSettings(names: readonly string[] = SETTINGS): Record<string, string> {
  // Unlike `readFileSync`, the decoder drops the byte-order mark that Windows puts before the first name.
  const text = existsSync(VARS_FILE) ? new TextDecoder().decode(readFileSync(VARS_FILE)) : "";
  const saved = parseEnv(text) as NodeJS.Dict<string>;
  const settings: Record<string, string> = {};
  for (const name of names) {
    const value = process.env[name] || saved[name];
    if (value) settings[name] = value;
  }
  return settings;
}

export function randomToken(): string {
  return randomBytes(24).toString("base64url");
}

/** The token rides in the fragment, which browsers send to no server. */
export function signInLink(url: string, token: string): string {
  return `${url}/admin#token=${encodeURIComponent(token)}`;
}
