import { createWorker, OEM, PSM, type LoggerMessage, type Word, type Worker } from "tesseract.js";
import { Problem } from "../problem.ts";
import { preparePicture } from "./prepare.ts";
import { tidyLines, type Line } from "./tidy.ts";

/** Filled by vite.config.ts. */
const OCR_FOLDER = "/ocr";
const LANGUAGES = ["eng", "hin"];
const MOST_REREAD_WORDS = 5;

/** The part of the progress bar that each of Tesseract's stages fills. */
const STAGES: Record<string, { from: number; to: number }> = {
  "loading tesseract core": { from: 0.02, to: 0.1 },
  "initializing tesseract": { from: 0.1, to: 0.25 },
  "loading language traineddata": { from: 0.25, to: 0.55 },
  "recognizing text": { from: 0.6, to: 1 },
};

function startReader(logger: (message: LoggerMessage) => void): Promise<Worker> {
  return new Promise((resolve, reject) => {
    createWorker(LANGUAGES, OEM.LSTM_ONLY, {
      workerPath: `${OCR_FOLDER}/worker.min.js`,
      corePath: `${OCR_FOLDER}/tesseract-core-simd-lstm.js`,
      langPath: OCR_FOLDER,
      workerBlobURL: false,
      // The browser's own cache holds the data, and notices when it changes.
      cacheMethod: "none",
      logger,
      // A failed download of the data is reported only here; createWorker's promise never settles.
      errorHandler: reject,
    }).then(resolve, reject);
  });
}

/** With two languages loaded, a link or an abbreviation in a Hindi line can come out as a jumble of both scripts. */
function isJumbled({ text }: Word): boolean {
  return /\p{Script=Devanagari}/u.test(text) && /[a-z\d]|\/\//i.test(text);
}

async function rereadInEnglish(reader: Worker, picture: HTMLCanvasElement, words: Word[]): Promise<void> {
  await reader.reinitialize("eng");
  await reader.setParameters({ tessedit_pageseg_mode: PSM.SINGLE_LINE });
  for (const word of words) {
    const { x0, y0, x1, y1 } = word.bbox;
    const { data } = await reader.recognize(picture, {
      rectangle: { left: x0, top: y0, width: x1 - x0, height: y1 - y0 },
    });
    if (data.confidence > word.confidence || data.text.includes("//")) word.text = data.text.trim();
  }
}

async function recognise(reader: Worker, picture: HTMLCanvasElement): Promise<Line[]> {
  await reader.setParameters({ tessedit_pageseg_mode: PSM.SINGLE_BLOCK, user_defined_dpi: "300" });
  const { data } = await reader.recognize(picture, {}, { blocks: true });
  const lines = (data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
  const jumbled = lines.flatMap(({ words }) => words.filter(isJumbled)).slice(0, MOST_REREAD_WORDS);
  if (jumbled.length > 0) await rereadInEnglish(reader, picture, jumbled);
  return lines.map(({ words, confidence, bbox }) => ({
    text: words.map(({ text }) => text).join(" "),
    confidence,
    left: bbox.x0,
    right: bbox.x1,
    top: bbox.y0,
    bottom: bbox.y1,
  }));
}

/** Reads the message in a picture, on this device. */
export async function readScreenshot(
  file: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<string> {
  const picture = await preparePicture(file);
  signal.throwIfAborted();
  let furthest = 0;
  const reader = await startReader(({ status, progress }) => {
    const stage = STAGES[status];
    if (!stage || signal.aborted) return;
    furthest = Math.max(furthest, stage.from + progress * (stage.to - stage.from));
    onProgress(furthest);
  });
  signal.addEventListener("abort", () => void reader.terminate());
  try {
    signal.throwIfAborted();
    const text = tidyLines(await recognise(reader, picture), picture);
    if (text === "") throw new Problem("pictureEmpty");
    return text;
  } finally {
    await reader.terminate();
  }
}
