import { EMAIL_SETTINGS } from "./email-settings.ts";
import { GATEWAY_SETTINGS } from "./gateway-settings.ts";

const CORE_SETTINGS = ["ADMIN_TOKEN", "HASH_KEY", "REPORTING_CHANNELS", "FLUSH_SECONDS"] as const;
export type CoreSetting = (typeof CORE_SETTINGS)[number];

/** Every secret and setting that the Worker reads, and so all that `serve` takes from the environment. */
export const SETTINGS: readonly string[] = [...CORE_SETTINGS, ...GATEWAY_SETTINGS, ...EMAIL_SETTINGS];
