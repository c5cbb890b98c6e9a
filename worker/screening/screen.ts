import type { Unchecked } from "../../shared/src/api/gateways.ts";
import type { Decision, Enforcement, Policy } from "../../shared/src/api/policy.ts";
import { LIMITS } from "../../shared/src/limits.ts";
import { channelOf, type Label, type Message } from "../../shared/src/message.ts";
import { examine, readMessage } from "../../shared/src/model/classify.ts";
import type { Model } from "../../shared/src/model/file/types.ts";
import type { Outline } from "../../shared/src/read/reading.ts";
import { toReason, type Evidence } from "../../shared/src/reasons.ts";
import { isWarning, type Result, type Verdict } from "../../shared/src/result.ts";
import { observeMessage } from "../campaigns/observe.ts";
import type { CampaignsEnv } from "../campaigns/store.ts";
import type { Screening } from "../decisions/log.ts";
import { currentPolicy, type PolicyEnv } from "../decisions/policy.ts";
import { matchLabel, type LabelsEnv } from "../feedback/labels.ts";
import { UNVERIFIED_KEY, type ApiKey } from "../keys/store.ts";
import { matchLists, type ListsEnv } from "../lists/match.ts";
import { countEvent, countVerdict, type CountsEnv } from "../metrics/counts.ts";
import type { ModelEnv } from "../models/live.ts";
import { readerFor } from "../models/shipped.ts";
import { logFailure } from "../platform/background.ts";
import type { Revised } from "../platform/configuration.ts";
import { matchRules, ruleForLink, type RuleIndex, type RuleToMatch } from "../rules/match.ts";
import type { RulesEnv } from "../rules/store.ts";

export type ScreenEnv = ModelEnv & PolicyEnv & RulesEnv & ListsEnv & LabelsEnv & CountsEnv & CampaignsEnv;

export interface ScreenOptions {
  /** The caller's API key, which may have a mode and actions of its own. */
  key?: ApiKey;
  /** Replaces the policy's mode and actions. */
  enforcement?: Enforcement;
  /** The caller is given no action, so nothing counts as blocked. */
  isAdvisory?: boolean;
  /** Why the text cannot be read, when the caller already knows. */
  unreadable?: Unchecked;
}

/** The operator's word on a message, which replaces the model's. */
interface Ruling {
  by: "rule" | "list" | "label";
  label: Label;
  evidence: Evidence;
  rule?: RuleToMatch;
  list?: string;
}

const VERDICT_OF_LABEL: Record<Label, Verdict> = { scam: "scam", advert: "advert", genuine: "clear" };

function score(model: Model | null, message: Message): { reading: Outline; scored: Result } | Unchecked {
  if (message.text.length > LIMITS.textCharacters) return "text-too-long";
  if (!model) return "model-unavailable";
  try {
    const { result, outline } = examine(model, message);
    const reader = readerFor(model);
    return { scored: result, reading: reader === model ? outline : readMessage(reader, message) };
  } catch (error) {
    logFailure("Checking a message", error);
    return "internal";
  }
}

/** Stands in for the model's result when a rule decides a message that was not read. */
function unread(message: Message, model: Model | null): Result {
  const nothing = { family: null, reasons: [], links: [], contacts: [], language: null };
  const channel = channelOf(message);
  return { ...nothing, verdict: "unknown", probability: 0, model: model?.id ?? "none", channel, truncated: true };
}

/** Replaces the model's verdict with the operator's, keeping the model's reasons only where they agree with it. */
function overrule(scored: Result, { label, evidence }: Ruling): Result {
  const scam = label === "scam";
  const agreeing = scam && isWarning(scored.verdict) ? scored.reasons.slice(0, 2) : [];
  return {
    ...scored,
    verdict: VERDICT_OF_LABEL[label],
    probability: scam ? 1 : 0,
    family: scam ? scored.family : null,
    reasons: [toReason(evidence), ...agreeing],
  };
}

/** A rule means what it says, whatever the verdicts map to. An unchecked message is always delivered. */
function decide({ mode, actions }: Enforcement, result: Result | undefined, rule?: RuleToMatch): Decision {
  const byVerdict = result && !rule ? actions[result.verdict] : "deliver";
  const recommendedAction = rule?.effect === "block" ? "block" : byVerdict;
  return { action: mode === "enforce" ? recommendedAction : "deliver", recommendedAction, mode };
}

/** What the operator's rules, then block lists, then accepted labels say. Without a `reading`, only a sender's rule can. */
export async function findRuling(env: ScreenEnv, message: Message, reading?: Outline): Promise<Ruling | undefined> {
  const rules = { index: (await env.rules.get(env)).value, country: (await currentPolicy(env)).homeCountry };
  const rule = await matchRules(env, rules, message, reading);
  if (rule) {
    return {
      by: "rule",
      rule,
      label: rule.effect === "block" ? "scam" : "genuine",
      evidence: { code: "operator-rule", quote: "" },
    };
  }
  if (!reading) return undefined;
  const lists = await env.lists.get(env);
  const links = lists.length > 0 ? reading.contacts.flatMap(({ link }) => link ?? []) : [];
  const listing = await matchLists(env, lists, links, (link) => ruleForLink(rules, link) !== undefined);
  if (listing) {
    const evidence = { code: "listed-link", quote: "", domain: listing.link.host } as const;
    return { by: "list", list: listing.list, label: "scam", evidence };
  }
  const label = await matchLabel(env, reading);
  return label && { by: "label", label, evidence: { code: "known-message", quote: "" } };
}

/**
 * All that screening takes from storage, asked for together so that a new isolate reads it in one round trip. A caller
 * with reads of its own starts this in the same tick, to share that trip. It never throws.
 */
export function loadForScreening(env: ScreenEnv): Promise<[Model | null, Policy, Revised<RuleIndex>, ...unknown[]]> {
  return Promise.all([
    env.model.get(env),
    currentPolicy(env),
    env.rules.get(env),
    env.lists.get(env),
    env.labels.get(env),
  ]);
}

/**
 * The one path from a message to a decision. The message is read once and scored, and the operator's ruling may then
 * replace the verdict. It never throws, and never waits long for storage.
 */
export async function screen(env: ScreenEnv, message: Message, options: ScreenOptions = {}): Promise<Screening> {
  const { key, enforcement, unreadable } = options;
  const [model, policy, rules] = await loadForScreening(env);
  const outcome = unreadable ?? score(model, message);
  const [read, unchecked] = typeof outcome === "string" ? [undefined, outcome] : [outcome, undefined];
  const ruling = await findRuling(env, message, read?.reading);
  const result = ruling ? overrule(read?.scored ?? unread(message, model), ruling) : read?.scored;

  const keyId = key === UNVERIFIED_KEY ? undefined : key?.id;
  if (result) countVerdict(env, result, read?.scored, keyId);
  if (ruling) countEvent(env, `decided-by-${ruling.by}`, keyId);
  if (read && result) observeMessage(env, { reading: read.reading, result, country: policy.homeCountry, key: keyId });

  // Blocking before the rules have been read could stop a sender whom the operator has allowed.
  const mode = rules.revision === null ? "watch" : (key?.mode ?? policy.mode);
  const decision = decide(enforcement ?? { mode, actions: key?.actions ?? policy.actions }, result, ruling?.rule);
  if (decision.recommendedAction === "block" && !options.isAdvisory) {
    countEvent(env, decision.action === "block" ? "blocked" : "would-block", keyId);
  }
  return {
    result: result ?? null,
    unchecked: result ? undefined : unchecked,
    rule: ruling?.rule?.id,
    list: ruling?.list,
    decision,
  };
}
