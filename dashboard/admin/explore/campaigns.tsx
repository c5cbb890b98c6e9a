import type { VNode } from "preact";
import { nameOf } from "../../../shared/src/explore/explore.ts";
import type { Campaign, Sighting } from "../../../shared/src/explore/format.ts";
import { counted } from "../../../shared/src/wording.ts";
import { formatCount, formatTime } from "../ui/format.ts";
import { Card, Facts, MessageText, MoreButton, RecordRow, Records } from "../ui/layout.tsx";
import { MapCard } from "./map.tsx";
import { MessageList } from "./messages.tsx";
import { BackTo, ClassBadges, OpenButton, openedAt, WordButtons, type ViewProps } from "./parts.tsx";

const PAGE_SIZE = 10;
const DOMAINS_SHOWN = 5;

function factsOf({ firstSeen, lastSeen, domains }: Campaign): string[] {
  const when = ({ position, time }: Sighting): string =>
    time === undefined ? `at message ${formatCount(position)}` : formatTime(time);
  const links = domains.slice(0, DOMAINS_SHOWN).map(({ name, count }) => `${name} (${formatCount(count)})`);
  const others = domains.length > DOMAINS_SHOWN ? " and others" : "";
  const linksTo = links.length > 0 ? `Links to ${links.join(", ")}${others}` : "No links";
  return [`First seen ${when(firstSeen)}`, `Last seen ${when(lastSeen)}`, linksTo];
}

interface CampaignListProps extends ViewProps {
  /** Each campaign's position and, in a look-up, how many of its messages were found. */
  listed: readonly { campaign: number; count?: number }[];
  empty?: string;
}

export function CampaignList({ opened, route, listed, empty }: CampaignListProps): VNode {
  const shown = route.kept("campaigns", PAGE_SIZE);
  return (
    <>
      <Records name="Campaigns found" empty={empty}>
        {listed.slice(0, shown.value).map(({ campaign: at, count }) => {
          const campaign = opened.exploration.campaigns.largest[at]!;
          const heading = (
            <>
              <strong>
                {count !== undefined && `${formatCount(count)} of `}
                {counted(campaign.size, "message")}
              </strong>
              <WordButtons words={campaign.keyWords} />
              <ClassBadges classes={campaign.classes} />
            </>
          );
          const open = <OpenButton view="campaigns" at={at} name={nameOf(campaign.keyWords)} />;
          return (
            <RecordRow heading={heading} facts={factsOf(campaign)} buttons={open}>
              <MessageText text={campaign.example} />
            </RecordRow>
          );
        })}
      </Records>
      <MoreButton shown={shown} total={listed.length} step={PAGE_SIZE} />
    </>
  );
}

export function CampaignsView(props: ViewProps): VNode {
  const { exploration } = props.opened;
  const { total, largest } = exploration.campaigns;
  const campaign = largest[openedAt(props.route)];
  if (campaign) {
    return (
      <>
        <BackTo view="campaigns" />
        <Card title={`Campaign: ${nameOf(campaign.keyWords)}`} actions={<ClassBadges classes={campaign.classes} />}>
          <Facts of={factsOf(campaign)} />
          <MessageList {...props} messages={campaign.members} empty="This file holds none of its messages." />
        </Card>
      </>
    );
  }
  return (
    <>
      <MapCard {...exploration} />
      <Card
        title="Campaigns"
        hint={`${counted(total, "group")} of one message with names, amounts or links changed, largest first.`}
      >
        <CampaignList
          {...props}
          listed={largest.map((_, at) => ({ campaign: at }))}
          empty="No three messages are alike."
        />
      </Card>
    </>
  );
}
