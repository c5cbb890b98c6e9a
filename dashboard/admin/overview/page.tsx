import type { ComponentChildren, VNode } from "preact";
import { definePage } from "../state/page.ts";
import { addressOf } from "../state/route.ts";
import { VerdictsCard } from "../traffic/charts.tsx";
import { checked, eventTotal } from "../traffic/counts.ts";
import { formatCount, sentenceCase } from "../ui/format.ts";
import { Badge, Card, Notice, RefreshButton, Stat, Stats } from "../ui/layout.tsx";
import { MODE_NAMES, versionName } from "../ui/names.ts";
import { concernsOf } from "./attention.ts";
import { readInstallation, type Installation } from "./installation.ts";
import { counted } from "../../../shared/src/wording.ts";

function Step({ isDone, children }: { isDone: boolean; children: ComponentChildren }): VNode {
  return (
    <li>
      <p>
        {children} {isDone && <Badge tone="good">Done</Badge>}
      </p>
    </li>
  );
}

/** Shown until a gateway or a key has had a text screened. */
function FirstSteps({ gateways, keys, forwarding, decisions, policy, metrics }: Installation): ComponentChildren {
  const isConnected = gateways.some(({ proof }) => proof) || keys.length > 0;
  // The log may be off, or have expired.
  if (decisions.length > 0 || (isConnected && policy.logDays === 0 && checked(metrics.periods) > 0)) return null;
  return (
    <Card
      title="Screen your first text"
      hint={
        <>
          The <a href="/">checker</a> already works. These steps put Scamcheck behind your SMS gateway.
        </>
      }
    >
      <ol class="steps">
        <Step isDone={isConnected}>
          <a href={addressOf("gateways")}>Connect a gateway</a>, or <a href={addressOf("keys")}>make an API key</a> for
          your own software.
        </Step>
        <Step isDone={forwarding.destination !== null}>
          For a gateway, <a href={addressOf("forwarding")}>turn on forwarding</a>, so that your server gets each text
          with its verdict.
        </Step>
        <Step isDone={false}>
          Send a text, or the sample from Gateway set-up, and find it under{" "}
          <a href={addressOf("decisions")}>Decisions</a>.
        </Step>
        <Step isDone={policy.mode === "enforce"}>
          Watch what would be blocked for a few days, and then <a href={addressOf("gateways")}>start enforcing</a>.
        </Step>
      </ol>
    </Card>
  );
}

export const overview = definePage({
  title: "Overview",
  summary: "How screening stands today, and what needs you.",
  load: readInstallation,
  View({ data }) {
    const { policy, metrics, models, keys } = data;
    const today = metrics.periods.slice(-1);
    const [wouldBlock, concerns] = [eventTotal(today, "would-block"), concernsOf(data)];
    const exceptions = keys.filter(({ mode }) => mode && mode !== policy.mode).length;
    return (
      <>
        <Stats>
          <Stat label="Mode" value={MODE_NAMES[policy.mode]}>
            {exceptions > 0 && <>Except for {counted(exceptions, "API key")}. </>}
            <a href={addressOf("gateways")}>Change</a>
          </Stat>
          <Stat label="Checked today" value={formatCount(checked(today))}>
            {formatCount(checked(today, ["scam", "suspicious"]))} warned about
          </Stat>
          <Stat label="Blocked today" value={formatCount(eventTotal(today, "blocked"))}>
            <a href={addressOf("decisions", { show: "flagged" })}>
              {wouldBlock > 0 ? `${formatCount(wouldBlock)} more if enforcing` : "See the decisions"}
            </a>
          </Stat>
          <Stat label="Live model" value={sentenceCase(versionName(models, models.live).replace("the ", ""))}>
            <a href={addressOf("report")}>Its report</a>
          </Stat>
        </Stats>
        <FirstSteps {...data} />
        <Card title="Needs attention" actions={<RefreshButton />}>
          {concerns.length === 0 && <Notice tone="good">Nothing needs you.</Notice>}
          {concerns.map(({ tone, text, page, link }) => (
            <Notice key={link} tone={tone} action={<a href={addressOf(page)}>{link}</a>}>
              {text}
            </Notice>
          ))}
        </Card>
        <VerdictsCard metrics={metrics} />
      </>
    );
  },
});
