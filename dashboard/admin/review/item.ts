import type { ReviewItem } from "../../../shared/src/api/feedback.ts";
import { LABELS } from "../../../shared/src/message.ts";
import { CHANNEL_NAMES } from "../names.ts";
import { h, type Child } from "../ui/dom.ts";
import { formatPercent, formatTime } from "../ui/format.ts";
import { badge, disclosure, messageText, verdictBadge } from "../ui/layout.ts";

const PREVIEW_CHARACTERS = 500;
const NAME_CHARACTERS = 60;

export interface ItemView {
  item: ReviewItem;
  element: HTMLElement;
  checkbox: HTMLInputElement;
}

function textOf({ text }: ReviewItem): Child {
  if (text.length <= PREVIEW_CHARACTERS) return messageText(text);
  return [
    messageText(`${text.slice(0, PREVIEW_CHARACTERS)}…`),
    disclosure("Show the whole message", messageText(text)),
  ];
}

function factsOf(item: ReviewItem, isVariant: boolean): Child {
  const votes = LABELS.filter((label) => item.reports[label] > 0).map(
    (label) => `${item.reports[label]} said ${label}`,
  );
  const facts = [
    [item.status === "accepted" ? "Accepted as " : "Reported as ", verdictBadge(item.label)],
    ["Model said ", verdictBadge(item.verdict), ` ${formatPercent(item.probability)}`],
    votes.join(", "),
    `${CHANNEL_NAMES[item.channel]}, ${formatTime(item.lastSeen)}`,
    isVariant && badge("As above, with another link or number", "accent"),
  ];
  return h(
    "p",
    { class: "facts muted" },
    facts.map((fact) => fact && h("span", {}, fact)),
  );
}

/** `isVariant`: the item before it has the same wording. */
export function itemView(item: ReviewItem, isVariant: boolean, buttons: Child): ItemView {
  const checkbox = h("input", { type: "checkbox", "aria-label": `Select: ${item.text.slice(0, NAME_CHARACTERS)}` });
  const body = h("div", {}, textOf(item), factsOf(item, isVariant), h("div", { class: "row" }, buttons));
  return { item, checkbox, element: h("li", { tabindex: -1, class: isVariant && "variant" }, checkbox, body) };
}
