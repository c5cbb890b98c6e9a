import * as z from "zod/mini";
import type { Family, Verdict } from "../result.ts";
import type { Rule } from "./policy.ts";

export const CAMPAIGN_HOURS = 48;
export const MOST_CAMPAIGN_DOMAINS = 20;

/**
 * `open`: a rule can block it. `protected`: a shortener, a shared host or an established site, which a campaign's rule
 * never blocks. `blocked` and `allowed`: a rule already covers it.
 */
export type DomainStatus = "open" | "protected" | "blocked" | "allowed";

export interface CampaignDomain {
  domain: string;
  messages: number;
  status: DomainStatus;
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
  domains: CampaignDomain[];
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

/** POST /api/v1/admin/campaigns/:id/block names the domains, so that none that arrived unseen is blocked. */
export const blockCampaignSchema = z.object({
  domains: z.array(z.string().check(z.maxLength(253))).check(z.minLength(1), z.maxLength(MOST_CAMPAIGN_DOMAINS)),
});

export interface CampaignRules {
  rules: Rule[];
}
