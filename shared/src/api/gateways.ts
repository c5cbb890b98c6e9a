import * as z from "zod/mini";
import type { Reason } from "../reasons.ts";
import type { Family, Result, Verdict } from "../result.ts";
import type { GatewayName, WebhookName } from "./gateway-settings.ts";
import type { Decision, Rule } from "./policy.ts";

/** Headers of a webhook's answer, when the request held one new text. */
export const VERDICT_HEADER = "Scamcheck-Verdict";
export const ACTION_HEADER = "Scamcheck-Action";

/** GET /api/v1/admin/gateways answers `{ gateways }`. */
export interface GatewayStatus {
  name: WebhookName;
  /** What to give the gateway after the origin, lacking only any URL secret at its end. */
  path: string;
  /** How it is authenticated, or null while its route is closed. */
  proof: "signature" | "url" | "public" | null;
  /** Why it is closed. */
  problem: string | null;
}

/** The answer of POST /webhooks/apple, which the operator's own iOS extension reads. */
export interface FilterAnswer extends Decision {
  verdict: Verdict;
}

export type Unchecked = "model-unavailable" | "text-too-long" | "encrypted" | "unreadable" | "internal";

/** POST /api/v1/admin/decisions/search. A sender goes in the body, since addresses end up in logs. */
export const decisionSearchSchema = z.object({
  /** A message id or a sender; empty for the latest decisions. */
  query: z._default(z.string().check(z.trim(), z.maxLength(320)), ""),
  /** Only those recommended for review or blocking. */
  flagged: z._default(z.boolean(), false),
  /** Only those made with the API key of this id. */
  key: z.optional(z.string().check(z.maxLength(80))),
  /** The `next` of the page before. */
  before: z.optional(z.int()),
});
export type DecisionSearch = z.infer<typeof decisionSearchSchema>;

export interface LoggedDecision extends Decision {
  /** For a webhook, also the `webhook-id` that it is forwarded under. */
  id: string;
  messageId: string;
  /** A gateway, "api" or "email". */
  source: string;
  /** The API key, and its name at the time. */
  keyId?: string;
  keyName?: string;
  at: number;
  verdict: Verdict;
  probability: number | null;
  family: Family | null;
  model: string | null;
  reasons: Reason[];
  unchecked?: Unchecked;
  /** Id of the rule that decided. */
  rule?: string;
  /** Name of the block list that decided. */
  list?: string;
  /** Present only while the operator keeps text. */
  text?: string;
  sender?: string;
  hasSender: boolean;
  /** Set while the message has not reached FORWARD_URL. */
  forwarding?: "waiting" | "dead" | "discarded";
  /** What a rule says of this sender now. */
  senderRule: Pick<Rule, "id" | "effect"> | null;
}

export interface DecisionPage {
  /** Newest first. */
  decisions: LoggedDecision[];
  next: number | null;
}

/** POST /api/v1/admin/decisions/allow */
export const allowSenderSchema = z.object({
  id: z.string(),
  messageId: z.string(),
  /** Names the rule, if it is the sender that the log knows by its hash. */
  sender: z.optional(z.string().check(z.maxLength(320))),
  /** The id of the sender's rule as the admin saw it, or null for none. If that has changed, the answer is 409. */
  replaces: z.nullish(z.string()),
});
export type AllowSender = z.infer<typeof allowSenderSchema>;

/** The body that is posted to FORWARD_URL. */
export interface ForwardedEvent {
  type: "message.received";
  timestamp: string;
  data: Decision & {
    gateway: GatewayName;
    message: {
      id: string;
      from: string;
      to: string;
      subject?: string;
      text: string;
      media: string[];
      incomplete: boolean;
    };
    /** "unknown" when the message went unchecked. */
    verdict: Verdict;
    unchecked: Unchecked | null;
    result: Result | null;
  };
}

export interface DeadLetter {
  id: string;
  gateway: GatewayName;
  messageId: string;
  verdict: Verdict;
  at: number;
  error: string;
}

export interface WaitingMessage extends DeadLetter {
  /** When it is tried next. */
  due: number;
}

/** GET /api/v1/admin/forwarding */
export interface ForwardingStatus {
  /** The origin of FORWARD_URL, whose path may hold a secret; null when forwarding is off or has a problem. */
  destination: string | null;
  problem: string | null;
  /** Those that the queue refused, and those that have failed at least once. */
  waiting: number;
  /** The soonest of them. */
  waitingMessages: WaitingMessage[];
  nextTry: number | null;
  /** Why the newest of them failed. */
  cause: string | null;
  dead: number;
  /** The newest of them. */
  deadLetters: DeadLetter[];
}

/** POST /api/v1/admin/forwarding/replay. Without an id, all dead letters. */
export const replaySchema = z.object({ id: z.optional(z.string()) });

/** Also the answer to POST /api/v1/admin/forwarding/send-now, which tries what waits. */
export interface Replayed {
  sent: number;
  /** Left for the cron. */
  waiting: number;
  /** Why the receiver refused, if it did. Dead letters then stay dead. */
  error: string | null;
}
