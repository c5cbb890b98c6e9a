import type { Rule, RuleKind } from "../../shared/src/api/policy.ts";
import { carriesAddress, pageOf, pagesOf, withParents } from "../../shared/src/blocking/links.ts";
import type { Message } from "../../shared/src/message.ts";
import type { Contact } from "../../shared/src/read/contacts/find.ts";
import type { Address } from "../../shared/src/read/links/address.ts";
import type { Outline } from "../../shared/src/read/reading.ts";
import type { Env } from "../platform/env.ts";
import { fullNumber, isShortCode, looksLikeNumber, numbersOf } from "./numbers.ts";
import { phrasePattern, searchable } from "./phrases.ts";
import { canonicalSender, fullSender, hashSender } from "./senders.ts";

export interface RuleToMatch extends Pick<Rule, "id" | "effect" | "kind" | "value" | "expires"> {
  pattern: string;
}

/** Rules by kind and pattern. A phrase is looked for only in a text that has its first word. */
export interface RuleIndex extends Record<Exclude<RuleKind, "phrase">, Map<string, RuleToMatch>> {
  phrase: Map<string, { firstWord: string; rule: RuleToMatch }>;
}

export interface Ruleset {
  index: RuleIndex;
  /** The home country. */
  country: string | null;
}

const MOST_SENDERS = 20;

/** Version 0.1.0 stored a phrase's pattern without its symbols, so one that has any is read again. */
export function currentPhrase({ pattern, value }: RuleToMatch): string {
  return /[^\p{L}\p{M}\p{N} ]/u.test(value!) ? phrasePattern(value!) : pattern;
}

export function indexRules(rules: readonly RuleToMatch[]): RuleIndex {
  const index: RuleIndex = {
    sender: new Map(),
    domain: new Map(),
    url: new Map(),
    phone: new Map(),
    phrase: new Map(),
  };
  for (const rule of rules) {
    const { kind, pattern, value } = rule;
    if (kind === "phrase") {
      const phrase = currentPhrase(rule);
      index.phrase.set(` ${phrase} `, { firstWord: phrase.split(" ", 1)[0]!, rule });
    } else index[kind].set(pattern, rule);
    // A sender is also known by its written form, which outlives a change of HASH_KEY.
    if (kind === "sender" && value && !value.endsWith("*")) index.sender.set(`=${canonicalSender(value)}`, rule);
  }
  return index;
}

const isCurrent = (rule?: RuleToMatch): rule is RuleToMatch =>
  rule !== undefined && (rule.expires ?? Infinity) > Date.now();
const isBlock = (rule?: RuleToMatch): boolean => rule?.effect === "block";

/** The rule for the first of `patterns` that has one. */
function firstRule(rules: Map<string, RuleToMatch>, patterns: readonly string[]): RuleToMatch | undefined {
  return patterns.map((pattern) => rules.get(pattern)).find(isCurrent);
}

/** Longest first. A short code has no country, and so no prefix. */
function prefixesOf(digits = ""): string[] {
  return isShortCode(digits) ? [] : Array.from(digits, (_, cut) => `${digits.slice(0, digits.length - cut)}*`);
}

async function ruleForSender(env: Env, { index, country }: Ruleset, sender?: string): Promise<RuleToMatch | undefined> {
  if (!sender) return undefined;
  const spellings = [...new Set([fullSender(sender, country), sender].map(canonicalSender))];
  const hashes = await Promise.all(spellings.map((spelling) => hashSender(env, spelling)));
  const exact = firstRule(
    index.sender,
    spellings.flatMap((spelling, at) => [hashes[at] ?? "", `=${spelling}`]),
  );
  if (exact || !looksLikeNumber(sender)) return exact;
  // A number of an impossible length still has the prefix that it is written with.
  const digits = fullNumber(sender, country) ?? (sender.includes("+") ? canonicalSender(sender) : undefined);
  return firstRule(index.sender, prefixesOf(digits));
}

