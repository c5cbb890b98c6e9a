import { signal, type Signal } from "@preact/signals";
import type { TargetedEvent } from "preact";
import { sameThresholds, thresholdsNote } from "../../../shared/src/releases/kept-thresholds.ts";
import { unmeasuredText, withThresholds } from "../../../shared/src/evaluation/new-thresholds.ts";
import { chosenResult } from "../../../shared/src/evaluation/report.ts";
import { CHANNELS } from "../../../shared/src/message.ts";
import { decodeContents } from "../../../shared/src/model/file/format.ts";
import { ChannelTabs, shownChannel } from "../report/channel-tabs.tsx";
import { SweepSlider } from "../report/sweep-slider.tsx";
import { isLargeEnough, TestNotice } from "../report/test-notice.tsx";
import { api } from "../state/api.ts";
import { definePage } from "../state/page.ts";
import { go } from "../state/route.ts";
import { Button } from "../ui/action.tsx";
import { Field } from "../ui/form.tsx";
import { Card, Notice } from "../ui/layout.tsx";
import { uploadTrained } from "../versions/upload.ts";
import { DailyChart, DailyStats } from "./outcomes.tsx";

const daily = signal("10000");
const scamPercent = signal("2");

const typedInto =
  (target: Signal<string>) =>
  (event: TargetedEvent<HTMLInputElement>): unknown =>
    (target.value = event.currentTarget.value);

export const thresholds = definePage({
  title: "Thresholds",
  summary: "Weigh scams missed against genuine messages held, at your own volume.",
  async load() {
    const list = await api.models();
    return { list, report: await api.report(list.live) };
  },
  View({ data: { list, report }, route }) {
    const channel = shownChannel(report, route);
    const part = report.channels[channel]!;
    const { sweep, thresholds: live } = chosenResult(report, channel)!;
    const choice = route.kept("thresholds", live);
    const { suspicious, scam } = choice.value;
    const traffic = { daily: Number.parseFloat(daily.value), scamShare: Number.parseFloat(scamPercent.value) / 100 };
    const isTraffic = traffic.daily >= 1 && traffic.scamShare >= 0 && traffic.scamShare <= 1;
    const plan = { measured: { sweep, retraining: part.retraining }, chosen: choice.value, traffic };
    const rangeOnly = !isLargeEnough(part.evaluation);

    async function save(): Promise<void> {
      const version = withThresholds(decodeContents(await api.modelFile(report.model)), report, channel, choice.value);
      go("versions", { compare: await uploadTrained(version, thresholdsNote(channel, report.model)) });
    }

    const parts = list.models.find(({ id }) => id === report.model)?.parts;
    const unmeasured = CHANNELS.find((one) => parts?.[one] && !report.channels[one]);
    const added = part.retraining ? " Mistakes that retraining added on the check set are included." : "";
    return (
      <>
        <ChannelTabs report={report} channel={channel} page="thresholds" />
        {unmeasured && <Notice tone="warn">{unmeasuredText(unmeasured)}</Notice>}
        <TestNotice part={part} list={list} />
        <Card
          title="Your traffic and thresholds"
          hint="By default a gateway blocks a scam, and delivers and flags a suspicious message."
        >
          <div class="columns">
            <Field label="Messages a day">
              <input type="number" min={1} value={daily.value} onInput={typedInto(daily)} />
            </Field>
            <Field label="Percentage that are scams">
              <input
                type="number"
                min={0}
                max={100}
                step="any"
                value={scamPercent.value}
                onInput={typedInto(scamPercent)}
              />
            </Field>
          </div>
          {/* Each slider pushes the other, since the suspicious threshold is never above the scam threshold. */}
          <div class="columns">
            <SweepSlider
              label="Suspicious from"
              sweep={sweep}
              threshold={suspicious}
              onMove={(to) => (choice.value = { suspicious: to, scam: Math.max(scam, to) })}
            />
            <SweepSlider
              label="Scam from"
              sweep={sweep}
              threshold={scam}
              onMove={(to) => (choice.value = { suspicious: Math.min(suspicious, to), scam: to })}
            />
          </div>
          <div class="row">
            {sameThresholds(choice.value, live) ? (
              <button disabled>Save as a new version</button>
            ) : (
              <Button kind="primary" action={save}>
                Save as a new version
              </Button>
            )}
            <span class="muted">You compare it with the live model before it goes live.</span>
          </div>
        </Card>
        <Card
          title="Each day"
          hint={`Estimated from the report's test messages, so yours may differ. Ranges are 95% intervals.${added}`}
        >
          {isTraffic ? (
            <DailyStats {...plan} live={live} rangeOnly={rangeOnly} />
          ) : (
            <Notice tone="warn">Enter a number of messages, and a percentage from 0 to 100.</Notice>
          )}
          {isTraffic && !rangeOnly && <DailyChart {...plan} />}
        </Card>
      </>
    );
  },
});
