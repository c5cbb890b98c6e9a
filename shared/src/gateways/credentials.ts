import { GATEWAY_SECRETS, type GatewayName, type GatewaySettings } from "../api/gateway-settings.ts";
import { ScamcheckError } from "../errors.ts";

export const URL_SECRET_PARAMETER = "secret";
const SHORTEST_URL_SECRET = 16;

export interface Credential {
  kind: "signature" | "url";
  secret: string;
}

/** How a gateway is authenticated. A signing secret rules out the URL secret. Throws `not-configured` with neither. */
export function credentialOf(gateway: GatewayName, settings: GatewaySettings): Credential {
  const { signature, url } = GATEWAY_SECRETS[gateway];
  const signingSecret = signature && settings[signature]?.trim();
  if (signingSecret) return { kind: "signature", secret: signingSecret };
  const urlSecret = url && settings[url]?.trim();
  if (!urlSecret) {
    const names = [signature, url].filter(Boolean).join(" or ");
    throw new ScamcheckError("not-configured", `The ${gateway} webhook is closed until ${names} is set.`);
  }
  if (urlSecret.length < SHORTEST_URL_SECRET) {
    throw new ScamcheckError("not-configured", `${url} must have at least ${SHORTEST_URL_SECRET} characters.`);
  }
  return { kind: "url", secret: urlSecret };
}
