import type { DecisionPage, LoggedDecision } from "../../../shared/src/api/gateways.ts";
import type { Policy, Rule } from "../../../shared/src/api/policy.ts";
import { api } from "../api.ts";
import { decisionView } from "../gateways/decision.ts";
import { TAKES_EFFECT } from "../gateways/names.ts";
import { records } from "../gateways/records.ts";
import { addressOf, type Section, type SectionContext } from "../section.ts";
import { fill, h, type Child } from "../ui/dom.ts";
import { button, field, form, select } from "../ui/form.ts";
import { plural } from "../ui/format.ts";
import { badge, card, columns, notice, row } from "../ui/layout.ts";
import { announce } from "../ui/status.ts";

const SHOWN = { all: "All decisions", flagged: "Only review and block" };

/** The search lives here and not in the address, which would put senders in the browser's history. */
function resultList(): { element: HTMLElement; search(query: string, flagged: boolean): Promise<void> } {
  const element = h("div", { class: "stack", tabindex: -1 });
  let asked = { query: "", flagged: false };
  let pages = 1;

  async function draw(): Promise<void> {
    const found: LoggedDecision[] = [];
    let before: number | undefined;
    for (let page = 0; page < pages && (page === 0 || before); page++) {
      const { decisions, next } = await api.post<DecisionPage>("/decisions/search", { ...asked, before });
      found.push(...decisions);
      before = next ?? undefined;
    }
    const empty = asked.query
      ? "Nothing matches. Give the whole message id, or the number with its country code."
      : "There are no such decisions in the log.";
    const views = found.map((decision) => decisionView(decision, senderControl(decision)));
    fill(element, records("Decisions", views, empty), before !== undefined && row(button("Show older", showOlder)));
  }

  /** The pressed button is replaced, so the focus needs somewhere to stay. */
  async function redraw(): Promise<void> {
    await draw();
    element.focus({ preventScroll: true });
  }

  function showOlder(): Promise<void> {
    pages++;
    return redraw();
  }

  async function undo(rule: Rule): Promise<void> {
    await api.delete(`/rules/${rule.id}`);
    await redraw();
    announce("The sender is no longer allowed.");
  }

  async function allow({ id, messageId, senderRule }: LoggedDecision): Promise<void> {
    const rule = await api.post<Rule>("/decisions/allow", { id, messageId });
    await redraw();
    if (senderRule) announce(`The sender's block rule now allows them. ${TAKES_EFFECT}`);
    else
      announce(
        `The sender is allowed. ${TAKES_EFFECT}`,
        button("Undo", () => undo(rule)),
      );
  }

  function senderControl(decision: LoggedDecision): Child {
    if (decision.senderRule?.effect === "allow") return badge("Sender allowed", "good");
    return decision.hasSender && button("Allow this sender", () => allow(decision));
  }

  return {
    element,
    search(query, flagged) {
      asked = { query, flagged };
      pages = 1;
      return draw();
    },
  };
}

async function render({ params }: SectionContext): Promise<Child> {
  const flagged = params.get("show") === "flagged";
  const results = resultList();
  const [{ logDays, logText }] = await Promise.all([api.get<Policy>("/policy"), results.search("", flagged)]);
  const onSubmit = (data: FormData): Promise<void> =>
    results.search(String(data.get("query")), data.get("show") === "flagged");
  const hint = `Kept for ${plural(logDays, "day")}${logText ? "" : ", without the text or the sender"}. Newest first.`;
  return [
    logDays === 0 &&
      notice("warn", [
        "The log is off. Turn it on under ",
        h("a", { href: addressOf("gateways") }, "Gateway set-up"),
        ".",
      ]),
    card(
      { title: "Find a message" },
      form(
        { submit: "Search", onSubmit },
        columns(
          field(
            "Message id or sender",
            h("input", { type: "search", name: "query", maxlength: 320, autocomplete: "off" }),
          ),
          field("Show", select(SHOWN, flagged ? "flagged" : "all", { name: "show" })),
        ),
      ),
    ),
    card({ title: "Log", hint }, results.element),
  ];
}

export default {
  id: "decisions",
  title: "Decisions",
  summary: "Find out what happened to a message and why, and allow its sender.",
  group: "Gateways",
  order: 20,
  needsToken: true,
  render,
} satisfies Section;
