import { SAME_CAMPAIGN, SMALLEST_CAMPAIGN } from "../../shared/src/similarity/campaigns.ts";
import { CAMPAIGN_HOURS, MOST_CAMPAIGN_CONTACTS, type BlockableContact } from "../../shared/src/api/campaigns.ts";
import type { Family, Verdict } from "../../shared/src/result.ts";
import { hashPair, spread } from "../../shared/src/tables/hash.ts";
import { grouper, LOOSE_BANDING, type Banding, type Fingerprint } from "../../shared/src/similarity/near-duplicates.ts";
import { DAY_MS, HOUR_MS } from "../platform/time.ts";

type Counts<Key extends string = string> = Partial<Record<Key, number>>;

export interface ContactTally {
  verdicts: Counts<Verdict>;
  /** A whole link or a number is kept as written only once a message with it has been warned about. */
  named?: BlockableContact;
}

/** Messages of like wording: a campaign, once there are enough of them. */
export interface Tally {
  id: string;
  /** The keyed fingerprint that most of them agree on. */
  fingerprint: string;
  /** For each digit of `fingerprint`, by how many votes it leads; absent for a single message. */
  leads?: string;
  messages: number;
  first: number;
  last: number;
  /** By hours since 1970, as pairs: as keys, such numbers make slow, sparse objects. */
  hours: [hour: number, messages: number][];
  verdicts: Counts<Verdict>;
  family?: Family;
  /** Most recently seen last. A domain is under its own name, and any other contact under a keyed hash. */
  contacts: Record<string, ContactTally>;
  /** Set once a contact has been dropped for want of room. */
  moreContacts?: true;
  /** By the API key's id. */
  keys?: Counts;
}

const CAMPAIGNS_KEPT_MS = 7 * DAY_MS;
/** How long a message waits for others like it. */
const STRAYS_KEPT_MS = DAY_MS;
// These bound the cron's CPU time.
export const MOST_CAMPAIGNS = 100;
export const MOST_STRAYS = 500;
/** Room kept for the latest campaigns, which would otherwise be pushed out before they could grow. */
const NEWEST_CAMPAIGNS = 40;

const LONGEST_LEAD = 9;
const ZERO = "0".charCodeAt(0);
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** Six bits of each of the fingerprint's numbers, scrambled by a key: enough to compare messages, and little else. */
export function keyedFingerprint(fingerprint: Fingerprint, key: readonly number[]): string {
  const units: number[] = [];
  for (let at = 0; at < fingerprint.length; at++) {
    let hash = fingerprint[at]! * fingerprint.length + at;
    for (const part of key) hash = hashPair(hash, part);
    units.push(DIGITS.charCodeAt(spread(hash) % DIGITS.length));
  }
  return String.fromCharCode(...units);
}

export const totalOf = (counts: Counts): number =>
  Object.values(counts).reduce((sum: number, count) => sum + count!, 0);

function addCounts<Key extends string>(total: Counts<Key>, added: Counts<Key>): void {
  for (const key of Object.keys(added) as Key[]) total[key] = (total[key] ?? 0) + added[key]!;
}

/** Keeps the most used half and then the latest, since a campaign moves on to new domains and numbers. */
function addContacts(total: Tally, added: Tally): void {
  for (const [key, { verdicts, named }] of Object.entries(added.contacts)) {
    const known = total.contacts[key] ?? { verdicts: {} };
    addCounts(known.verdicts, verdicts);
    known.named ??= named;
    delete total.contacts[key];
    total.contacts[key] = known;
  }
  const latestFirst = Object.entries(total.contacts).reverse();
  if (latestFirst.length <= MOST_CAMPAIGN_CONTACTS) return;
  const mostUsed = latestFirst.toSorted((a, b) => totalOf(b[1].verdicts) - totalOf(a[1].verdicts));
  const ranked = new Set([...mostUsed.slice(0, MOST_CAMPAIGN_CONTACTS / 2), ...latestFirst]);
  for (const [key] of [...ranked].slice(MOST_CAMPAIGN_CONTACTS)) delete total.contacts[key];
  total.moreContacts = true;
}

