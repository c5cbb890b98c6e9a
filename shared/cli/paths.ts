import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The package's folder, in a checkout or under node_modules. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("scamcheck/package.json"));
export const DATA_FOLDER = join(PACKAGE_ROOT, "shared", "data");
export const SHIPPED_MODEL = join(DATA_FOLDER, "model", "model.bin");
export const SHIPPED_REPORT = join(DATA_FOLDER, "model", "report.json");
