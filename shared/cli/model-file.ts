import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ScamcheckError } from "../src/errors.ts";
import { parseReport, type Report } from "../src/evaluation/report.ts";
import { decodeModel } from "../src/model/load.ts";
import type { Model } from "../src/model/file/types.ts";
import type { Trained } from "../src/training/job.ts";
import { SHIPPED_MODEL } from "./paths.ts";

/** Reads a model file, or the one in a folder that `train` wrote. */
export async function readModelFile(path: string = SHIPPED_MODEL): Promise<Uint8Array> {
  const found = await stat(path).catch(() => undefined);
  const file = found?.isDirectory() ? join(path, "model.bin") : path;
  return readFile(file).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" ? "there is no such file" : `the system says ${error.code}`;
    throw new ScamcheckError("model-missing", `Cannot read the model ${file}: ${cause}.`);
  });
}

export async function loadModel(path?: string): Promise<Model> {
  return decodeModel(await readModelFile(path));
}

/** What `writeTrained` wrote. */
export async function readTrained(folder: string): Promise<Trained> {
  const read = (name: string): Promise<Buffer<ArrayBuffer>> =>
    readFile(join(folder, name)).catch(() => {
      throw new ScamcheckError("model-missing", `Cannot read ${join(folder, name)}; give a folder that "train" wrote.`);
    });
  const model = new Uint8Array(await read("model.bin"));
  const { id } = decodeModel(model);
  const report = parseReport(await new Response(await read("report.json")).json().catch(() => null));
  if (report.model !== id) {
    throw new ScamcheckError(
      "report-mismatch",
      `The report in ${folder} describes another model than the one beside it.`,
    );
  }
  return { model, report };
}

/** The report that lies beside a model file, if it describes that model. */
export async function reportBeside(model: Model, path: string = SHIPPED_MODEL): Promise<Report | undefined> {
  try {
    const folder = (await stat(path)).isDirectory() ? path : dirname(path);
    const report = parseReport(JSON.parse(await readFile(join(folder, "report.json"), "utf8")));
    return report.model === model.id ? report : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Writes `model.bin` and `report.json`. Neither replaces an earlier one until both are complete. They hold messages or
 * their words, so by default only their owner may read them.
 */
export async function writeTrained(folder: string, { model, report }: Trained, mode = 0o600): Promise<void> {
  const files = Object.entries({ "model.bin": model, "report.json": `${JSON.stringify(report)}\n` }).map(
    ([name, contents]) => ({ contents, path: join(folder, name), draft: join(folder, `.${name}.${process.pid}`) }),
  );
  try {
    await mkdir(folder, { recursive: true });
    for (const { draft, contents } of files) await writeFile(draft, contents, { mode });
    for (const { draft, path } of files) await rename(draft, path);
  } catch (error) {
    await Promise.allSettled(files.map(({ draft }) => rm(draft)));
    const { code } = error as NodeJS.ErrnoException;
    throw new ScamcheckError("file-unwritable", `Cannot write to the folder ${folder}: the system says ${code}.`);
  }
}
