// Builds the command line, its threads and the library into dist/.
import { resolve } from "node:path";
import { build } from "esbuild";

/** Loading these from their hundreds of files is most of the start-up time, in every thread. */
const BUNDLED = /^(?:zod|tldts|htmlparser2|postal-mime|libphonenumber-js|hono|csv-parse|csv-stringify)(?:\/|$)/;

await build({
  entryPoints: {
    main: "shared/cli/commands/main.ts",
    library: "shared/cli/library.ts",
    "check/thread": "shared/cli/check/thread.ts",
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  // Puts constants in place. Bundling turns each `const` into a `var`, which V8 must read at every use.
  minifySyntax: true,
  platform: "node",
  format: "esm",
  mainFields: ["module", "main"],
  logLevel: "warning",
  plugins: [
    {
      name: "other-packages-external",
      setup({ onResolve }) {
        onResolve({ filter: /^[\w@]/ }, ({ path, importer, kind }) => {
          const isBundled =
            kind === "entry-point" || importer.startsWith(resolve("node_modules")) || BUNDLED.test(path);
          return isBundled ? undefined : { external: true };
        });
      },
    },
  ],
});
