import email from "../../data/check-set/email.json" with { type: "json" };
import sms from "../../data/check-set/sms.json" with { type: "json" };
import type { Example } from "../message.ts";

/** The model-written messages that the release check judges. No model may be trained on them. */
export const CHECK_SET = [...sms, ...email] as readonly Example[];
