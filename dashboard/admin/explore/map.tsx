import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { nameOf } from "../../../shared/src/explore/explore.ts";
import type { Exploration } from "../../../shared/src/explore/format.ts";
import { counted } from "../../../shared/src/wording.ts";
import { PointChart, type PointSeries } from "../ui/chart.tsx";
import { Options } from "../ui/form.tsx";
import { formatDecimal } from "../ui/format.ts";
import { Card } from "../ui/layout.tsx";
import type { Tone } from "../ui/names.ts";
import { Table } from "../ui/table.tsx";
import { classTone } from "./parts.tsx";

const TOPIC_TONES: Tone[] = ["accent", "good", "warn", "violet", "bad"];
const COLOURINGS = { campaign: "Show campaigns", class: "Colour by class", topic: "Colour by topic" };
const CAMPAIGNS_MAPPED = 50;

function mapSeries({ map, classes, topics, campaigns }: Exploration, colouring: string): PointSeries[] {
  const dots = (name: string, tone: Tone, shows: (point: Exploration["map"][number]) => boolean): PointSeries => {
    return { name, tone, style: "dots", points: map.filter(shows).map(({ x, y, text }) => ({ x, y, label: text })) };
  };
  // Earlier series are drawn on top, so the smallest go first.
  if (colouring === "class")
    return classes.map(({ name }) => dots(name, classTone(name), ({ label }) => label === name)).reverse();
  if (colouring === "topic") {
    const named = topics.slice(0, TOPIC_TONES.length);
    const others = dots("Other", "neutral", ({ topic }) => !named[topic]);
    return [
      ...named.map(({ words }, at) => dots(nameOf(words), TOPIC_TONES[at]!, ({ topic }) => topic === at)),
      others,
    ];
  }
  const points = campaigns.largest
    .slice(0, CAMPAIGNS_MAPPED)
    .map((one) => ({ x: one.x, y: one.y, label: `${nameOf(one.keyWords)}: ${counted(one.size, "message")}` }));
  return [{ name: "Campaign", tone: "bad", style: "marker", points }, dots("Message", "neutral", () => true)];
}

export function MapCard(exploration: Exploration): VNode {
  const colouring = useSignal("campaign");
  const choice = (
    <select aria-label="What the map shows" onChange={(event) => (colouring.value = event.currentTarget.value)}>
      <Options of={COLOURINGS} />
    </select>
  );
  return (
    <Card
      title="Map"
      hint={`${counted(exploration.map.length, "message")}, placed so that those with like words lie close together.`}
      actions={choice}
    >
      <PointChart
        title="Map of the messages"
        x={{ title: "First component" }}
        y={{ title: "Second component" }}
        height={440}
        series={mapSeries(exploration, colouring.value)}
      >
        <Table
          caption="Campaigns on the map"
          rows={exploration.campaigns.largest.slice(0, CAMPAIGNS_MAPPED)}
          columns={{ Campaign: ({ keyWords }) => nameOf(keyWords) }}
          figures={{ "First component": ({ x }) => formatDecimal(x), "Second component": ({ y }) => formatDecimal(y) }}
        />
      </PointChart>
    </Card>
  );
}
