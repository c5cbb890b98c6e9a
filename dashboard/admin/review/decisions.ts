import type { ReviewItem, ReviewRequest, ReviewStatus } from "../../../shared/src/api/feedback.ts";
import type { Label } from "../../../shared/src/message.ts";
import { counted } from "../../../shared/src/wording.ts";
import { api } from "../state/api.ts";
import type { Done } from "../ui/action.tsx";
import { confirmAction } from "../ui/confirm.tsx";

export interface Decision extends Pick<ReviewRequest, "action" | "label"> {
  name: string;
  /** As `KeyboardEvent.key` gives it. */
  key: string;
  /** Completes "3 messages …". */
  done: string;
}

const acceptAs = (label: Label, key: string, name: string): Decision => ({
  action: "accept",
  label,
  key,
  name,
  done: `accepted as ${label}`,
});

export const ACCEPT: Decision = { action: "accept", key: "a", name: "Accept", done: "accepted as shown" };
const RELABEL = [
  acceptAs("scam", "s", "It is a scam"),
  acceptAs("advert", "v", "It is an advert"),
  acceptAs("genuine", "g", "It is genuine"),
];
const REJECT: Decision = { action: "reject", key: "r", name: "Reject", done: "rejected" };
const REOPEN: Decision = { action: "reopen", key: "b", name: "Back to the queue", done: "returned to the queue" };
const DELETE: Decision = { action: "delete", key: "d", name: "Delete", done: "deleted" };

export const DECISIONS: Record<ReviewStatus, readonly Decision[]> = {
  pending: [ACCEPT, ...RELABEL, REJECT, DELETE],
  accepted: [REOPEN, ...RELABEL, DELETE],
  rejected: [REOPEN, DELETE],
};

const ACTION_TO: Record<ReviewStatus, Decision["action"]> = {
  pending: "reopen",
  accepted: "accept",
  rejected: "reject",
};

/** Puts items back as they were when listed, unless someone has decided on them again. */
async function restore(items: readonly ReviewItem[], decision: Decision): Promise<void> {
  const status = decision.action === "accept" ? "accepted" : decision.action === "reject" ? "rejected" : "pending";
  const stateOf = (item: ReviewItem): string => `${item.status} ${item.label} ${item.disputed}`;
  for (const state of new Set(items.map(stateOf))) {
    const alike = items.filter((item) => stateOf(item) === state);
    const { status: before, label, disputed } = alike[0]!;
    const shown = alike.map(
      ({ id }) => ({ id, status, label: status === "accepted" ? (decision.label ?? label) : undefined }) as const,
    );
    await api.review({ ids: alike.map(({ id }) => id), action: ACTION_TO[before], label, disputed, shown });
  }
}

/** The server refuses it whole if an item is no longer as shown. */
export async function decide(items: readonly ReviewItem[], decision: Decision): Promise<Done | void> {
  const { action, label, done } = decision;
  const count = counted(items.length, "message");
  const text = "The text and its reports are erased, and an accepted label stops applying. This cannot be undone.";
  if (action === "delete" && !(await confirmAction({ title: `Delete ${count}?`, text, action: "Delete" }))) return;
  const shown = items.map((item) => ({ id: item.id, status: item.status, label: item.label }));
  await api.review({ ids: items.map(({ id }) => id), action, label, shown });
  return { message: `${count} ${done}.`, undo: action === "delete" ? undefined : () => restore(items, decision) };
}
