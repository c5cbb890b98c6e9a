// Compiles the kernels into dist/kernels, with one loader for workerd and one for Node and the browser.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const FOLDER = "dist/kernels";
const OPTIONS = "-O3 --noAssert --enable simd --runtime stub --importMemory --noExportMemory --use abort=".split(" ");

mkdirSync(FOLDER, { recursive: true });
const { error, stderr } = await asc.main(["shared/kernels/lstm.ts", "--outFile", `${FOLDER}/lstm.wasm`, ...OPTIONS]);
if (error) throw new Error(stderr.toString());

// Workers take WebAssembly only as an imported module, never as bytes.
writeFileSync(`${FOLDER}/workerd.js`, 'export { default } from "./lstm.wasm";\n');
const base64 = readFileSync(`${FOLDER}/lstm.wasm`).toString("base64");
writeFileSync(
  `${FOLDER}/bytes.js`,
  `export default new WebAssembly.Module(Uint8Array.from(atob("${base64}"), (byte) => byte.charCodeAt(0)));\n`,
);