const leadAt = ({ leads }: Tally, at: number): number => (leads ? leads.charCodeAt(at) - ZERO : 1);

/** Boyer and Moore's majority vote at each position, so that the fingerprint settles on the campaign's template. */
function addVotes(total: Tally, added: Tally): void {
  const [digits, leads]: [number[], number[]] = [[], []];
  for (let at = 0; at < total.fingerprint.length; at++) {
    const own = total.fingerprint.charCodeAt(at);
    const other = added.fingerprint.charCodeAt(at);
    const lead = leadAt(total, at) + (own === other ? 1 : -1) * leadAt(added, at);
    digits.push(lead < 0 ? other : own);
    leads.push(ZERO + Math.min(Math.abs(lead), LONGEST_LEAD));
  }
  total.fingerprint = String.fromCharCode(...digits);
  total.leads = String.fromCharCode(...leads);
}

export function addTally(total: Tally, added: Tally): void {
  addVotes(total, added);
  // A campaign keeps its id, which an open page or an alert may hold.
  if (!isCampaign(total) && added.messages > total.messages) total.id = added.id;
  total.messages += added.messages;
  total.first = Math.min(total.first, added.first);
  total.last = Math.max(total.last, added.last);
  total.family ??= added.family;
  for (const [hour, messages] of added.hours) {
    const known = total.hours.findLast(([other]) => other === hour);
    if (known) known[1] += messages;
    else total.hours.push([hour, messages]);
  }
  addCounts(total.verdicts, added.verdicts);
  if (added.keys) addCounts((total.keys ??= {}), added.keys);
  if (added.moreContacts) total.moreContacts = true;
  addContacts(total, added);
}

function unpack(fingerprint: string): Fingerprint {
  const numbers = new Uint16Array(fingerprint.length);
  for (let at = 0; at < fingerprint.length; at++) numbers[at] = fingerprint.charCodeAt(at);
  return numbers;
}

/** Given a tally and the number of the next free place, returns the place of its wording: that one, if it is new. */
export function wordingFinder(
  capacity: number,
  banding: Banding = LOOSE_BANDING,
): (tally: Tally, next: number) => number {
  const leaderOf = grouper(capacity, SAME_CAMPAIGN, banding);
  return (tally, next) => leaderOf(unpack(tally.fingerprint), next);
}

export function isCampaign({ messages }: Tally): boolean {
  return messages >= SMALLEST_CAMPAIGN;
}

export function firstShownHour(now: number): number {
  return Math.floor(now / HOUR_MS) + 1 - CAMPAIGN_HOURS;
}

function isCurrent(tally: Tally, now: number): boolean {
  return now - tally.last < (isCampaign(tally) ? CAMPAIGNS_KEPT_MS : STRAYS_KEPT_MS);
}

function worthKeeping(tallies: readonly Tally[]): Tally[] {
  const latestFirst = tallies.toSorted((a, b) => b.last - a.last);
  const campaigns = latestFirst.filter(isCampaign);
  const largest = campaigns.slice(NEWEST_CAMPAIGNS).sort((a, b) => b.messages - a.messages);
  const kept = new Set([
    ...[...campaigns.slice(0, NEWEST_CAMPAIGNS), ...largest].slice(0, MOST_CAMPAIGNS),
    ...latestFirst.filter((tally) => !isCampaign(tally)).slice(0, MOST_STRAYS),
  ]);
  return tallies.filter((tally) => kept.has(tally));
}

/** Joins tallies of like wording into the earliest in the list, which it changes, and drops what has expired. */
export function combine(tallies: readonly Tally[], now: number): Tally[] {
  const placeOf = wordingFinder(tallies.length);
  const joined: Tally[] = [];
  for (const tally of tallies) {
    const known = joined[placeOf(tally, joined.length)];
    if (known) addTally(known, tally);
    else joined.push(tally);
  }
  const kept = worthKeeping(joined.filter((tally) => isCurrent(tally, now)));
  for (const tally of kept) tally.hours = tally.hours.filter(([hour]) => hour >= firstShownHour(now));
  return kept;
}
