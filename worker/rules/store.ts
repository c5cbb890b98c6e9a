import { MOST_RULES, MOST_RULES_AT_ONCE, type NewRule, type Rule, type RuleKind } from "../../shared/src/api/policy.ts";
import { ScamcheckError } from "../../shared/src/errors.ts";
import { utcMinute } from "../../shared/src/wording.ts";
import { audited, auditedRule, ERASED, eraseQuotedRules } from "../audit/log.ts";
import { configuration, reconfigure, type Configuration } from "../platform/configuration.ts";
import type { Env } from "../platform/env.ts";
import { currentPhrase, indexRules, type RuleIndex, type Ruleset, type RuleToMatch } from "./match.ts";
import { hashSender, senderHashes } from "./senders.ts";
import { problemOfSender, readValue, splitValues } from "./values.ts";

export interface RulesEnv extends Env {
  rules: Configuration<RuleIndex>;
}

type StoredRule = RuleToMatch & Pick<Rule, "note" | "created">;
type RuleRow = [id: string, Rule["effect"], RuleKind, pattern: string, Rule["value"], Rule["expires"]];
type RuleToSave = Omit<StoredRule, "id" | "created">;

const KIND_NAMES: Partial<Record<RuleKind, string>> = { url: "whole link", phone: "call-back number" };
const SELECT_COUNTRY = "SELECT settings ->> 'homeCountry' AS country FROM policy";
const SAVE = `
  INSERT INTO rules (id, effect, kind, pattern, value, note, created, expires) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT (kind, pattern) DO UPDATE SET
    effect = excluded.effect,
    value = coalesce(excluded.value, value),
    note = iif(excluded.note = '' AND excluded.effect = effect, note, excluded.note),
    expires = excluded.expires
  RETURNING *`;

export function ruleCache(): RulesEnv["rules"] {
  return configuration("rules", "id, effect, kind, pattern, value, expires", indexRules([]), (rows: RuleRow[]) =>
    indexRules(
      rows.map(([id, effect, kind, pattern, value, expires]) => ({ id, effect, kind, pattern, value, expires })),
    ),
  );
}

/** The rules in force, newest first, and the home country, as D1 has them now. */
async function readStored(env: Env): Promise<{ rules: StoredRule[]; country: string | null }> {
  const [rules, policy] = await env.DB.batch([
    env.DB.prepare("SELECT * FROM rules WHERE expires IS NULL OR expires > ? ORDER BY rowid DESC").bind(Date.now()),
    env.DB.prepare(SELECT_COUNTRY),
  ]);
  return { rules: rules!.results as StoredRule[], ...(policy!.results[0] as { country: string | null }) };
}

export async function readRuleset(env: Env): Promise<Ruleset> {
  const { rules, country } = await readStored(env);
  return { index: indexRules(rules), country };
}

export async function listRules(env: Env): Promise<Rule[]> {
  const { rules, country } = await readStored(env);
  return rules.map(({ pattern, ...rule }) => ({
    ...rule,
    problem: rule.kind === "sender" && rule.value ? problemOfSender(rule.value, pattern, country) : null,
  }));
}

/** Ids of the rules for a sender, which finds those known only by their hash too. */
export async function rulesForSender(env: Env, sender: string): Promise<string[]> {
  const { rules, country } = await readStored(env);
  const hashes = await senderHashes(env, sender, country);
  return rules.filter(({ kind, pattern }) => kind === "sender" && hashes.includes(pattern)).map(({ id }) => id);
}

/** A removed site or link stays in the audit log, so that a mistake can be undone. Any other value may be a person's. */
const isPersonal = ({ kind }: RuleToSave): boolean => kind !== "domain" && kind !== "url";

function describe({ effect, kind, value, expires }: RuleToSave, shown = `"${value}"`): string {
  const until = expires ? ` until ${utcMinute(expires)} UTC` : "";
  return `the rule to ${effect} the ${KIND_NAMES[kind] ?? kind} ${value ? shown : "of a logged message"}${until}`;
}

