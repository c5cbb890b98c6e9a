import type { DeadLetter, ForwardingStatus, Replayed } from "../../../shared/src/api/gateways.ts";
import { ScamcheckError } from "../../../shared/src/errors.ts";
import { api } from "../api.ts";
import { GATEWAY_NAMES } from "../gateways/names.ts";
import { records, type RecordView } from "../gateways/records.ts";
import type { Section, SectionContext } from "../section.ts";
import { confirmAction } from "../ui/confirm.ts";
import { h, type Child } from "../ui/dom.ts";
import { button } from "../ui/form.ts";
import { formatCount, formatTime, plural } from "../ui/format.ts";
import { card, notice, stats, verdictBadge } from "../ui/layout.ts";

async function replay(context: SectionContext, id?: string): Promise<void> {
  const { sent, waiting, error } = await api.post<Replayed>("/forwarding/replay", { id });
  if (error) throw new ScamcheckError("not-delivered", `Nothing was delivered. ${error}`);
  const rest = waiting > 0 ? ` ${formatCount(waiting)} more will follow, starting within five minutes.` : "";
  await context.refresh(`${plural(sent, "message")} delivered.${rest}`);
}

function letterView({ id, gateway, messageId, verdict, at, error }: DeadLetter, context: SectionContext): RecordView {
  async function discard(): Promise<void> {
    const text = "This is the only copy, and it will never be delivered.";
    if (!(await confirmAction({ title: "Discard this message?", text, action: "Discard" }))) return;
    await api.delete(`/forwarding/dead/${id}`);
    await context.refresh("Message discarded.");
  }
  return {
    heading: [h("strong", {}, formatTime(at)), verdictBadge(verdict)],
    facts: [GATEWAY_NAMES[gateway], ["Message ", h("bdi", {}, messageId)], error],
    buttons: [
      button("Replay", () => replay(context, id), { "aria-label": `Replay: ${messageId}` }),
      button("Discard", discard, { class: "danger", "aria-label": `Discard: ${messageId}` }),
    ],
  };
}

function destinationNotice({ destination, problem }: ForwardingStatus): HTMLElement {
  if (problem) return notice("bad", `${problem} Until then messages are kept, not sent.`);
  return destination
    ? notice("accent", ["Messages are forwarded to ", h("code", {}, destination), "."])
    : notice("neutral", "Forwarding is off. Set the secrets FORWARD_URL and FORWARD_SECRET to turn it on.");
}

async function render(context: SectionContext): Promise<Child> {
  const status = await api.get<ForwardingStatus>("/forwarding");
  const { waiting, dead, deadLetters } = status;
  const shown = dead > deadLetters.length ? ` These are the newest ${deadLetters.length}.` : "";
  return [
    destinationNotice(status),
    stats([
      { label: "Dead letters", value: formatCount(dead), detail: "Out of retries" },
      { label: "Waiting", value: formatCount(waiting), detail: "Outside the queue; sent every five minutes" },
    ]),
    card(
      {
        title: "Dead letters",
        hint: `Each is kept, text included, until you replay or discard it.${shown}`,
        actions: dead > 0 && button("Replay all", () => replay(context), { class: "primary" }),
      },
      records(
        "Dead letters",
        deadLetters.map((letter) => letterView(letter, context)),
        "There are no dead letters.",
      ),
    ),
  ];
}

export default {
  id: "forwarding",
  title: "Forwarding",
  summary: "Messages that could not be delivered to your own server.",
  group: "Gateways",
  order: 50,
  needsToken: true,
  render,
} satisfies Section;
