import {
  CAMPAIGN_HOURS,
  warnedIn,
  type BlockableContact,
  type CampaignContact,
  type CampaignList,
  type ContactStatus,
  type LiveCampaign,
} from "../../shared/src/api/campaigns.ts";
import { tenancyOf } from "../../shared/src/blocking/hosts.ts";
import { parseAddress } from "../../shared/src/read/links/address.ts";
import { listKeys } from "../keys/store.ts";
import { shippedKnowledge } from "../models/shipped.ts";
import type { Env } from "../platform/env.ts";
import { HOUR_MS } from "../platform/time.ts";
import { ruleForLink, ruleForNumber, type Ruleset } from "../rules/match.ts";
import { readRuleset } from "../rules/store.ts";
import { readDrainedTallies, readTallies, type CampaignsEnv } from "./store.ts";
import { firstShownHour, isCampaign, totalOf, type Tally } from "./tallies.ts";

const FEWEST_RISING = 5;
const RISING_FACTOR = 2;

type Summary = Omit<LiveCampaign, "contacts" | "moreContacts" | "domains">;

/** The contacts of any message that got no warning, in this campaign or outside it. */
function unwarnedContacts(tallies: readonly Tally[]): Set<string> {
  const all = tallies.flatMap(({ contacts }) => Object.entries(contacts));
  return new Set(all.filter(([, { verdicts }]) => warnedIn(verdicts) < totalOf(verdicts)).map(([key]) => key));
}

function statusOf({ kind, value }: BlockableContact, rules: Ruleset, isUnwarned: boolean): ContactStatus {
  const link = kind === "phone" ? undefined : parseAddress(value);
  const rule = link ? ruleForLink(rules, link) : ruleForNumber(rules, [value.replace("+", "")]);
  if (rule) return rule.effect === "block" ? "blocked" : "allowed";
  if (kind === "domain" && tenancyOf(value, shippedKnowledge) !== "one") return "protected";
  return isUnwarned ? "unsure" : "open";
}

function contactsOf(tally: Tally, rules: Ruleset, unwarned: ReadonlySet<string>): CampaignContact[] {
  const contacts = Object.entries(tally.contacts).flatMap(([key, { verdicts, named }]) => {
    const contact = key.startsWith("#") ? named : ({ kind: "domain", value: key } as const);
    if (!contact) return [];
    return { ...contact, messages: totalOf(verdicts), verdicts, status: statusOf(contact, rules, unwarned.has(key)) };
  });
  return contacts.sort((a, b) => b.messages - a.messages);
}

/** Compared with the busiest two hours before, so that a daily rush of genuine codes does not count as rising. */
function trendOf(hourly: readonly number[]): Pick<LiveCampaign, "recent" | "rising"> {
  const twoHourly = hourly.map((messages, at) => messages + (hourly[at - 1] ?? 0));
  const recent = twoHourly.at(-1)!;
  return { recent, rising: recent >= FEWEST_RISING && recent >= RISING_FACTOR * Math.max(...twoHourly.slice(0, -2)) };
}

function summarise(tally: Tally, now: number, keyNames: ReadonlyMap<string, string>): Summary {
  const byHour = new Map(tally.hours);
  const hourly = Array.from({ length: CAMPAIGN_HOURS }, (_, at) => byHour.get(firstShownHour(now) + at) ?? 0);
  return {
    id: tally.id,
    messages: tally.messages,
    firstSeen: tally.first,
    lastSeen: tally.last,
    hourly,
    ...trendOf(hourly),
    verdicts: tally.verdicts,
    family: tally.family ?? null,
    keys: Object.entries(tally.keys ?? {})
      .map(([id, messages = 0]) => ({ id, name: keyNames.get(id) ?? null, messages }))
      .sort((a, b) => b.messages - a.messages),
  };
}

async function readKeyNames(env: Env): Promise<Map<string, string>> {
  return new Map((await listKeys(env)).map(({ id, name }) => [id, name]));
}

export async function risingCampaigns(env: Env, now: number): Promise<Summary[]> {
  const [tallies, keyNames] = await Promise.all([readDrainedTallies(env), readKeyNames(env)]);
  return tallies
    .filter(isCampaign)
    .map((tally) => summarise(tally, now, keyNames))
    .filter(({ rising }) => rising);
}

export async function listCampaigns(env: CampaignsEnv, now: number): Promise<CampaignList> {
  const [{ tallies, overflowed }, rules, keyNames] = await Promise.all([
    readTallies(env, now),
    readRuleset(env),
    readKeyNames(env),
  ]);
  const unwarned = unwarnedContacts(tallies);
  const campaigns = tallies.filter(isCampaign).map((tally): LiveCampaign => {
    const contacts = contactsOf(tally, rules, unwarned);
    const domains = contacts
      .filter(({ kind }) => kind === "domain")
      .map(({ value, messages, status }) => ({ domain: value, messages, status }));
    return { ...summarise(tally, now, keyNames), contacts, moreContacts: tally.moreContacts ?? false, domains };
  });
  campaigns.sort((a, b) => Number(b.rising) - Number(a.rising) || b.recent - a.recent || b.messages - a.messages);
  const since = firstShownHour(now) * HOUR_MS;
  return { campaigns, since, partial: overflowed !== null && overflowed >= since };
}
