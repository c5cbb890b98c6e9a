// The entry of each thread that `judgeRows` starts.
import { workerData } from "node:worker_threads";
import { decodeModel } from "../../src/model/load.ts";
import { judgeBatch, type Batch, type JudgedBatch } from "./batch.ts";

// The pool puts its own settings first.
const [, file] = workerData as [unknown, Uint8Array];
const model = decodeModel(file);

export default (batch: Batch): Promise<JudgedBatch> => judgeBatch(model, batch);
