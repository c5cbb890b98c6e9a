import type { Action } from "../../../shared/src/api/check.ts";
import type { GatewayName } from "../../../shared/src/api/gateway-settings.ts";
import type { Tone } from "../ui/layout.ts";

export const GATEWAY_NAMES: Record<GatewayName, string> = {
  twilio: "Twilio",
  vonage: "Vonage",
  telnyx: "Telnyx",
  plivo: "Plivo",
  sinch: "Sinch",
  bird: "Bird",
  infobip: "Infobip",
  africastalking: "Africa's Talking",
  "android-sms-gateway": "SMS Gateway for Android",
  httpsms: "httpSMS",
};

export const ACTION_NAMES: Record<Action, string> = { deliver: "Deliver", review: "Review", block: "Block" };
export const ACTION_TONES: Record<Action, Tone> = { deliver: "good", review: "warn", block: "bad" };

export const TAKES_EFFECT = "It applies within a minute.";
