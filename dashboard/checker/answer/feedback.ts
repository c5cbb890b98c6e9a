import { LABELS, type Label } from "../../../shared/src/message.ts";
import { sendFeedback, type Submission } from "../api.ts";
import { fill, h } from "../dom.ts";
import { locale } from "../language.ts";
import { describeProblem, kindOf } from "../problem.ts";
import { fold } from "./folds.ts";

function thanks(): HTMLElement {
  return h("p", { class: "notice", tabindex: -1 }, locale.page.feedbackThanks);
}

function feedbackForm(submission: Submission, state: { sent: boolean }): HTMLElement {
  const { page, labels } = locale;
  const problem = h("p", { class: "problem", role: "alert" });
  const choices = LABELS.map((value) =>
    h("label", {}, h("input", { type: "radio", name: "label", value }), labels[value]),
  );
  const form = h(
    "form",
    { onsubmit: send },
    h("p", {}, page.feedbackNotice),
    h("fieldset", {}, h("legend", {}, page.feedbackQuestion), choices),
    problem,
    h("button", { type: "submit" }, page.feedbackSend),
  );

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    const label = new FormData(form).get("label") as Label | null;
    fill(problem, !label && describeProblem("feedbackEmpty"));
    if (!label) return;
    try {
      await sendFeedback(submission, label);
    } catch (error) {
      return fill(problem, describeProblem(kindOf(error, "feedbackFailed")));
    }
    state.sent = true;
    const note = thanks();
    form.replaceWith(note);
    note.focus();
  }
  return form;
}

export function feedbackFold(submission: Submission, state: { sent: boolean }): HTMLElement {
  return fold("feedback", locale.page.feedback, state.sent ? thanks() : feedbackForm(submission, state));
}
