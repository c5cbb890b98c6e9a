import type { ComponentChildren } from "preact";
import type { ForwardingStatus } from "../../../shared/src/api/gateways.ts";
import { counted } from "../../../shared/src/wording.ts";
import { formatTime, fromNow } from "../ui/format.ts";
import { Notice } from "../ui/layout.tsx";

export const nextTryText = (due: number): string =>
  due <= Date.now() ? "due now" : `${fromNow(due)} (${formatTime(due)})`;

/** Why messages are not reaching the operator's server, if they are not. */
export function troubleOf({ problem, waiting, nextTry, cause }: ForwardingStatus): string | undefined {
  if (problem) return `${problem} Until then messages are kept, not sent.`;
  if (!cause || nextTry === null) return undefined;
  return `Forwarding is failing, with ${counted(waiting, "message")} waiting. ${cause} The next try is ${nextTryText(nextTry)}.`;
}

export function ForwardingTrouble({
  status,
  action,
}: {
  status: ForwardingStatus;
  action?: ComponentChildren;
}): ComponentChildren {
  const trouble = troubleOf(status);
  return (
    trouble && (
      <Notice tone="bad" action={action}>
        {trouble}
      </Notice>
    )
  );
}
