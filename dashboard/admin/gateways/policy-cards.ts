import { MOST_LOG_DAYS, type Policy } from "../../../shared/src/api/policy.ts";
import { VERDICTS } from "../../../shared/src/result.ts";
import { api } from "../api.ts";
import { addressOf, type SectionContext } from "../section.ts";
import { confirmAction, type Question } from "../ui/confirm.ts";
import { h } from "../ui/dom.ts";
import { button, field, form, select } from "../ui/form.ts";
import { plural, sentenceCase } from "../ui/format.ts";
import { card, notice, row } from "../ui/layout.ts";
import { ACTION_NAMES, TAKES_EFFECT } from "./names.ts";

/** Saves at once, or after `question` has been answered with yes. */
async function save(context: SectionContext, change: Partial<Policy>, question?: Question | false): Promise<void> {
  if (question && !(await confirmAction(question))) return;
  await api.post("/policy", change);
  await context.refresh(`Saved. ${TAKES_EFFECT}`);
}

function numberInput(name: string, value: number, min: number, max: number): HTMLInputElement {
  return h("input", { type: "number", name, value, min, max, required: true });
}

function describeBlocking({ actions }: Pick<Policy, "actions">): string {
  const blocked = VERDICTS.filter((verdict) => actions[verdict] === "block");
  const byVerdict = blocked.length > 0 ? ` or are judged ${blocked.join(" or ")}` : "";
  return `Messages that match a block rule${byVerdict} will get the action "block".`;
}

export function modeCard(policy: Policy, context: SectionContext): HTMLElement {
  const watch = button("Go back to watch-only", () => save(context, { mode: "watch" }));
  const question = { title: "Start enforcing?", text: describeBlocking(policy), action: "Enforce" };
  const enforce = button("Start enforcing", () => save(context, { mode: "enforce" }, question), { class: "primary" });
  const flagged = h("a", { href: addressOf("decisions", { show: "flagged" }) }, "See what would have been stopped.");
  return card(
    { title: "Mode" },
    policy.mode === "enforce"
      ? notice("warn", [h("strong", {}, "Enforcing. "), "Each message gets the action set below."], watch)
      : notice("accent", [h("strong", {}, "Watch-only. "), "Every message is delivered. ", flagged], enforce),
  );
}

export function actionsCard(policy: Policy, context: SectionContext): HTMLElement {
  function onSubmit(data: FormData): Promise<void> {
    const actions = Object.fromEntries(data) as Policy["actions"];
    const blocksMore = VERDICTS.some((verdict) => actions[verdict] === "block" && policy.actions[verdict] !== "block");
    const question = { title: "Block more messages?", text: describeBlocking({ actions }), action: "Block them" };
    return save(context, { actions }, policy.mode === "enforce" && blocksMore && question);
  }
  const choices = VERDICTS.map((name) =>
    field(sentenceCase(name), select(ACTION_NAMES, policy.actions[name], { name })),
  );
  return card(
    { title: "Action for each verdict", hint: "Review means deliver and flag. Rules overrule these." },
    form({ submit: "Save actions", onSubmit }, row(choices)),
  );
}

export function logCard(policy: Policy, context: SectionContext): HTMLElement {
  function onSubmit(data: FormData): Promise<void> {
    const change = { logDays: Number(data.get("logDays")), logText: data.get("logText") === "true" };
    const losses = [
      change.logDays < policy.logDays && `Decisions older than ${plural(change.logDays, "day")} will be deleted.`,
      policy.logText && !change.logText && "The text and senders in the log will be erased.",
    ].filter(Boolean);
    return save(
      context,
      change,
      losses.length > 0 && { title: "Keep less?", text: losses.join(" "), action: "Keep less" },
    );
  }
  const contents = { false: "No text; senders as hashes", true: "Text and senders as written" };
  return card(
    { title: "Decision log" },
    form(
      { submit: "Save log settings", onSubmit },
      field(
        "Days to keep",
        numberInput("logDays", policy.logDays, 0, MOST_LOG_DAYS),
        "With 0 there is no log, and a gateway's retries are forwarded again.",
      ),
      field(
        "What it holds",
        select(contents, String(policy.logText), { name: "logText" }),
        "Text includes people's one-time codes.",
      ),
    ),
  );
}

export function repliesCard(policy: Policy, context: SectionContext): HTMLElement {
  const onSubmit = (data: FormData): Promise<void> =>
    save(context, {
      replyNumbers: String(data.get("numbers"))
        .split(/[\n,;]/)
        .map((number) => number.trim())
        .filter(Boolean),
      repliesPerSender: Number(data.get("perSender")),
      repliesPerDay: Number(data.get("perDay")),
    });
  return card(
    { title: "Replies", hint: "Twilio and Plivo numbers that answer a forwarded text with its verdict." },
    form(
      { submit: "Save reply settings", onSubmit },
      field(
        "Your numbers",
        h("textarea", { name: "numbers", rows: 2 }, policy.replyNumbers.join("\n")),
        "One a line, with the country code. List only numbers kept for this: elsewhere the sender may be the scammer.",
      ),
      row(
        field("A day, per sender", numberInput("perSender", policy.repliesPerSender, 1, 100)),
        field("A day, in all", numberInput("perDay", policy.repliesPerDay, 1, 1_000_000)),
      ),
    ),
  );
}
