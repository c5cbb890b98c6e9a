// Settings as the admin's pages name them, for the audit log.
import type { Mode } from "../../shared/src/api/check.ts";
import type { Policy } from "../../shared/src/api/policy.ts";
import { VERDICTS } from "../../shared/src/result.ts";
import { counted } from "../../shared/src/wording.ts";

type Actions = Policy["actions"];

export const MODE_NAMES: Record<Mode, string> = { watch: "watch only", enforce: "enforce" };

export function describeActions(actions: Actions): string {
  return VERDICTS.map((verdict) => `${actions[verdict]} for ${verdict}`).join(", ");
}

const daysOf = (days: number): string => (days === 0 ? "off" : counted(days, "day"));

const actionsOf = (actions: Actions, messages: string): [string, string][] =>
  VERDICTS.map((verdict) => [`the action for ${verdict} ${messages}`, actions[verdict]]);

/** Each setting's name and value, by the field that holds it. */
function settingsOf(policy: Policy): [name: string, value: string][] {
  const byField: Record<keyof Policy, [string, string][]> = {
    mode: [["the mode for texts", MODE_NAMES[policy.mode]]],
    actions: actionsOf(policy.actions, "texts"),
    emailMode: [["the mode for e-mail", MODE_NAMES[policy.emailMode]]],
    emailActions: actionsOf(policy.emailActions, "e-mail"),
    homeCountry: [["the home country", policy.homeCountry ?? "none"]],
    logDays: [["the decision log", daysOf(policy.logDays)]],
    logText: [["the logging of message text", policy.logText ? "on" : "off"]],
    replyNumbers: [["the reply numbers", policy.replyNumbers.join(", ") || "none"]],
    repliesPerSender: [["the daily replies to one sender", policy.repliesPerSender.toLocaleString("en")]],
    repliesPerDay: [["the daily replies in all", policy.repliesPerDay.toLocaleString("en")]],
  };
  return Object.values(byField).flat();
}

/** Empty when nothing differs. */
export function describePolicyChange(before: Policy, after: Policy): string {
  const earlier = new Map(settingsOf(before));
  return settingsOf(after)
    .filter(([name, value]) => earlier.get(name) !== value)
    .map(([name, value]) => `${name} from ${earlier.get(name)} to ${value}`)
    .join("; ");
}
