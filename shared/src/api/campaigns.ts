import * as z from "zod/mini";
import type { Family, Verdict } from "../result.ts";
import type { Rule } from "./policy.ts";

export const CAMPAIGN_HOURS = 48;
export const MOST_CAMPAIGN_CONTACTS = 20;

/**
 * `open`: seen only in messages that were warned about, so one click may block it. `unsure`: also seen in others, so
 * it may belong to the genuine sender whom the scam copies; blocking it needs `confirm`. `protected`: a shortener, a
 * shared host or an established site, which a campaign never blocks. `blocked` and `allowed`: a rule already covers it.
 */
export type ContactStatus = "open" | "unsure" | "protected" | "blocked" | "allowed";

/** As a rule would name it. A `url` is a whole link on a shortener or a shared host. */
const contactSchema = z.strictObject({
  kind: z.enum(["domain", "url", "phone"]),
  value: z.string().check(z.maxLength(320)),
});
export type BlockableContact = z.infer<typeof contactSchema>;

export interface CampaignContact extends BlockableContact {
  messages: number;
  verdicts: Partial<Record<Verdict, number>>;
  status: ContactStatus;
}

export const warnedIn = ({ scam = 0, suspicious = 0 }: Partial<Record<Verdict, number>>): number => scam + suspicious;

interface CampaignDomain {
  domain: string;
  messages: number;
  status: ContactStatus;
}

export interface LiveCampaign {
  id: string;
  messages: number;
  firstSeen: number;
  lastSeen: number;
  /** Messages in each of the last `CAMPAIGN_HOURS` clock hours, ending with this one. */
  hourly: number[];
  /** Messages in this hour and the one before. */
  recent: number;
  rising: boolean;
  verdicts: Partial<Record<Verdict, number>>;
  family: Family | null;
  /** Most used first. A whole link or a number is listed only once a message with it has been warned about. */
  contacts: CampaignContact[];
  /** Whether the campaign has had more contacts than are listed. */
  moreContacts: boolean;
  /** The `contacts` that are domains. */
  domains: CampaignDomain[];
  /** The API keys that its messages came through, most used first. A revoked key has no name. */
  keys: { id: string; name: string | null; messages: number }[];
}

/** GET /api/v1/admin/campaigns */
export interface CampaignList {
  /** Rising ones first, then by recent messages, then by size. */
  campaigns: LiveCampaign[];
  /** The start of the first hour of `hourly`. */
  since: number;
  /** Whether traffic outran the counting in that time, so that the counts are too low. */
  partial: boolean;
}

/** POST /api/v1/admin/campaigns/:id/block names what to block, so that nothing that arrived unseen is blocked. */
export const blockCampaignSchema = z.strictObject({
  contacts: z._default(z.array(contactSchema).check(z.maxLength(MOST_CAMPAIGN_CONTACTS)), []),
  /** Short for `contacts` of the kind `domain`. */
  domains: z._default(z.array(z.string().check(z.maxLength(253))).check(z.maxLength(MOST_CAMPAIGN_CONTACTS)), []),
  /** Also block those that are `unsure`. */
  confirm: z._default(z.boolean(), false),
});
export type CampaignBlock = z.infer<typeof blockCampaignSchema>;

export interface CampaignRules {
  rules: Rule[];
}
