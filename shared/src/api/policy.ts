import * as z from "zod/mini";
import { VERDICTS } from "../result.ts";
import { ACTIONS, MODES, type Action, type Mode } from "./check.ts";

export const MOST_LOG_DAYS = 90;
export const MOST_RULES = 2_000;
export const MOST_RULES_AT_ONCE = 200;
export const MOST_API_KEYS = 100;

const between = (lowest: number, highest: number): z.ZodMiniInt => z.int().check(z.gte(lowest), z.lte(highest));

const countrySchema = z
  .string()
  .check(z.trim(), z.toUpperCase(), z.regex(/^[A-Z]{2}$/, "expected a two-letter code such as GB"));
const modeSchema = z.enum(MODES);
const actionsSchema = z.record(z.enum(VERDICTS), z.enum(ACTIONS));

/** GET /api/v1/admin/policy. A POST changes the fields that it holds. */
export const policySchema = z.strictObject({
  mode: modeSchema,
  actions: actionsSchema,
  /**
   * The same for Email Routing, where `block` sends mail to EMAIL_QUARANTINE_TO. Setting that address is a choice to
   * enforce, so mail starts out enforced.
   */
  emailMode: modeSchema,
  emailActions: actionsSchema,
  /** Where a telephone number without a country code is taken to be. */
  homeCountry: z.nullable(countrySchema),
  /** 0 turns the decision log off, and with it the recognition of retries. */
  logDays: between(0, MOST_LOG_DAYS),
  /** Whether the log holds text, quotes and senders as written. */
  logText: z.boolean(),
  /** Our numbers that answer a forwarded text with its verdict. */
  replyNumbers: z
    .array(z.string().check(z.regex(/^\+?(?:[ ().-]{0,3}\d){3,15}$/, "expected a number such as +12025550100")))
    .check(z.maxLength(50)),
  repliesPerSender: between(1, 100),
  repliesPerDay: between(1, 1_000_000),
});
export type Policy = z.infer<typeof policySchema>;

export type Enforcement = Pick<Policy, "mode" | "actions">;

const DEFAULT_ACTIONS: Policy["actions"] = {
  scam: "block",
  suspicious: "review",
  advert: "deliver",
  clear: "deliver",
  unknown: "deliver",
};

export const DEFAULT_POLICY: Policy = {
  mode: "watch",
  actions: DEFAULT_ACTIONS,
  emailMode: "enforce",
  emailActions: DEFAULT_ACTIONS,
  homeCountry: null,
  logDays: 7,
  logText: false,
  replyNumbers: [],
  repliesPerSender: 5,
  repliesPerDay: 200,
};

export interface Decision {
  /** What to do with the message. Always `deliver` in watch-only mode. */
  action: Action;
  /** What `action` is, or would be, when enforcing. */
  recommendedAction: Action;
  mode: Mode;
}

const RULE_EFFECTS = ["allow", "block"] as const;
/** `url` is one page of a site, and `phone` a number that the message gives to call. */
const RULE_KINDS = ["sender", "domain", "url", "phone", "phrase"] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

/** POST /api/v1/admin/rules. If one of several values is refused, none is saved. */
export const newRuleSchema = z.strictObject({
  effect: z.enum(RULE_EFFECTS),
  kind: z.enum(RULE_KINDS),
  /** One value a line; commas also separate all but phrases. A number may end in `*`, as in +1876*. */
  value: z.string().check(z.trim(), z.minLength(1), z.maxLength(50_000)),
  note: z._default(z.string().check(z.trim(), z.maxLength(200)), ""),
  /** Milliseconds since 1970. The rule is removed then. */
  expires: z.nullish(z.int()),
  /** Stands in for the policy's `homeCountry`. */
  country: z.nullish(countrySchema),
});
export type NewRule = z.infer<typeof newRuleSchema>;

/** GET /api/v1/admin/rules answers `{ rules }`, newest first. */
export interface Rule extends Pick<NewRule, "effect" | "kind" | "note"> {
  id: string;
  /** Null for a sender allowed from a log that knows it only by its hash. */
  value: string | null;
  created: number;
  expires: number | null;
  /** Why a rule that an earlier version saved does not match what it seems to. */
  problem: string | null;
}

/** The answer to POST /api/v1/admin/rules: the first rule, and all of them. */
export interface AddedRules extends Rule {
  rules: Rule[];
}

/** POST /api/v1/admin/rules/search answers `{ ids }`, those of the rules for this sender. */
export const ruleSearchSchema = z.strictObject({ sender: z.string().check(z.maxLength(320)) });

/** POST /api/v1/admin/keys */
export const newKeySchema = z.strictObject({
  name: z.string().check(z.trim(), z.minLength(1, "give the key a name"), z.maxLength(80)),
  /** Null follows the policy. */
  mode: z.nullish(modeSchema),
  actions: z.nullish(actionsSchema),
});

export type NewKey = z.infer<typeof newKeySchema>;

/** POST /api/v1/admin/keys/:id changes the fields that it holds, and answers with the `KeySummary`. */
export const keyChangeSchema = z.partial(newKeySchema);

/** GET /api/v1/admin/keys answers `{ keys }`, newest first. */
export interface KeySummary {
  id: string;
  name: string;
  /** The key's last characters, to tell it by. */
  ending: string;
  created: number;
  mode: Mode | null;
  actions: Policy["actions"] | null;
}

/** The only time that the key itself is given. */
export interface CreatedKey extends KeySummary {
  key: string;
}
