import type { ReviewItem, ReviewStatus } from "../../../shared/src/api/feedback.ts";
import type { SectionContext } from "../section.ts";
import { confirmAction } from "../ui/confirm.ts";
import { h, type Child } from "../ui/dom.ts";
import { button } from "../ui/form.ts";
import { plural } from "../ui/format.ts";
import { announce, announceFailure } from "../ui/status.ts";
import { decide, DECISIONS, restore, type Decision } from "./decisions.ts";
import { itemView, type ItemView } from "./item.ts";

const UNDO_ID = "review-undo";

type Apply = (chosen: readonly ReviewItem[], decision: Decision) => Promise<void>;

/** Looks in the document, since the list is replaced after each decision. */
function focusItem(index: number): void {
  const items = document.querySelectorAll<HTMLElement>(".queue > li");
  items[Math.max(0, Math.min(index, items.length - 1))]?.focus();
}

function confirmDeletion(count: number): Promise<boolean> {
  return confirmAction({
    title: `Delete ${plural(count, "message")}?`,
    text: "The text and its reports are erased, and an accepted label stops applying. This cannot be undone.",
    action: "Delete",
  });
}

function keyGuide(decisions: readonly Decision[]): HTMLElement {
  const keys = [
    { key: "j", name: "Next" },
    { key: "k", name: "Previous" },
    { key: "x", name: "Select" },
    ...decisions,
    { key: "u", name: "Undo" },
  ];
  return h(
    "p",
    { class: "facts keys muted" },
    keys.map(({ key, name }) => h("span", {}, h("kbd", {}, key), ` ${name}`)),
  );
}

/** Carries out one decision at a time: a key pressed too soon must not decide an item that nobody has seen. */
function decider(items: readonly ReviewItem[], status: ReviewStatus, { refresh, signal }: SectionContext): Apply {
  let isBusy = false;
  return async (chosen, decision) => {
    if (isBusy || signal.aborted || chosen.length === 0) return;
    const redraw = async (): Promise<void> => {
      await refresh();
      focusItem(items.indexOf(chosen[0]!));
    };
    const undo = async (): Promise<void> => {
      await restore(chosen, status);
      await redraw();
      announce("Undone.");
    };
    const isFinal = decision.action === "delete";
    isBusy = true;
    try {
      if (isFinal && !(await confirmDeletion(chosen.length))) return;
      const changed = await decide(chosen, decision);
      if (signal.aborted) return;
      await redraw();
      announce(`${plural(changed, "message")} ${decision.done}.`, !isFinal && button("Undo", undo, { id: UNDO_ID }));
    } finally {
      isBusy = false;
    }
  };
}

/** Items of one status, to be decided one by one, in bulk or by keyboard. */
export function queueView(items: readonly ReviewItem[], status: ReviewStatus, context: SectionContext): Child {
  const decisions = DECISIONS[status];
  const apply = decider(items, status, context);
  const buttonFor = (decision: Decision, chosen: () => ReviewItem[]): HTMLButtonElement =>
    button(decision.name, () => apply(chosen(), decision), { class: decision.key === "a" && "primary" });

  const views = items.map((item, at): ItemView => {
    const buttons = decisions
      .filter(({ label }) => label !== item.label)
      .map((decision) => buttonFor(decision, () => [item]));
    return itemView(item, items[at - 1]?.group === item.group, buttons);
  });
  const selected = (): ReviewItem[] => views.filter(({ checkbox }) => checkbox.checked).map(({ item }) => item);

  const all = h("input", { type: "checkbox" });
  const tally = h("span", { class: "muted", "aria-live": "polite" });
  const bulk = h(
    "div",
    { class: "row", role: "group", "aria-label": "Selected messages", hidden: true },
    decisions.map((decision) => buttonFor(decision, selected)),
  );
  const showSelection = (): void => {
    const count = selected().length;
    all.checked = count === items.length;
    all.indeterminate = count > 0 && !all.checked;
    bulk.hidden = count === 0;
    tally.textContent = count > 0 ? `${count} selected` : "";
  };
  all.addEventListener("change", () => {
    for (const { checkbox } of views) checkbox.checked = all.checked;
    showSelection();
  });

  const onKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
    const at = views.findIndex(({ element }) => element.contains(document.activeElement));
    const decision = decisions.find(({ key }) => key === event.key);
    const chosen = selected().length > 0 ? selected() : items.filter((_item, index) => index === at);
    if (event.key === "j") focusItem(at + 1);
    else if (event.key === "k") focusItem(at - 1);
    else if (event.key === "x") views[at]?.checkbox.click();
    else if (decision && !event.repeat) apply(chosen, decision).catch(announceFailure);
  };
  document.addEventListener("keydown", onKey, { signal: context.signal });

  return [
    keyGuide(decisions),
    h("div", { class: "row bulk" }, h("label", { class: "row" }, all, "Select all"), tally, bulk),
    h(
      "ul",
      { class: "queue", "aria-label": "Reported messages", onchange: showSelection },
      views.map(({ element }) => element),
    ),
  ];
}

/** Apart from the list's keys, because the last decision may have emptied the list. */
export function listenForUndo(signal: AbortSignal): void {
  const onKey = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
    if (key === "u" && !(ctrlKey || metaKey || altKey)) document.getElementById(UNDO_ID)?.click();
  };
  document.addEventListener("keydown", onKey, { signal });
}
