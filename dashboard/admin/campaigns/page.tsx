import type { VNode } from "preact";
import { warnedIn, type LiveCampaign } from "../../../shared/src/api/campaigns.ts";
import { VERDICTS } from "../../../shared/src/result.ts";
import { counted } from "../../../shared/src/wording.ts";
import { api } from "../state/api.ts";
import { definePage } from "../state/page.ts";
import { addressOf, chosen } from "../state/route.ts";
import { BarChart } from "../ui/chart.tsx";
import { formatCount, formatTime } from "../ui/format.ts";
import { Badge, Card, Empty, Facts, Notice, RefreshButton, Tabs, MoreButton } from "../ui/layout.tsx";
import { familyName, TONE_OF } from "../ui/names.ts";
import { Contacts, isBlockable } from "./contacts.tsx";

const HOUR_MS = 3_600_000;
const PAGE_SIZE = 10;

const isUnflagged = (campaign: LiveCampaign): boolean => 2 * warnedIn(campaign.verdicts) < campaign.messages;

const VIEWS: Record<string, { label: string; shows(campaign: LiveCampaign): boolean }> = {
  all: { label: "All", shows: () => true },
  rising: { label: "Rising", shows: ({ rising }) => rising },
  missed: { label: "Unflagged, unknown links", shows: (one) => isUnflagged(one) && one.contacts.some(isBlockable) },
};

/** No text is kept, so a campaign is named for its family and its commonest contact. */
function nameOf(campaign: LiveCampaign): string {
  const {
    family,
    contacts: [contact],
    firstSeen,
  } = campaign;
  const kind = isUnflagged(campaign) ? "Unflagged messages" : family ? `${familyName(family)} scam` : "Likely scam";
  if (!contact) return `${kind} since ${formatTime(firstSeen)}`;
  return `${kind} ${contact.kind === "phone" ? "giving" : "linking to"} ${contact.value}`;
}

function CampaignCard({ campaign, since }: { campaign: LiveCampaign; since: number }): VNode {
  const { id, messages, recent, rising, verdicts, hourly, firstSeen, lastSeen, keys } = campaign;
  const hours = hourly.map((_, at) =>
    new Date(since + at * HOUR_MS).toLocaleString("en-GB", { weekday: "short", hour: "2-digit", minute: "2-digit" }),
  );
  const badges = (
    <>
      {rising && <Badge tone="warn">Rising</Badge>}
      {VERDICTS.map(
        (verdict) =>
          verdicts[verdict] !== undefined && (
            <Badge tone={TONE_OF[verdict]}>
              {formatCount(verdicts[verdict])} {verdict}
            </Badge>
          ),
      )}
    </>
  );
  return (
    <Card
      title={nameOf(campaign)}
      id={id}
      hint={`${counted(messages, "message")}, ${formatCount(recent)} in this hour and the last.`}
      actions={badges}
    >
      <div class="columns">
        <BarChart
          title={`Messages an hour in campaign ${id}`}
          category="Hour"
          labels={hours}
          series={[{ name: "Messages", values: hourly, tone: rising ? "warn" : "accent" }]}
        />
        <Contacts {...campaign} />
      </div>
      <Facts
        of={[
          `First seen ${formatTime(firstSeen)}`,
          `Last seen ${formatTime(lastSeen)}`,
          ...keys.map((key) => (
            <>
              {formatCount(key.messages)} through{" "}
              <a href={addressOf("decisions", { key: key.id })}>{key.name ?? "a revoked key"}</a>
            </>
          )),
          <>
            In alerts: <code>{id}</code>
          </>,
        ]}
      />
    </Card>
  );
}

export const campaigns = definePage({
  title: "Campaigns",
  summary:
    "Messages of like wording in live traffic, whatever their verdict. They are counted by a fingerprint that keeps no text.",
  load: api.campaigns,
  View({ data: { campaigns: all, since, partial }, route }) {
    const view = chosen(route, "view", Object.keys(VIEWS));
    const matching = (name: string): LiveCampaign[] => all.filter(VIEWS[name]!.shows);
    const shown = route.kept("shown", PAGE_SIZE);
    return (
      <>
        <div class="row">
          <Tabs
            name="Campaigns shown"
            of={Object.keys(VIEWS)}
            current={view}
            label={(one) => `${VIEWS[one]!.label} (${matching(one).length})`}
            href={(one) => addressOf("campaigns", { view: one })}
          />
          <RefreshButton />
        </div>
        {partial && <Notice tone="warn">Traffic has outrun the counting, so some of these counts are too low.</Notice>}
        {matching(view).length === 0 && (
          <Empty>None so far. A campaign shows once three messages of like wording have been checked.</Empty>
        )}
        {matching(view)
          .slice(0, shown.value)
          .map((campaign) => (
            <CampaignCard key={campaign.id} campaign={campaign} since={since} />
          ))}
        <MoreButton shown={shown} total={matching(view).length} step={PAGE_SIZE} />
      </>
    );
  },
});
