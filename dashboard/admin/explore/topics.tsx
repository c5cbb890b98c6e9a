import type { VNode } from "preact";
import { nameOf } from "../../../shared/src/explore/explore.ts";
import type { Exploration, Timeline, Topic } from "../../../shared/src/explore/format.ts";
import { periodName } from "../../../shared/src/explore/timeline.ts";
import { counted } from "../../../shared/src/wording.ts";
import { BarChart } from "../ui/chart.tsx";
import { formatPercent, sentenceCase } from "../ui/format.ts";
import { Card, Empty, MessageText, RecordRow, Records } from "../ui/layout.tsx";
import { MessageList } from "./messages.tsx";
import {
  BackTo,
  ClassBadges,
  classTone,
  OpenButton,
  openedAt,
  openGroup,
  WordButtons,
  type ViewProps,
} from "./parts.tsx";

/** A phone's chart has room for no more. */
const LABEL_WORDS = 2;

const formatShare = (share: number): string => formatPercent(share).replace(".0%", "%");
const presentIn = ({ classes }: Topic): Topic["classes"] => classes.filter(({ count }) => count > 0);

function SharesCard({ topics, classes, messages }: Exploration): VNode {
  const labels = topics.map(({ words }, at) => `${at + 1}. ${nameOf(words.slice(0, LABEL_WORDS))}`);
  const series = classes.map(({ name }) => ({
    name,
    tone: classTone(name),
    values: topics.map((topic) => (topic.classes.find((one) => one.name === name)?.count ?? 0) / messages),
  }));
  return (
    <Card title="Shares" hint="Each message counts under its strongest topic. Click a bar to open that topic.">
      <BarChart
        title="Share of all messages by topic"
        category="Topic"
        horizontal
        stacked
        labels={labels}
        series={series}
        format={formatShare}
        onSelect={(label) => openGroup("topics", labels.indexOf(label))}
      />
    </Card>
  );
}

function OverTimeCard({ topic, timeline }: { topic: Topic; timeline: Timeline | null }): VNode {
  if (!timeline) {
    return (
      <Card title="Over time">
        <Empty>This file has no times for its topics. Name a column of times with --time-column.</Empty>
      </Card>
    );
  }
  const { unit, periods } = timeline;
  const values = periods.map(({ messages }, at) => messages && (topic.overTime[at] ?? 0) / messages);
  return (
    <Card title="Over time" hint={`Its share of each ${unit}'s messages, in UTC.`}>
      <BarChart
        title="Share over time"
        category={sentenceCase(unit)}
        labels={periods.map(({ start }) => periodName(timeline, start))}
        series={[{ name: "Share", values, tone: "accent" }]}
        format={formatShare}
      />
    </Card>
  );
}

function TopicView({ topic, ...props }: ViewProps & { topic: Topic }): VNode {
  const { words, share, size, classes, examples, members } = topic;
  const tones = classes.map(({ name }) => classTone(name));
  return (
    <>
      <BackTo view="topics" />
      <Card title={`Topic: ${nameOf(words)}`} hint={`${counted(size, "message")}, ${formatPercent(share)} of all.`}>
        <div class="row">
          <WordButtons words={words} />
        </div>
        <Records name="Typical messages">
          {examples.map((text) => (
            <li>
              <MessageText text={text} />
            </li>
          ))}
        </Records>
      </Card>
      <div class="columns">
        <Card title="By class" hint="Its share of each class's messages.">
          <BarChart
            title="Share by class"
            category="Class"
            labels={classes.map(({ name }) => name)}
            series={[{ name: "Share", values: classes.map((one) => one.share), tone: tones }]}
            format={formatShare}
          />
        </Card>
        <OverTimeCard topic={topic} timeline={props.opened.exploration.timeline} />
      </div>
      <Card title="Its messages" actions={<ClassBadges classes={presentIn(topic)} />}>
        <MessageList {...props} messages={members} empty="This file does not list them; run explore again." />
      </Card>
    </>
  );
}

export function TopicsView(props: ViewProps): VNode {
  const { exploration } = props.opened;
  const opened = exploration.topics[openedAt(props.route)];
  if (opened) return <TopicView {...props} topic={opened} />;
  return (
    <>
      {exploration.topics.length > 0 && <SharesCard {...exploration} />}
      <Card title="Topics" hint="Words that are used together, each with a typical message.">
        <Records name="Topics found" empty="There are too few messages.">
          {exploration.topics.map((topic, at) => (
            <RecordRow
              heading={
                <>
                  <strong>{at + 1}.</strong>
                  <WordButtons words={topic.words} />
                </>
              }
              facts={[
                `${formatPercent(topic.share)} of all`,
                ...presentIn(topic).map(
                  ({ name, share }) => exploration.classes.length > 1 && `${formatPercent(share)} of ${name}`,
                ),
              ]}
              buttons={<OpenButton view="topics" at={at} name={nameOf(topic.words)} />}
            >
              <MessageText text={topic.examples[0] ?? ""} />
            </RecordRow>
          ))}
        </Records>
      </Card>
    </>
  );
}
