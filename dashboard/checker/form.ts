// What the form shows. What its controls do is in main.ts.
import type { Submission } from "./api.ts";
import { byId, fill, h, withSlots } from "./dom.ts";
import { locale, onLanguageChange, setText, type PageText } from "./language.ts";
import { describeProblem, type ProblemKind } from "./problem.ts";

export const box = byId<HTMLTextAreaElement>("message");
const button = byId("check");

let emailFile: File | null = null;
let problem: ProblemKind | null = null;

export function currentSubmission(): Submission {
  return emailFile ?? box.value;
}

function render(): void {
  fill(byId("problem"), problem && describeProblem(problem));
  box.setAttribute("aria-invalid", String(problem === "empty" || problem === "tooLong"));
  box.hidden = emailFile !== null;
  byId("email-file").hidden = emailFile === null;
  fill(byId("email-name"), emailFile && withSlots(locale.page.emailChosen, () => h("bdi", {}, emailFile?.name)));
}
onLanguageChange(render);

/** A file stands in for the box, which keeps its text. */
export function showEmailFile(file: File | null): void {
  emailFile = file;
  render();
}

export function showProblem(kind: ProblemKind | null): void {
  problem = kind;
  render();
  if (!kind) return;
  (emailFile ? button : box).focus({ preventScroll: true });
  byId("problem").scrollIntoView({ block: "nearest" });
}

export function showNotice(key: PageText | null): void {
  setText(byId("notice"), key);
}

/** The button is never disabled outright, which would drop the keyboard's focus. */
export function showChecking(isChecking: boolean): void {
  button.setAttribute("aria-disabled", String(isChecking));
  setText(button, isChecking ? "checking" : "check");
}

/** From 0 to 1 while a picture is read; `null` otherwise. */
export function showProgress(fraction: number | null): void {
  byId("reading").hidden = fraction === null;
  byId<HTMLProgressElement>("progress").value = fraction ?? 0;
}
