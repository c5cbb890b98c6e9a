import type { ReviewItem, ReviewRequest, ReviewResponse, ReviewStatus } from "../../../shared/src/api/feedback.ts";
import { LABELS, type Label } from "../../../shared/src/message.ts";
import { api } from "../api.ts";

export interface Decision extends Omit<ReviewRequest, "ids"> {
  name: string;
  /** As `KeyboardEvent.key` gives it. */
  key: string;
  /** Completes "3 messages …". */
  done: string;
}

const acceptAs = (label: Label, key: string): Decision => ({
  action: "accept",
  label,
  key,
  name: `It is ${{ scam: "a scam", advert: "an advert", genuine: "genuine" }[label]}`,
  done: `accepted as ${label}`,
});

const ACCEPT: Decision = { action: "accept", key: "a", name: "Accept", done: "accepted as reported" };
const RELABEL = [acceptAs("scam", "s"), acceptAs("advert", "v"), acceptAs("genuine", "g")];
const REJECT: Decision = { action: "reject", key: "r", name: "Reject", done: "rejected" };
const REOPEN: Decision = { action: "reopen", key: "b", name: "Back to the queue", done: "returned to the queue" };
const DELETE: Decision = { action: "delete", key: "d", name: "Delete", done: "deleted" };

export const DECISIONS: Record<ReviewStatus, readonly Decision[]> = {
  pending: [ACCEPT, ...RELABEL, REJECT, DELETE],
  accepted: [REOPEN, ...RELABEL, DELETE],
  rejected: [REOPEN, DELETE],
};

/** Returns how many of the items still existed. */
export async function decide(
  items: readonly ReviewItem[],
  { action, label }: Omit<ReviewRequest, "ids">,
): Promise<number> {
  if (items.length === 0) return 0;
  const request: ReviewRequest = { ids: items.map(({ id }) => id), action, label };
  return (await api.post<ReviewResponse>("/feedback/review", request)).changed;
}

/** Puts items of one status back as they were when listed. */
export async function restore(items: readonly ReviewItem[], status: ReviewStatus): Promise<void> {
  if (status !== "accepted") return void (await decide(items, { action: status === "pending" ? "reopen" : "reject" }));
  for (const label of LABELS) {
    await decide(
      items.filter((item) => item.label === label),
      { action: "accept", label },
    );
  }
}
