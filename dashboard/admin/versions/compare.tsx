import type { VNode } from "preact";
import type { ModelList } from "../../../shared/src/api/models.ts";
import { keptNote, lostChannels, thresholdChanges } from "../../../shared/src/releases/kept-thresholds.ts";
import type { Comparison } from "../../../shared/src/evaluation/release-check.ts";
import { CHANNELS } from "../../../shared/src/message.ts";
import { api } from "../state/api.ts";
import { addressOf, go } from "../state/route.ts";
import { Button, type Done } from "../ui/action.tsx";
import { confirmAction } from "../ui/confirm.tsx";
import { formatCount, sentenceCase } from "../ui/format.ts";
import { Badge, Card, MessageText, Notice, VerdictBadge } from "../ui/layout.tsx";
import { CHANNEL_NAMES, versionName, withVersionNames } from "../ui/names.ts";
import { Table } from "../ui/table.tsx";
import type { Compared } from "./check.ts";
import { Part } from "./parts.tsx";
import { uploadTrained } from "./upload.ts";

const MOST_POINTS = 4;

const nameOf = ({ channel, measure }: Comparison): string => `${CHANNEL_NAMES[channel]}: ${measure}`;

const failedFirst = (comparisons: readonly Comparison[]): Comparison[] =>
  comparisons.toSorted((one, other) => Number(one.passed) - Number(other.passed));

function confirmForce(comparisons: readonly Comparison[]): Promise<boolean> {
  const failed = comparisons
    .filter(({ passed }) => !passed)
    .map((one) => `${nameOf(one)} (${one.candidate}, up from ${one.live})`);
  const rest = failed.length - MOST_POINTS;
  return confirmAction({
    title: "Promote a worse model?",
    text: "It makes more mistakes on the check set. The log will show that you forced it.",
    points: [...failed.slice(0, MOST_POINTS), ...(rest > 0 ? [`${rest} more`] : [])],
    action: "Force promotion",
  });
}

function NewMistakesCard({ comparisons }: Compared): VNode {
  // One message can count against several measures.
  const mistakes = new Map(
    failedFirst(comparisons).flatMap(({ newMistakes }) => newMistakes.map((mistake) => [mistake.text, mistake])),
  );
  return (
    <Card title="What it would newly get wrong" hint="Messages of the check set that the live model judges better.">
      <Table
        caption="New mistakes"
        rows={[...mistakes.values()]}
        empty="Nothing."
        columns={{
          Message: ({ text, disguise }) => (
            <>
              <MessageText text={text} />
              {disguise && <Badge>Disguised: {disguise}</Badge>}
            </>
          ),
          Really: ({ label }) => <VerdictBadge verdict={label} />,
          Live: ({ live }) => <VerdictBadge verdict={live} />,
          Candidate: ({ candidate }) => <VerdictBadge verdict={candidate} />,
        }}
      />
    </Card>
  );
}

export function ComparisonView({ list, compared }: { list: ModelList; compared: Compared }): VNode {
  const { id, passed, comparisons, candidate, kept } = compared;
  const baseline = list.models.find((version) => version.id === compared.baseline)!;
  const keeps = candidate.id !== id;
  const note = withVersionNames(list, list.models.find((version) => version.id === id)!.note);
  const changed = thresholdChanges(baseline, candidate).map((channel) => CHANNEL_NAMES[channel]);
  const [lacking] = lostChannels(baseline, candidate);

  async function promote(): Promise<Done | void> {
    if (!passed && !(await confirmForce(comparisons))) return;
    if (keeps) await uploadTrained(kept!, keptNote(id));
    const after = await api.promote(candidate.id, { comparedWith: list.live, forced: !passed });
    go("versions");
    return {
      message: `${sentenceCase(versionName(after, candidate.id))} is live.`,
      undo: () => api.rollBack(candidate.id),
    };
  }

  const links = (
    <>
      <a class="button" href={addressOf("report", { model: id })}>
        Its report
      </a>
      <a class="button" href={addressOf("versions")}>
        All versions
      </a>
    </>
  );
  const choice = kept && (
    <a href={addressOf("versions", { compare: id, thresholds: keeps ? "own" : undefined })}>
      {keeps ? "Use its own thresholds" : "Keep your thresholds"}
    </a>
  );
  return (
    <>
      <Card
        title={`Candidate: ${versionName(list, id)}`}
        hint={`${note && `${note}. `}Compared with ${versionName(list, baseline.id)} on the built-in check set.`}
        actions={links}
      >
        {baseline.id !== list.live && (
          <Notice tone="warn">The live model cannot be read, so the shipped model stands in for it.</Notice>
        )}
        <Table
          caption="Methods and thresholds"
          rows={CHANNELS}
          columns={{
            Channel: (channel) => CHANNEL_NAMES[channel],
            Live: (channel) => <Part parts={baseline.parts} channel={channel} />,
            Candidate: (channel) => <Part parts={candidate.parts} channel={channel} />,
          }}
        />
        {lacking && (
          <Notice tone="warn">
            The candidate has no {CHANNEL_NAMES[lacking]} part, so a model that never saw such messages would judge
            them.
          </Notice>
        )}
        {keeps && (
          <Notice tone="accent" action={choice}>
            It is older than the thresholds that you set, so they are kept. That makes a new version.
          </Notice>
        )}
        {changed.length > 0 && (
          <Notice tone="warn" action={!keeps && choice}>
            Promoting it changes the {changed.join(" and ")} thresholds.
          </Notice>
        )}
        <Notice
          tone={passed ? "good" : "bad"}
          action={
            <Button kind={passed ? "primary" : "danger"} action={promote}>
              {passed ? "Promote" : "Promote anyway"}
            </Button>
          }
        >
          {passed ? "It passes the release check." : "Refused: it is materially worse than the live model."}
        </Notice>
        <Table
          caption="Release check"
          rows={failedFirst(comparisons)}
          columns={{
            Mistake: nameOf,
            Result: (one) => (one.passed ? <Badge tone="good">passes</Badge> : <Badge tone="bad">fails</Badge>),
          }}
          figures={{
            Live: (one) => formatCount(one.live),
            Candidate: (one) => formatCount(one.candidate),
            Allowed: (one) => formatCount(one.allowed),
            "Out of": (one) => formatCount(one.total),
          }}
        />
      </Card>
      <NewMistakesCard {...compared} />
    </>
  );
}
