import { clearAnswer, showAnswer } from "./answer/index.ts";
import { requestCheck } from "./api.ts";
import { byId, fill, h } from "./dom.ts";
import { identifyFile, onFiles } from "./files.ts";
import { box, currentSubmission, showChecking, showEmailFile, showNotice, showProblem, showProgress } from "./form.ts";
import { locale, onLanguageChange, startLanguages } from "./language.ts";
import { kindOf } from "./problem.ts";
import { arrivedByShare, collectShared, enableSharing } from "./share.ts";

let task = new AbortController();

/** Drops the work under way and its answer, so that a verdict never stands beside another message. */
function startAfresh(): AbortSignal {
  task.abort();
  task = new AbortController();
  clearAnswer();
  showProblem(null);
  showChecking(false);
  showProgress(null);
  return task.signal;
}

function replaceText(text: string): void {
  startAfresh();
  showNotice(null);
  showEmailFile(null);
  box.value = text;
}

function checkAnother(): void {
  replaceText("");
  box.focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

async function check(): Promise<void> {
  const signal = startAfresh();
  const submission = currentSubmission();
  showNotice(null);
  if (typeof submission === "string" && submission.trim() === "") return showProblem("empty");
  showChecking(true);
  try {
    const result = await requestCheck(submission);
    if (!signal.aborted) showAnswer({ submission, result }, checkAnother);
  } catch (error) {
    if (!signal.aborted) showProblem(kindOf(error, "server"));
  }
  if (!signal.aborted) showChecking(false);
}

async function readPicture(file: File, signal: AbortSignal): Promise<void> {
  showProgress(0.02);
  byId("stop").focus();
  const { readScreenshot } = await import("./screenshot/read.ts");
  const text = await readScreenshot(file, showProgress, signal);
  if (signal.aborted) return;
  replaceText(text);
  showNotice("pictureRead");
  box.focus();
}

async function takeFiles(files: File[]): Promise<void> {
  const signal = startAfresh();
  showNotice(null);
  try {
    const { file, kind } = identifyFile(files);
    showEmailFile(kind === "email" ? file : null);
    await (kind === "email" ? check() : readPicture(file, signal));
  } catch (error) {
    if (signal.aborted) return;
    startAfresh();
    showProblem(kindOf(error, "readerFailed"));
  }
}

function checkText(text: string): Promise<void> {
  replaceText(text);
  return check();
}

async function takeShared(): Promise<void> {
  if (!arrivedByShare()) return;
  const shared = await collectShared();
  if (!shared) return showNotice("shareMissed");
  replaceText(shared.text);
  await (shared.files.length > 0 ? takeFiles(shared.files) : check());
}

function showExamples(): void {
  const buttons = locale.examples.map(({ name, text }) =>
    h("button", { type: "button", class: "chip", onclick: () => checkText(text) }, name),
  );
  fill(byId("examples"), buttons);
}

function backToTyping(): void {
  replaceText(box.value);
  box.focus();
}

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("check").getAttribute("aria-disabled") !== "true") void check();
});
box.addEventListener("input", startAfresh);
byId("stop").addEventListener("click", backToTyping);
byId("remove-file").addEventListener("click", backToTyping);
onFiles((files) => void takeFiles(files));
onLanguageChange(showExamples);

showExamples();
enableSharing();
void startLanguages(() => showProblem("offline")).then(takeShared);
