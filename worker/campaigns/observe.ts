import { MOST_CAMPAIGN_CONTACTS, type BlockableContact } from "../../shared/src/api/campaigns.ts";
import { siteOf, tenancyOf } from "../../shared/src/blocking/hosts.ts";
import { isSiteName, pagesOf } from "../../shared/src/blocking/links.ts";
import { campaignFingerprint } from "../../shared/src/similarity/campaigns.ts";
import type { Outline } from "../../shared/src/read/reading.ts";
import { isWarning, type Result } from "../../shared/src/result.ts";
import { hashPair, hashText, spread } from "../../shared/src/tables/hash.ts";
import { shippedKnowledge } from "../models/shipped.ts";
import { keepAlive, logFailure } from "../platform/background.ts";
import { keyedHash } from "../platform/keyed-hash.ts";
import { HOUR_MS } from "../platform/time.ts";
import { likeliestNumber, showNumber } from "../rules/numbers.ts";
import { recordTally, type CampaignsEnv } from "./store.ts";
import { keyedFingerprint, type ContactTally } from "./tallies.ts";

export interface Observed {
  reading: Outline;
  result: Result;
  /** The home country. */
  country: string | null;
  /** The id of the API key that it came through. */
  key?: string;
}

/** So that one message cannot push out all of a campaign's contacts. */
const MOST_PER_MESSAGE = MOST_CAMPAIGN_CONTACTS / 4;
const LONGEST_VALUE = 160;
const ID_DIGITS = 8;
const TASK = "Counting campaigns";

async function secretOf(env: CampaignsEnv): Promise<number[]> {
  const key = await env.hashKey();
  if (env.campaigns.secret?.key === key) return env.campaigns.secret.parts;
  const parts = (await keyedHash(env, "campaign-key", ""))
    .match(/.{8}/g)!
    .map((digits) => Number.parseInt(digits, 16) | 0);
  env.campaigns.secret = { key, parts };
  return parts;
}

/** What a rule could block a message by: each link's site, or on a shared host the link itself, and each number. */
function blockableContacts({ contacts }: Outline, country: string | null): BlockableContact[] {
  const found = new Map<string, BlockableContact["kind"]>();
  for (const contact of contacts) {
    if (found.size > MOST_PER_MESSAGE) break;
    const { kind, link } = contact;
    const digits = kind === "phone" ? likeliestNumber(contact, country) : undefined;
    if (digits) found.set(showNumber(digits), "phone");
    if (!link || !isSiteName(link)) continue;
    const site = siteOf(link, shippedKnowledge);
    // A link with a query is named whole, as the query may be all that tells one user's page from another's.
    const page = pagesOf(link)[0];
    if (page && page.length <= LONGEST_VALUE && tenancyOf(site, shippedKnowledge) === "shared") found.set(page, "url");
    else found.set(site, "domain");
  }
  return [...found].map(([value, kind]) => ({ kind, value }));
}

function tallyMessage(env: CampaignsEnv, { reading, result, country, key }: Observed, secret: number[]): void {
  const fingerprint = campaignFingerprint(reading.folded.text);
  if (!fingerprint) return;
  const now = Date.now();
  const found = blockableContacts(reading, country);
  const contacts = found.slice(0, MOST_PER_MESSAGE).map((contact): [string, ContactTally] => {
    const verdicts = { [result.verdict]: 1 };
    if (contact.kind === "domain") return [contact.value, { verdicts }];
    const hash = spread(secret.reduce((mixed, part) => hashPair(mixed, part), hashText(contact.value)));
    return [`#${hash.toString(36)}`, { verdicts, named: isWarning(result.verdict) ? contact : undefined }];
  });
  recordTally(env, {
    id: Math.floor(Math.random() * 16 ** ID_DIGITS)
      .toString(16)
      .padStart(ID_DIGITS, "0"),
    fingerprint: keyedFingerprint(fingerprint, secret),
    messages: 1,
    first: now,
    last: now,
    hours: [[Math.floor(now / HOUR_MS), 1]],
    verdicts: { [result.verdict]: 1 },
    family: result.family ?? undefined,
    contacts: Object.fromEntries(contacts),
    moreContacts: found.length > MOST_PER_MESSAGE || undefined,
    keys: key ? { [key]: 1 } : undefined,
  });
}

/** Called for every judged message. It never throws or waits, and leaves work behind only while the secret is unknown. */
export function observeMessage(env: CampaignsEnv, observed: Observed): void {
  const { secret } = env.campaigns;
  if (!secret || secret.key !== env.knownHashKey) {
    return void keepAlive(
      env,
      TASK,
      secretOf(env).then((parts) => tallyMessage(env, observed, parts)),
    );
  }
  try {
    tallyMessage(env, observed, secret.parts);
  } catch (error) {
    logFailure(TASK, error);
  }
}
