import { GATEWAY_SECRETS } from "../../../shared/src/api/gateway-settings.ts";
import type { GatewayStatus } from "../../../shared/src/api/gateways.ts";
import type { Policy } from "../../../shared/src/api/policy.ts";
import { api } from "../api.ts";
import { GATEWAY_NAMES } from "../gateways/names.ts";
import { actionsCard, logCard, modeCard, repliesCard } from "../gateways/policy-cards.ts";
import { records, type RecordView } from "../gateways/records.ts";
import type { Section, SectionContext } from "../section.ts";
import { h, type Child } from "../ui/dom.ts";
import { badge, card, columns } from "../ui/layout.ts";

function gatewayView({ name, proof, problem }: GatewayStatus): RecordView {
  const query = proof === "url" ? `?secret=<${GATEWAY_SECRETS[name].url}>` : "";
  return {
    heading: [h("strong", {}, GATEWAY_NAMES[name]), proof ? badge("Open", "good") : badge("Closed")],
    facts: [problem ?? h("code", {}, `${location.origin}/webhooks/${name}${query}`)],
  };
}

async function render(context: SectionContext): Promise<Child> {
  const [policy, { gateways }] = await Promise.all([
    api.get<Policy>("/policy"),
    api.get<{ gateways: GatewayStatus[] }>("/gateways"),
  ]);
  const openFirst = gateways.toSorted((first, second) => Number(!first.proof) - Number(!second.proof));
  return [
    modeCard(policy, context),
    actionsCard(policy, context),
    columns(logCard(policy, context), repliesCard(policy, context)),
    card(
      {
        title: "Webhooks",
        hint: [
          "Open one with ",
          h("code", {}, "npx wrangler secret put NAME --name scamcheck"),
          ", then give the gateway its address.",
        ],
      },
      records("Gateways", openFirst.map(gatewayView), ""),
    ),
  ];
}

export default {
  id: "gateways",
  title: "Gateway set-up",
  summary: "Choose what happens to messages from your SMS gateways.",
  group: "Gateways",
  order: 10,
  needsToken: true,
  render,
} satisfies Section;
