import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { ScamcheckError } from "../../src/errors.ts";
import { PACKAGE_ROOT } from "../paths.ts";
import { importWrangler } from "./wrangler.ts";

/** The parts of wrangler.toml that commands read or change. The rest is passed on untouched. */
export interface WorkerConfig {
  name: string;
  main: string;
  assets: { directory: string };
  kv_namespaces: [{ binding: string; id?: string }];
  d1_databases: [{ database_name: string; database_id?: string; migrations_dir: string }];
  ratelimits: [{ simple: { limit: number } }];
  queues?: { consumers: { queue: string }[] };
}

/**
 * wrangler.toml with absolute paths. Wrangler writes beside its configuration, and the package's own folder may be
 * under node_modules, so commands run it on a copy kept elsewhere.
 */
export async function portableConfig(assets?: string): Promise<WorkerConfig> {
  const { experimental_readRawConfig: readRawConfig } = await importWrangler();
  const config = (await readRawConfig({ config: join(PACKAGE_ROOT, "wrangler.toml") })).rawConfig as WorkerConfig;
  const [database] = config.d1_databases;
  config.main = resolve(PACKAGE_ROOT, config.main);
  config.assets.directory = resolve(PACKAGE_ROOT, assets ?? config.assets.directory);
  database.migrations_dir = resolve(PACKAGE_ROOT, database.migrations_dir);
  if (!existsSync(config.assets.directory)) {
    throw new ScamcheckError("not-built", 'The pages are not built; run "npm run build".');
  }
  return config;
}

/** Returns the path of the file. */
export async function writeConfig(folder: string, config: WorkerConfig): Promise<string> {
  const path = join(folder, "wrangler.json");
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(path, JSON.stringify(config, null, 2));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new ScamcheckError("file-unwritable", `Cannot write to the folder ${folder}: the system says ${code}.`);
  }
  return path;
}
