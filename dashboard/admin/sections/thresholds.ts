import type { ModelList } from "../../../shared/src/api/models.ts";
import { api } from "../api.ts";
import { channelTabs, shownChannel } from "../report/channel-tabs.ts";
import { fetchReport } from "../report/source.ts";
import { addressOf, type Section, type SectionContext } from "../section.ts";
import { plannerView } from "../thresholds/planner.ts";
import type { Child } from "../ui/dom.ts";

async function render({ params }: SectionContext): Promise<Child> {
  const report = await fetchReport((await api.get<ModelList>("/models")).live);
  const channel = shownChannel(report, params);
  return [
    channelTabs(report, channel, (other) => addressOf("thresholds", { channel: other })),
    plannerView(report, channel),
  ];
}

export default {
  id: "thresholds",
  title: "Thresholds",
  summary: "Weigh scams missed against genuine messages held, at your own volume.",
  group: "Model",
  order: 30,
  needsToken: true,
  render,
} satisfies Section;
