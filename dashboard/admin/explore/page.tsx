import { signal } from "@preact/signals";
import { definePage } from "../state/page.ts";
import { addressOf, chosen } from "../state/route.ts";
import { FileField } from "../ui/form.tsx";
import { Card, Notice, Tabs } from "../ui/layout.tsx";
import { CampaignsView } from "./campaigns.tsx";
import { LookUpView } from "./look-up.tsx";
import { openExploration, type Opened } from "./opened.ts";
import { OverviewView } from "./overview.tsx";
import { TopicsView } from "./topics.tsx";
import { WordsView } from "./words.tsx";
import { counted } from "../../../shared/src/wording.ts";

const VIEWS = {
  overview: { label: "Overview", View: OverviewView },
  campaigns: { label: "Campaigns", View: CampaignsView },
  topics: { label: "Topics", View: TopicsView },
  words: { label: "Words", View: WordsView },
  "look-up": { label: "Look up", View: LookUpView },
};
const NAMES = Object.keys(VIEWS) as (keyof typeof VIEWS)[];

const opened = signal<Opened>();

async function open(file: File): Promise<string> {
  opened.value = await openExploration(file);
  return `Opened ${file.name}.`;
}

export const explore = definePage({
  title: "Explore",
  summary: "What is in a pile of messages: its words, links, topics and campaigns.",
  isPublic: true,
  load: () => null,
  View({ route }) {
    const fileField = <FileField label="Open an exploration" open={open} />;
    if (!opened.value) {
      const hint = (
        <>
          Make one with <code>scamcheck explore DATA --out explore.json</code>. The file stays on this device.
        </>
      );
      return (
        <div class="narrow">
          <Card title="Open a file" hint={hint}>
            {fileField}
          </Card>
        </div>
      );
    }
    const current = chosen(route, "view", NAMES);
    const { View } = VIEWS[current];
    const { entries, messages } = opened.value.exploration;
    return (
      <>
        <div class="row toolbar">
          <div>
            <Tabs
              name="Views"
              of={NAMES}
              current={current}
              label={(view) => VIEWS[view].label}
              href={(view) => addressOf("explore", { view })}
            />
          </div>
          {fileField}
        </div>
        {entries.length < messages && (
          <Notice tone="warn">
            Look-ups and lists of messages cover a sample of {counted(entries.length, "message")}. The command covers
            them all.
          </Notice>
        )}
        <View opened={opened.value} route={route} />
      </>
    );
  },
});