/** Saves all or none. A second rule for the same thing replaces the first. */
export async function saveRules(env: RulesEnv, rules: readonly RuleToSave[]): Promise<Rule[]> {
  const { rules: stored } = await readStored(env);
  const outdated: D1PreparedStatement[] = [];
  for (const rule of stored.filter(({ kind }) => kind === "phrase" && rules.some((each) => each.kind === kind))) {
    const pattern = currentPhrase(rule);
    if (pattern === rule.pattern) continue;
    outdated.push(env.DB.prepare("UPDATE OR IGNORE rules SET pattern = ? WHERE id = ?").bind(pattern, rule.id));
  }
  if (new Set([...stored, ...rules].map(({ kind, pattern }) => `${kind} ${pattern}`)).size > MOST_RULES) {
    const limit = MOST_RULES.toLocaleString("en");
    throw new ScamcheckError(
      "conflict",
      `That would pass the limit of ${limit} rules; a block list can hold more sites.`,
    );
  }
  const saves = rules.flatMap((rule) => {
    const { effect, kind, pattern, value, note, expires } = rule;
    const save = env.DB.prepare(SAVE).bind(
      crypto.randomUUID(),
      effect,
      kind,
      pattern,
      value,
      note,
      Date.now(),
      expires,
    );
    const summary = `Saved ${describe(rule)}.`;
    return [save, isPersonal(rule) ? auditedRule(env, rule, summary) : audited(env, "rules", summary)];
  });
  const saved = await reconfigure<StoredRule>(env, env.rules, ...outdated, ...saves);
  return saved.map(({ pattern: _pattern, ...rule }) => ({ ...rule, problem: null }));
}

export async function addRules(env: RulesEnv, asked: NewRule): Promise<Rule[]> {
  const { effect, kind, note, expires = null } = asked;
  if (expires !== null && !(expires > Date.now() && new Date(expires).getFullYear() < 10_000)) {
    throw new ScamcheckError("bad-request", "The expiry must be in the future, in milliseconds since 1970.");
  }
  const values = splitValues(kind, asked.value);
  if (values.length === 0 || values.length > MOST_RULES_AT_ONCE) {
    throw new ScamcheckError("bad-request", `Give between 1 and ${MOST_RULES_AT_ONCE} values at once.`);
  }
  const country = asked.country ?? (await env.DB.prepare(SELECT_COUNTRY).first<string>("country"));
  const rules = new Map<string, RuleToSave>();
  for (const written of values) {
    const { value, pattern } = readValue(kind, written, country);
    // The decision log knows senders by the same hash.
    const stored = kind === "sender" && !pattern.endsWith("*") ? (await hashSender(env, pattern))! : pattern;
    rules.set(pattern, { effect, kind, value, pattern: stored, note, expires });
  }
  return saveRules(env, [...rules.values()]);
}

async function remove(env: RulesEnv, rules: readonly StoredRule[], how: string): Promise<void> {
  const removals = rules.flatMap((rule) => [
    env.DB.prepare("DELETE FROM rules WHERE id = ? AND expires IS ?").bind(rule.id, rule.expires),
    audited(env, "rules", `Removed ${describe(rule, isPersonal(rule) ? ERASED : undefined)}${how}.`),
  ]);
  const ids = rules.map(({ id }) => id);
  await reconfigure(env, env.rules, ...removals, eraseQuotedRules(env, ids));
}

export async function removeRule(env: RulesEnv, id: string): Promise<void> {
  const rule = await env.DB.prepare("SELECT * FROM rules WHERE id = ?").bind(id).first<StoredRule>();
  if (!rule) throw new ScamcheckError("not-found", "There is no such rule.");
  await remove(env, [rule], "");
}

export async function expireRules(env: RulesEnv, now: number): Promise<void> {
  const due = env.DB.prepare("SELECT * FROM rules WHERE expires <= ? LIMIT ?").bind(now, MOST_RULES_AT_ONCE);
  const { results } = await due.all<StoredRule>();
  if (results.length > 0) await remove(env, results, ", which has expired");
}
