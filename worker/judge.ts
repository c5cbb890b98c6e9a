import type { Label, Message } from "../shared/src/message.ts";
import { classify } from "../shared/src/model/classify.ts";
import { toReason, type ReasonCode } from "../shared/src/reasons.ts";
import { isWarning, type Result, type Verdict } from "../shared/src/result.ts";
import { logFailure } from "./background.ts";
import { observeMessage } from "./campaigns/index.ts";
import type { Env, Lifetime } from "./env.ts";
import { loadLabels, type LabelMatcher } from "./feedback/labels.ts";
import { loadRules, type RuleMatch, type RuleMatcher } from "./policy/index.ts";
import { countEvent, countVerdict } from "./stores/counts.ts";
import { liveModel } from "./stores/live-model.ts";

export interface Judgement {
  result: Result;
  decidedBy: "rule" | "label" | "model";
  /** The operator's rule, when one decided. */
  rule?: RuleMatch;
}

const VERDICT_OF_LABEL: Record<Label, Verdict> = { scam: "scam", advert: "advert", genuine: "clear" };

/** Replaces the model's verdict with the operator's, keeping the model's reasons only where they agree with it. */
function overrule(scored: Result, label: Label, code: ReasonCode): Result {
  const verdict = VERDICT_OF_LABEL[label];
  const scam = label === "scam";
  const agreeing = scam && isWarning(scored.verdict) ? scored.reasons.slice(0, 2) : [];
  return {
    ...scored,
    verdict,
    probability: scam ? 1 : 0,
    family: scam ? scored.family : null,
    reasons: [toReason({ code, quote: "" }), ...agreeing],
  };
}

async function applyPrecedence(
  message: Message,
  scored: Result,
  matchRule: RuleMatcher,
  matchLabel: LabelMatcher,
): Promise<Judgement> {
  const rule = await matchRule(message, scored.links);
  if (rule) {
    return {
      result: overrule(scored, rule.effect === "block" ? "scam" : "genuine", "operator-rule"),
      decidedBy: "rule",
      rule,
    };
  }
  const label = await matchLabel(message, scored.links);
  if (label) return { result: overrule(scored, label, "known-message"), decidedBy: "label" };
  return { result: scored, decidedBy: "model" };
}

/**
 * The one path to a verdict: the operator's rules, then accepted labels, then the model.
 * Throws `text-too-long` or `model-unavailable`, and never because of storage.
 */
export async function judge(env: Env, ctx: Lifetime, message: Message): Promise<Judgement> {
  const [model, matchRule, matchLabel] = await Promise.all([
    liveModel(env, ctx),
    loadRules(env, ctx),
    loadLabels(env, ctx),
  ]);
  const scored = classify(model, message);
  const judgement = await applyPrecedence(message, scored, matchRule, matchLabel);

  countVerdict(env, ctx, judgement.result, scored);
  if (judgement.decidedBy !== "model") countEvent(env, ctx, `decided-by-${judgement.decidedBy}`);
  // Not through `inBackground`, which would cost every check a timer.
  const observing = observeMessage(env, ctx, message, judgement.result);
  ctx.waitUntil(observing.catch((error: unknown) => logFailure("Counting campaigns", error)));
  return judgement;
}