export function ruleForLink({ index }: Ruleset, link: Address): RuleToMatch | undefined {
  const ofPage = index.url.size > 0 ? firstRule(index.url, pagesOf(link)) : undefined;
  const rule = ofPage ?? firstRule(index.domain, withParents(link.host));
  // An allowed site vouches for its own pages, and not for one that it passes the reader on to.
  return rule && !isBlock(rule) && carriesAddress(link) && rule.pattern !== pageOf(link) ? undefined : rule;
}

export function ruleForNumber({ index }: Ruleset, numbers: readonly string[]): RuleToMatch | undefined {
  return firstRule(index.phone, [...numbers, ...numbers.flatMap((digits) => prefixesOf(digits))]);
}

function ruleForAddress({ index }: Ruleset, address: string): RuleToMatch | undefined {
  return address.includes("@") ? firstRule(index.domain, withParents(address.split("@").at(-1)!)) : undefined;
}

function ruleForContact(rules: Ruleset, contact: Contact): RuleToMatch | undefined {
  const { kind, key, link } = contact;
  if (link) return ruleForLink(rules, link);
  if (kind === "email") return ruleForAddress(rules, key);
  return kind === "phone" && rules.index.phone.size > 0
    ? ruleForNumber(rules, numbersOf(contact, rules.country))
    : undefined;
}

function rulesForPhrases({ index }: Ruleset, { folded }: Outline): RuleToMatch[] {
  if (index.phrase.size === 0) return [];
  const text = searchable(folded.text);
  const found: RuleToMatch[] = [];
  const words = new Set(text.split(" "));
  index.phrase.forEach(({ firstWord, rule }, phrase) => {
    if (words.has(firstWord) && text.includes(phrase)) found.push(rule);
  });
  return found.filter(isCurrent);
}

/** An allowed contact excuses only itself, so it clears a message only if the sender has no other way to be reached. */
function rulesForContacts(rules: Ruleset, { contacts, requests, isPartlyRead }: Outline): RuleToMatch[] {
  const { domain, url, phone } = rules.index;
  if (domain.size + url.size + phone.size === 0) return [];
  const found = contacts.map((contact) => ruleForContact(rules, contact)).filter(isCurrent);
  const isCovered =
    found.length === contacts.length &&
    !isPartlyRead &&
    // Naming a mailbox at an allowed domain vouches for nothing, and a code can be handed over in a plain reply.
    contacts.some(({ kind }) => kind !== "email") &&
    !requests.some(({ pattern }) => pattern.reason === "asks-for-code");
  return isCovered ? found : found.filter(isBlock);
}

/**
 * A rule on the sender decides first, so that allowing a sender always works. Then any block wins over any allow.
 * Anyone can write any From address, so an e-mail's can block it, but allows it only when it was authenticated.
 * Without a `reading`, only the sender is looked at.
 */
export async function matchRules(
  env: Env,
  rules: Ruleset,
  { sender, email }: Message,
  reading?: Outline,
): Promise<RuleToMatch | undefined> {
  const vouched = email ? email.verifiedSender : sender;
  const senders = [...new Set([vouched ?? [], sender ?? [], email?.allSenders ?? []].flat())].slice(0, MOST_SENDERS);
  const ofSenders =
    rules.index.sender.size > 0 ? await Promise.all(senders.map((each) => ruleForSender(env, rules, each))) : [];
  const ofSender = ofSenders.find(isBlock) ?? (vouched ? ofSenders[0] : undefined);
  if (ofSender) return ofSender;
  const ofDomain = senders.map((each) => ruleForAddress(rules, canonicalSender(each))).find(isBlock);
  if (ofDomain || !reading) return ofDomain;
  const matches = [...rulesForContacts(rules, reading), ...rulesForPhrases(rules, reading)];
  return matches.find(isBlock) ?? matches[0];
}
