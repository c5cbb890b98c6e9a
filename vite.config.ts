import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import english from "./shared/src/advice/locales/en.ts";

const ADVICE = join(import.meta.dirname, "shared/src/advice");
const { resolve: installed } = createRequire(import.meta.url);

/** The SIMD core runs in every browser that the pages are built for, and the LSTM data is all that it reads. */
const OCR_FILES = [
  "tesseract.js/dist/worker.min.js",
  "tesseract.js/dist/worker.min.js.LICENSE.txt",
  "tesseract.js-core/LICENSE",
  "tesseract.js-core/tesseract-core-simd-lstm.js",
  "tesseract.js-core/tesseract-core-simd-lstm.wasm",
  "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz",
  "@tesseract.js-data/hin/4.0.0_best_int/hin.traineddata.gz",
];

function ocrFiles(): Plugin {
  return {
    name: "ocr-files",
    generateBundle() {
      for (const file of OCR_FILES) {
        this.emitFile({ type: "asset", fileName: `ocr/${basename(file)}`, source: readFileSync(installed(file)) });
      }
    },
  };
}

/** The page finds its languages with import.meta.glob. The Worker's bundler has no such thing, so it gets a list. */
function localeCatalogue(): Plugin {
  return {
    name: "locale-catalogue",
    buildStart() {
      const files = readdirSync(join(ADVICE, "locales")).filter((file) => file.endsWith(".ts"));
      const locales = files.sort().map((file) => ({ file, name: basename(file, ".ts").replaceAll("-", "_") }));
      const source = [
        "// Written by `npm run build` from the files in locales/.",
        'import type { Locale } from "./locale.ts";',
        ...locales.map(({ file, name }) => `import ${name}Locale from "./locales/${file}";`),
        "\n// prettier-ignore",
        "export const LOCALES: Readonly<Record<string, Locale>> = {",
        ...locales.map(({ file, name }) => `  "${basename(file, ".ts")}": ${name}Locale,`),
        "};\n",
      ].join("\n");
      const path = join(ADVICE, "catalogue.ts");
      if (readFileSync(path, "utf8") !== source) writeFileSync(path, source);
    },
  };
}

/** Fills the checker's empty `data-text` elements, so that the page reads properly before its script has run. */
function englishPageText(): Plugin {
  return {
    name: "english-page-text",
    transformIndexHtml: (html) =>
      html.replace(
        /(data-text="(\w+)"[^>]*>)(?=<\/)/g,
        (_, tag: string, key: keyof typeof english.page) => tag + english.page[key],
      ),
  };
}

export default defineConfig({
  root: "dashboard",
  plugins: [ocrFiles(), localeCatalogue(), englishPageText()],
  build: {
    outDir: "../dist/dashboard",
    emptyOutDir: true,
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    rolldownOptions: { input: { checker: "dashboard/index.html", admin: "dashboard/admin.html" } },
  },
});
