import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Tinypool } from "tinypool";
import { decodeModel } from "../../src/model/load.ts";
import type { Row } from "../data/types.ts";
import { PACKAGE_ROOT } from "../paths.ts";
import { judgeBatch, type Batch, type JudgedBatch } from "./batch.ts";

const THREAD_ENTRY = pathToFileURL(join(PACKAGE_ROOT, "dist", "check", "thread.js")).href;
export const BATCH_ROWS = 500;
/** A file with fewer batches than this is done before a thread would have started. */
export const BATCHES_BEFORE_THREADS = 10;
/** Beside the main thread, which also reads. It cannot keep more than this many fed. */
const THREADS = Math.min(6, availableParallelism() - 1);
/** So that a thread never waits while the main one is judging. */
const BATCHES_PER_THREAD = 3;
/** Bounds the memory held for rows that wait for earlier ones. */
const MOST_WAITING = 50;

/** The rows before one that ends the reading are still given. */
async function* inBatches(rows: AsyncIterable<Row>): AsyncGenerator<Batch["rows"]> {
  let batch: Batch["rows"] = [];
  try {
    for await (const { where, message, problem } of rows) {
      if (batch.push({ where, message, problem }) < BATCH_ROWS) continue;
      yield batch;
      batch = [];
    }
  } finally {
    if (batch.length > 0) yield batch;
  }
}

/** Judges rows in batches, on every core once the input proves long, and hands the batches to `write` in order. */
export async function judgeRows(
  modelFile: Uint8Array,
  rows: AsyncIterable<Row>,
  json: boolean,
  write: (judged: JudgedBatch) => Promise<void>,
): Promise<void> {
  const model = decodeModel(modelFile);
  let pool: Tinypool | undefined;
  let lent = 0;
  let read = 0;
  let done = 0;
  let written: Promise<void> = Promise.resolve();
  try {
    for await (const batchRows of inBatches(rows)) {
      if (read++ === BATCHES_BEFORE_THREADS && THREADS > 0) {
        pool = new Tinypool({
          filename: THREAD_ENTRY,
          minThreads: THREADS,
          maxThreads: THREADS,
          concurrentTasksPerWorker: BATCHES_PER_THREAD,
          workerData: modelFile,
        });
      }
      const batch = { rows: batchRows, json };
      let judging: Promise<JudgedBatch>;
      if (pool && lent < THREADS * BATCHES_PER_THREAD) {
        lent++;
        judging = pool.run(batch).finally(() => lent--);
      } else {
        judging = judgeBatch(model, batch);
        await judging;
      }
      written = Promise.all([judging, written]).then(([judged]) => write(judged).then(() => void done++));
      // A failure is thrown where `written` is awaited.
      written.catch(() => {});
      if (read - done > MOST_WAITING) await written;
    }
  } finally {
    await written.finally(() => pool?.destroy());
  }
}
