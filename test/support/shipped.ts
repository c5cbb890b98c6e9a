import { readFileSync } from "node:fs";
import { SHIPPED_MODEL } from "../../shared/cli/paths.ts";
import { classify, readMessage } from "../../shared/src/model/classify.ts";
import { decodeModel } from "../../shared/src/model/load.ts";

export const shippedBytes = new Uint8Array(readFileSync(SHIPPED_MODEL));
export const shipped = decodeModel(shippedBytes);
export const check = (text, sender) => classify(shipped, { text, sender });
export const codesOf = (result) => result.reasons.map(({ code }) => code);
export const readingOf = (text) => readMessage(shipped, { text });
export const isWarned = ({ verdict }) => verdict === "scam" || verdict === "suspicious";
export const textsOf = (tokens) => Array.from({ length: tokens.count }, (_, at) => tokens.textOf(at));
