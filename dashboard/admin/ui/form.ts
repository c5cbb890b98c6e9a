import { fill, h, uniqueId, type Attributes, type Child } from "./dom.ts";
import { notice, row } from "./layout.ts";
import { announceFailure, messageOf } from "./status.ts";

/** Ignores a second press while the first is at work. `disabled` would drop the keyboard focus. */
async function whileBusy(
  control: HTMLElement,
  work: () => unknown,
  onFailure: (error: unknown) => void,
): Promise<void> {
  if (control.ariaDisabled === "true") return;
  control.ariaDisabled = "true";
  try {
    await work();
  } catch (error) {
    onFailure(error);
  } finally {
    control.ariaDisabled = null;
  }
}

/** A failure of `action` goes to the status line. The classes are `primary` and `danger`. */
export function button(label: Child, action: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => void whileBusy(element, action, announceFailure));
  return element;
}

/** Ties a control to its label and hint. */
export function field(label: string, control: HTMLElement, hint?: string): HTMLElement {
  control.id ||= uniqueId();
  const hintId = `${control.id}-hint`;
  if (hint) control.setAttribute("aria-describedby", hintId);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    hint && h("p", { id: hintId, class: "muted" }, hint),
  );
}

/** `choices` maps each value to its label. */
export function select(
  choices: Record<string, string>,
  chosen?: string,
  attributes: Attributes = {},
): HTMLSelectElement {
  const options = Object.entries(choices).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, options);
}

export interface FormOptions {
  /** The label of its button. */
  submit: string;
  onSubmit(data: FormData): unknown;
}

/** A failure is shown above the button, and the fields keep their values. */
export function form({ submit, onSubmit }: FormOptions, ...fields: Child[]): HTMLFormElement {
  const failure = h("div");
  const submitButton = h("button", { class: "primary" }, submit);
  const element = h("form", { class: "stack" }, fields, failure, row(submitButton));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(failure);
    void whileBusy(
      submitButton,
      () => onSubmit(new FormData(element)),
      (error) => fill(failure, notice("bad", messageOf(error))),
    );
  });
  return element;
}
