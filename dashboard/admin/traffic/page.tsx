import { CHANNELS } from "../../../shared/src/message.ts";
import { counted } from "../../../shared/src/wording.ts";
import { keyChoices } from "../keys/choices.ts";
import { api } from "../state/api.ts";
import { definePage } from "../state/page.ts";
import { addressOf, chosen, go } from "../state/route.ts";
import { Options } from "../ui/form.tsx";
import { formatCount, formatPercent, sentenceCase } from "../ui/format.ts";
import { RefreshButton, Stat, Stats, Tabs } from "../ui/layout.tsx";
import { DriftCard, EventsCard, FamiliesCard, VerdictsCard } from "./charts.tsx";
import { checked, eventTotal } from "./counts.ts";

const PERIOD_DAYS = ["1", "7", "30", "90"];

export const traffic = definePage({
  title: "Live metrics",
  summary: "What the deployment has been seeing. Counts only: no message is kept for this.",
  async load(route) {
    const [days, key] = [chosen(route, "days", ["7", ...PERIOD_DAYS]), route.params.get("key") ?? ""];
    const [metrics, { keys }] = await Promise.all([api.metrics(Number(days), key), api.keys()]);
    return { days, key, keys, metrics, report: await api.report(metrics.model) };
  },
  View({ data: { days, key, keys, metrics, report } }) {
    const { periods } = metrics;
    const all = checked(periods);
    const disagreed = eventTotal(periods, "feedback-missed-scam", "feedback-false-alarm");
    return (
      <>
        <div class="row">
          <Tabs
            name="Period"
            of={PERIOD_DAYS}
            current={days}
            label={(one) => (one === "1" ? "24 hours" : `${one} days`)}
            href={(one) => addressOf("traffic", { days: one, key })}
          />
          {(key || keys.length > 0) && (
            <select aria-label="API key" onChange={(event) => go("traffic", { days, key: event.currentTarget.value })}>
              <Options of={keyChoices(keys, key)} chosen={key} />
            </select>
          )}
          <RefreshButton />
        </div>
        <Stats>
          <Stat label="Checked" value={formatCount(all)}>
            {formatCount(eventTotal(periods, "decided-by-rule", "decided-by-list", "decided-by-label"))} by rule, list
            or label
          </Stat>
          {(["scam", "suspicious"] as const).map((verdict) => (
            <Stat label={sentenceCase(verdict)} value={formatCount(checked(periods, [verdict]))}>
              {all > 0 && `${formatPercent(checked(periods, [verdict]) / all)} of all`}
            </Stat>
          ))}
          {!key && (
            <>
              <Stat label="Feedback against" value={formatCount(disagreed)}>
                of {counted(disagreed + eventTotal(periods, "feedback-agreed"), "report")}
              </Stat>
              <Stat label="Failed forwards" value={formatCount(eventTotal(periods, "forward-failed"))}>
                {formatCount(eventTotal(periods, "forward-dead"))} given up
              </Stat>
            </>
          )}
        </Stats>
        {CHANNELS.filter((channel) => channel === "sms" || checked(periods, undefined, [channel]) > 0).map(
          (channel) => (
            <div class="columns">
              <VerdictsCard metrics={metrics} channel={channel} />
              <DriftCard metrics={metrics} report={report} channel={channel} />
            </div>
          ),
        )}
        <div class="columns">
          <FamiliesCard {...metrics} />
          <EventsCard
            metrics={metrics}
            title="Blocking"
            hint="Messages from gateways, e-mail and API keys."
            events={[
              ["blocked", "Blocked", "bad"],
              ["would-block", "Would block when enforcing", "neutral"],
            ]}
          />
        </div>
        {!key && (
          <div class="columns">
            <EventsCard
              metrics={metrics}
              title="Feedback"
              hint="Whether reporters agreed with the model, before review."
              events={[
                ["feedback-false-alarm", "False alarm", "bad"],
                ["feedback-missed-scam", "Missed scam", "warn"],
                ["feedback-agreed", "Agreed", "good"],
              ]}
            />
            <EventsCard
              metrics={metrics}
              title="Forwarding"
              hint="Attempts to pass messages on to your own address."
              events={[
                ["forward-dead", "Given up", "bad"],
                ["forward-failed", "Failed attempt", "warn"],
                ["forward-sent", "Sent", "good"],
              ]}
            />
          </div>
        )}
      </>
    );
  },
});
