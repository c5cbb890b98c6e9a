import type { VNode } from "preact";
import { MOST_LOG_DAYS, type Policy } from "../../../shared/src/api/policy.ts";
import { counted } from "../../../shared/src/wording.ts";
import { api } from "../state/api.ts";
import { definePage } from "../state/page.ts";
import { confirmAction } from "../ui/confirm.tsx";
import { Field, Form, Options, type Values } from "../ui/form.tsx";
import { Card } from "../ui/layout.tsx";
import { TAKES_EFFECT } from "../ui/names.ts";
import { ConnectCard } from "./connect.tsx";
import { EnforcementCard } from "./enforcement.tsx";

const LOG_CONTENTS = { false: "No text; senders as hashes", true: "Text and senders as written" };

async function save(what: string, change: Partial<Policy>): Promise<string> {
  await api.changePolicy(change);
  return `${what} saved. ${TAKES_EFFECT}`;
}

async function saveLog(values: Values): Promise<string | void> {
  const { logDays, logText } = await api.policy();
  const change = { logDays: Number(values.logDays), logText: values.logText === "true" };
  const points = [
    ...(change.logDays < logDays ? [`Decisions older than ${counted(change.logDays, "day")} will be deleted.`] : []),
    ...(logText && !change.logText ? ["The text and senders in the log will be erased."] : []),
  ];
  if (
    points.length > 0 &&
    !(await confirmAction({ title: "Keep less?", text: "This cannot be undone.", points, action: "Keep less" }))
  )
    return;
  return save("Log settings", change);
}

function saveReplies({ replyNumbers, repliesPerSender, repliesPerDay }: Values): Promise<string> {
  return save("Reply settings", {
    replyNumbers: replyNumbers!
      .split(/[\n,;]/)
      .map((number) => number.trim())
      .filter(Boolean),
    repliesPerSender: Number(repliesPerSender),
    repliesPerDay: Number(repliesPerDay),
  });
}

function NumberField({
  label,
  hint,
  name,
  min,
  max,
  policy,
}: {
  label: string;
  hint?: string;
  name: "logDays" | "repliesPerSender" | "repliesPerDay";
  min: number;
  max: number;
  policy: Policy;
}): VNode {
  return (
    <Field label={label} hint={hint} problem={`Enter a whole number from ${min} to ${max.toLocaleString("en")}.`}>
      <input type="number" name={name} defaultValue={String(policy[name])} min={min} max={max} required />
    </Field>
  );
}

export const gateways = definePage({
  title: "Gateway set-up",
  summary: "Connect your SMS gateways, and choose what happens to their messages.",
  load: () => Promise.all([api.policy(), api.gateways()]),
  View({ data: [policy, list], route }) {
    return (
      <>
        <ConnectCard gateways={list.gateways} route={route} />
        <EnforcementCard policy={policy} />
        <div class="columns">
          <Card title="Decision log">
            <Form submit="Save log settings" isSettings onSubmit={saveLog}>
              <NumberField
                label="Days to keep"
                hint="With 0 there is no log, and a gateway's retries are forwarded again."
                name="logDays"
                min={0}
                max={MOST_LOG_DAYS}
                policy={policy}
              />
              <Field label="What it holds" hint="Text includes people's one-time codes.">
                <select name="logText">
                  <Options of={LOG_CONTENTS} chosen={String(policy.logText)} />
                </select>
              </Field>
            </Form>
          </Card>
          <Card title="Replies" hint="Your numbers that answer a forwarded text with its verdict.">
            <Form submit="Save reply settings" isSettings onSubmit={saveReplies}>
              <Field
                label="Your numbers"
                hint="One a line. List only numbers kept for this: elsewhere the sender may be the scammer."
                problem="Enter up to 50 numbers, such as +1 202 555 0100."
              >
                <textarea name="replyNumbers" rows={2} defaultValue={policy.replyNumbers.join("\n")} />
              </Field>
              <div class="columns fields">
                <NumberField label="A day, per sender" name="repliesPerSender" min={1} max={100} policy={policy} />
                <NumberField label="A day, in all" name="repliesPerDay" min={1} max={1_000_000} policy={policy} />
              </div>
            </Form>
          </Card>
        </div>
        <Card
          title="Home country"
          hint="Where a telephone number without a country code is taken to be, in rules and searches."
        >
          <Form
            submit="Save country"
            isSettings
            onSubmit={({ homeCountry }) => save("Home country", { homeCountry: homeCountry!.trim() || null })}
          >
            <div class="narrow">
              <Field label="Two-letter code" problem="Enter a code such as GB or US, or leave it empty.">
                <input name="homeCountry" defaultValue={policy.homeCountry ?? ""} autocomplete="off" />
              </Field>
            </div>
          </Form>
        </Card>
        <EnforcementCard policy={policy} isEmail />
      </>
    );
  },
});
