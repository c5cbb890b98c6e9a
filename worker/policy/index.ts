import type { Action } from "../../shared/src/api/check.ts";
import type { Decision, Policy } from "../../shared/src/api/policy.ts";
import type { Message } from "../../shared/src/message.ts";
import type { Env, Lifetime } from "../env.ts";
import type { Judgement } from "../judge.ts";
import { recordDecisions } from "../stores/decisions.ts";
import { UNVERIFIED_KEY } from "./keys.ts";
import type { RuleMatcher } from "./matching.ts";
import { currentSnapshot, lastKnownPolicy, type ApiKey } from "./snapshot.ts";

export { findApiKey } from "./keys.ts";
export type { RuleMatch, RuleMatcher } from "./matching.ts";
export type { ApiKey, Decision };

/** The operator's rules. It is on the verdict path, so it never throws and never waits long. */
export async function loadRules(env: Env, ctx: Lifetime): Promise<RuleMatcher> {
  return (await currentSnapshot(env, ctx)).matchRule;
}

function recommend(policy: Policy, judgement: Judgement | null): Action {
  if (!judgement) return "deliver";
  if (judgement.rule) return judgement.rule.effect === "block" ? "block" : "deliver";
  return policy.actions[judgement.result.verdict];
}

/** A rule means what it says, whatever the verdicts map to. An unchecked message (null) is always delivered. */
export function decideUnder(policy: Policy, judgement: Judgement | null): Decision {
  const recommendedAction = recommend(policy, judgement);
  return { action: policy.mode === "enforce" ? recommendedAction : "deliver", recommendedAction, mode: policy.mode };
}

/** Added to the answer of a check made with an API key. */
export async function decide(env: Env, ctx: Lifetime, judgement: Judgement): Promise<Decision> {
  return decideUnder((await currentSnapshot(env, ctx)).policy, judgement);
}

export interface KeyedCheck {
  /** The caller's own id for the message. */
  id?: string;
  message: Message;
  judgement: Judgement;
  decision: Decision;
}

/** Called once a request, after the answer, with every message of the request. */
export async function logKeyedChecks(env: Env, key: ApiKey, checks: readonly KeyedCheck[]): Promise<void> {
  const { logDays, logText } = lastKnownPolicy();
  if (logDays === 0 || key === UNVERIFIED_KEY) return;
  const entries = checks.map(({ id = "", message, judgement, decision }) => ({
    // A caller's ids need not be unique, so each check is a decision of its own.
    id: `chk_${crypto.randomUUID()}`,
    messageId: id,
    source: "api",
    keyName: key.name,
    sender: message.sender,
    text: message.text,
    judgement,
    decision,
  }));
  await recordDecisions(env, entries, logText);
}
