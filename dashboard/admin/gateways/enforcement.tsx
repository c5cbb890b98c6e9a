import type { VNode } from "preact";
import type { Enforcement, Policy } from "../../../shared/src/api/policy.ts";
import { api } from "../state/api.ts";
import { addressOf } from "../state/route.ts";
import { Button, type Done } from "../ui/action.tsx";
import { Form } from "../ui/form.tsx";
import { Card, Notice } from "../ui/layout.tsx";
import { TAKES_EFFECT } from "../ui/names.ts";
import { ActionFields, actionsIn, confirmBlocking } from "./actions.tsx";

export const enforced = ({ mode, actions }: Enforcement): Policy["actions"] | undefined =>
  mode === "enforce" ? actions : undefined;

const enforcementOf = (policy: Policy, isEmail: boolean): Enforcement =>
  isEmail ? { mode: policy.emailMode, actions: policy.emailActions } : { mode: policy.mode, actions: policy.actions };

function write(isEmail: boolean, { mode, actions }: Enforcement): Promise<Policy> {
  return api.changePolicy(isEmail ? { emailMode: mode, emailActions: actions } : { mode, actions });
}

/** Starts from the stored policy, not the page's, so that it neither undoes another admin's change nor skips the question. */
async function save(isEmail: boolean, change: Partial<Enforcement>, message: string): Promise<Done | void> {
  const before = enforcementOf(await api.policy(), isEmail);
  const after = { ...before, ...change };
  if (!(await confirmBlocking(enforced(before), enforced(after)))) return;
  await write(isEmail, after);
  return { message: `${message} ${TAKES_EFFECT}`, undo: () => write(isEmail, before) };
}

export function EnforcementCard({ policy, isEmail = false }: { policy: Policy; isEmail?: boolean }): VNode {
  const { mode, actions } = enforcementOf(policy, isEmail);
  const [subject, of] = isEmail ? ["E-mail", "e-mail"] : ["Texts", undefined];
  const hint = isEmail
    ? "For mail that arrives by Email Routing. Block sends it to EMAIL_QUARANTINE_TO."
    : "For gateways, and for API keys with no settings of their own. Review means deliver and flag. Rules overrule these.";
  return (
    <Card title={`${subject}: mode and actions`} hint={hint}>
      {mode === "enforce" ? (
        <Notice
          tone="warn"
          action={
            <Button of={of} action={() => save(isEmail, { mode: "watch" }, `${subject}: now watch-only.`)}>
              Go back to watch-only
            </Button>
          }
        >
          <strong>Enforcing. </strong>Each message gets the action set below.
        </Notice>
      ) : (
        <Notice
          tone="accent"
          action={
            <Button
              of={of}
              kind="primary"
              action={() => save(isEmail, { mode: "enforce" }, `${subject}: now enforcing.`)}
            >
              Start enforcing
            </Button>
          }
        >
          <strong>Watch-only. </strong>Every message is delivered.{" "}
          <a href={addressOf("decisions", { show: "flagged" })}>See what would have been stopped.</a>
        </Notice>
      )}
      <Form
        submit={isEmail ? "Save e-mail actions" : "Save actions"}
        isSettings
        onSubmit={(values) => save(isEmail, { actions: actionsIn(values) }, `${subject}: actions saved.`)}
      >
        <ActionFields actions={actions} />
      </Form>
    </Card>
  );
}
