import type { Policy } from "../../shared/src/api/policy.ts";
import { ScamcheckError } from "../../shared/src/errors.ts";
import type { Env } from "../env.ts";
import { eraseLoggedText } from "../stores/decisions.ts";
import { changeSnapshot, readPolicy } from "./snapshot.ts";

export async function changePolicy(env: Env, change: Partial<Policy>): Promise<Policy> {
  const before = await readPolicy(env);
  const policy = { ...before, ...change };
  if (policy.logDays === 0 && policy.replyNumbers.length > 0) {
    throw new ScamcheckError(
      "bad-request",
      "Replies need the decision log, which stops a retried text being answered twice.",
    );
  }
  await changeSnapshot(
    env,
    env.DB.prepare("UPDATE policy SET settings = json_patch(settings, ?)").bind(JSON.stringify(change)),
  );
  if (before.logText && !policy.logText) await eraseLoggedText(env);
  return policy;
}
