import { builtinModules } from "node:module";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../shared/cli/paths.ts";

/** Every source file and package that the entry points reach, directly or not. */
async function reachedFrom(...entryPoints) {
  const { metafile } = await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints,
    bundle: true,
    write: false,
    metafile: true,
    outdir: "unused",
    format: "esm",
    packages: "external",
    external: ["*.bin", "*.css", "*?url"],
    logLevel: "silent",
  });
  return Object.entries(metafile.inputs).flatMap(([path, { imports }]) => [path, ...imports.map((each) => each.path)]);
}

const NODE = `node:|(${builtinModules.join("|")})$`;

test.each([
  ["shared/src", `worker/|dashboard/|shared/cli/|cloudflare:|${NODE}`],
  ["worker", `dashboard/|shared/cli/|shared/src/training/|${NODE}`],
  ["dashboard", `worker/|shared/cli/|cloudflare:|${NODE}`],
  ["shared/cli", "worker/|dashboard/"],
])("%s imports only in the allowed direction", async (folder, forbidden) => {
  const reached = await reachedFrom(`${folder}/**/*.ts`);
  expect(reached).toContain("shared/src/model/classify.ts");
  expect(reached.filter((path) => new RegExp(`^(${forbidden})`).test(path))).toEqual([]);
});
