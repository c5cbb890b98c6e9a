import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { NewRule, Policy, RuleKind } from "../../../shared/src/api/policy.ts";
import { counted } from "../../../shared/src/wording.ts";
import { api } from "../state/api.ts";
import type { Done } from "../ui/action.tsx";
import { Field, Form, Options, type Values } from "../ui/form.tsx";
import { Card } from "../ui/layout.tsx";
import { KIND_NAMES, TAKES_EFFECT } from "../ui/names.ts";
import { undoableSave } from "./save.ts";

const EFFECTS = { "": "Choose…", block: "Block", allow: "Allow" };
/** By hours. */
const EXPIRIES = { 0: "Never", 1: "After an hour", 24: "After a day", 168: "After a week", 720: "After 30 days" };
const HINTS: Record<RuleKind, string> = {
  sender:
    "A number, a prefix such as +1876*, a name or an e-mail address. A scammer can copy a sender, so allow sparingly.",
  domain: "A site such as example.com, which takes in its subdomains.",
  url: "One page, such as bit.ly/3abcde. The rest of its site is not affected.",
  phone: "A number that the message gives to call, or a prefix such as +1876*.",
  phrase: "Words as they stand in the message. A scammer can copy a phrase, so allow sparingly.",
};

async function save({ hours, ...values }: Values): Promise<Done> {
  const rule = { ...values, expires: hours === "0" ? null : Date.now() + Number(hours) * 3_600_000 } as NewRule;
  const { rules, reversed, undo } = await undoableSave(async () => (await api.addRules(rule)).rules);
  const what = rules.length === 1 ? rules[0]!.value : counted(rules.length, "value");
  const replaced =
    reversed.length > 0
      ? ` That replaces ${counted(reversed.length, rule.effect === "block" ? "allow rule" : "block rule")}.`
      : "";
  return { message: `Rule saved: ${rule.effect} ${what}.${replaced} ${TAKES_EFFECT}`, undo };
}

export function NewRuleCard({ homeCountry }: Policy): VNode {
  const kind = useSignal<RuleKind>("sender");
  const takesNumbers = kind.value === "sender" || kind.value === "phone";
  const country = homeCountry
    ? ` A number without a country code is taken to be in ${homeCountry}.`
    : " Numbers need their country code.";
  return (
    <Card title="Add a rule" hint="A sender's rule comes first; after that, a block wins over an allow.">
      <Form submit="Add rule" onSubmit={save} clears={["value", "note"]}>
        <div class="columns fields">
          <Field label="Effect" problem="Choose whether to block or allow.">
            <select name="effect" required>
              <Options of={EFFECTS} />
            </select>
          </Field>
          <Field label="Match by">
            <select name="kind" onChange={(event) => (kind.value = event.currentTarget.value as RuleKind)}>
              <Options of={KIND_NAMES} />
            </select>
          </Field>
          <Field label="Expires">
            <select name="hours">
              <Options of={EXPIRIES} />
            </select>
          </Field>
        </div>
        <div class="columns">
          <Field
            label="Values, one a line"
            hint={HINTS[kind.value] + (takesNumbers ? country : "")}
            problem="Enter what the rule should match."
          >
            <textarea name="value" rows={2} required spellcheck={false} />
          </Field>
          <Field label="Note (optional)">
            <input name="note" maxLength={200} autocomplete="off" />
          </Field>
        </div>
      </Form>
    </Card>
  );
}
