import type { CoreSetting } from "../shared/src/api/settings.ts";
import type { EmailSettings } from "./email/index.ts";
import type { GatewaySettings } from "./gateways/index.ts";

export interface Env extends Partial<Record<CoreSetting, string>>, GatewaySettings, EmailSettings {
  ASSETS: Fetcher;
  MODELS: KVNamespace;
  DB: D1Database;
  LIMITER: RateLimit;
  /** Absent under `scamcheck serve`, where a queue would live in memory. Letters then wait in D1. */
  FORWARD_QUEUE?: Queue;
}

/** The type argument of every Hono app and middleware here. */
export interface AppEnv {
  Bindings: Env;
}

/** The part of an execution context that keeps work alive after the response. */
export interface Lifetime {
  waitUntil(work: Promise<unknown>): void;
}
