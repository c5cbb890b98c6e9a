import { h, uniqueId, type Child } from "./dom.ts";

export interface Question {
  title: string;
  text: Child;
  /** The label of the button that goes ahead. */
  action: string;
}

/** Asks before something that is hard to undo. Cancel has the focus. */
export function confirmAction({ title, text, action }: Question): Promise<boolean> {
  const id = uniqueId();
  const answer = (value: string) => (): void => dialog.close(value);
  const dialog = h(
    "dialog",
    { "aria-labelledby": id },
    h("h2", { id }, title),
    h("p", {}, text),
    h(
      "div",
      { class: "row" },
      h("button", { type: "button", autofocus: true, onclick: answer("no") }, "Cancel"),
      h("button", { type: "button", class: "danger", onclick: answer("yes") }, action),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
