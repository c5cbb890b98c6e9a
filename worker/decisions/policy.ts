import { isSupportedCountry } from "libphonenumber-js/max";
import { DEFAULT_POLICY, type Policy } from "../../shared/src/api/policy.ts";
import { ScamcheckError } from "../../shared/src/errors.ts";
import { audited } from "../audit/log.ts";
import { describePolicyChange } from "../audit/wording.ts";
import { configuration, reconfigure, type Configuration } from "../platform/configuration.ts";
import type { Env } from "../platform/env.ts";

export interface PolicyEnv extends Env {
  policy: Configuration<Policy>;
}

function toPolicy(settings: string): Policy {
  return { ...DEFAULT_POLICY, ...(JSON.parse(settings) as Partial<Policy>) };
}

export const policyCache = (): PolicyEnv["policy"] =>
  configuration("policy", "settings", DEFAULT_POLICY, ([row]: [string][]) => toPolicy(row![0]));

/** Never throws. An isolate that cannot reach D1 keeps what it last read, or else the defaults. */
export async function currentPolicy(env: PolicyEnv): Promise<Policy> {
  return (await env.policy.get(env)).value;
}

/** As D1 has it now. */
export async function readPolicy(env: Env): Promise<Policy> {
  return toPolicy((await env.DB.prepare("SELECT settings FROM policy").first<string>("settings"))!);
}

export async function changePolicy(env: PolicyEnv, change: Partial<Policy>): Promise<Policy> {
  const before = await readPolicy(env);
  const policy = { ...before, ...change };
  if (policy.logDays === 0 && policy.replyNumbers.length > 0) {
    throw new ScamcheckError(
      "bad-request",
      "Replies need the decision log, which stops a retried text being answered twice.",
    );
  }
  if (policy.homeCountry && !isSupportedCountry(policy.homeCountry)) {
    throw new ScamcheckError(
      "bad-request",
      `${policy.homeCountry} is not a country's code; Britain's, for one, is GB.`,
    );
  }
  const described = describePolicyChange(before, policy);
  const audit = described ? [audited(env, "policy", `Changed ${described}.`)] : [];
  const save = env.DB.prepare("UPDATE policy SET settings = json_patch(settings, ?)").bind(JSON.stringify(change));
  const eraseText = env.DB.prepare("UPDATE decisions SET content = NULL WHERE content IS NOT NULL");
  await reconfigure(env, env.policy, save, ...audit, ...(before.logText && !policy.logText ? [eraseText] : []));
  return policy;
}
