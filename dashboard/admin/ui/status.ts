import { ScamcheckError } from "../../../shared/src/errors.ts";
import { fill, h, type Child } from "./dom.ts";

/** One live region at the foot of the window says how the last action went. */
export const statusLine = h("div", { class: "status-line", role: "status" });

export function clearStatus(): void {
  fill(statusLine);
}

function show(className: string, message: string, action?: Child): void {
  const dismiss = h("button", { type: "button", "aria-label": "Dismiss", onclick: clearStatus }, "×");
  fill(statusLine, h("div", { class: className }, h("p", {}, message), action, dismiss));
}

/** `action` is a button such as Undo. */
export function announce(message: string, action?: Child): void {
  show("toast", message, action);
}

export function announceFailure(error: unknown): void {
  show("toast failed", messageOf(error));
}

/** A sentence to show. Anything but a `ScamcheckError` is a fault of ours, and is also logged. */
export function messageOf(error: unknown): string {
  if (error instanceof ScamcheckError) return error.message;
  console.error(error);
  return "Something went wrong in this page; reload it and try again.";
}
