import type { VNode } from "preact";
import type { Rule } from "../../../shared/src/api/policy.ts";
import { counted } from "../../../shared/src/wording.ts";
import { api } from "../state/api.ts";
import { definePage, reload } from "../state/page.ts";
import { addressOf } from "../state/route.ts";
import { Button, type Done } from "../ui/action.tsx";
import { confirmAction } from "../ui/confirm.tsx";
import { formatCount, formatTime, sentenceCase } from "../ui/format.ts";
import { Badge, Card, Notice, RecordRow, Records, MoreButton } from "../ui/layout.tsx";
import { KIND_NAMES, TAKES_EFFECT } from "../ui/names.ts";
import { NewRuleCard } from "./new-rule.tsx";
import { restoreRule } from "./save.ts";

const PAGE_SIZE = 50;
const HIDDEN_SENDER = "A sender whose number was not kept";

function RuleRow(rule: Rule): VNode {
  const { id, effect, kind, value, note, created, expires, problem } = rule;
  const name = value ?? HIDDEN_SENDER;
  async function remove(): Promise<Done | void> {
    if (
      !(await confirmAction({ title: "Remove this rule?", text: `${sentenceCase(effect)}: ${name}`, action: "Remove" }))
    )
      return;
    await api.removeRule(id);
    return {
      message: `Rule removed. ${TAKES_EFFECT}`,
      undo: value === null || problem ? undefined : () => restoreRule({ ...rule, value }),
    };
  }
  return (
    <RecordRow
      heading={
        <>
          <Badge tone={effect === "allow" ? "good" : "bad"}>{sentenceCase(effect)}</Badge>
          {value === null ? (
            <em>{name}</em>
          ) : (
            <strong>
              <bdi>{name}</bdi>
            </strong>
          )}
        </>
      }
      facts={[KIND_NAMES[kind], note, `Added ${formatTime(created)}`, expires && `Expires ${formatTime(expires)}`]}
      buttons={
        <Button of={name} action={remove}>
          Remove
        </Button>
      }
    >
      {problem && <Notice tone="warn">{problem}</Notice>}
    </RecordRow>
  );
}

const bare = (text: string): string => text.toLowerCase().replace(/[\s().-]/g, "");

export const rules = definePage({
  title: "Rules",
  summary: "Allow or block by sender, link, call-back number or phrase, whatever the model says.",
  async load({ kept }) {
    const filter = kept("filter", "").peek().trim();
    // Only the server can tell which sender a hash stands for.
    const [list, policy, found] = await Promise.all([
      api.rules(),
      api.policy(),
      filter ? api.rulesForSender(filter) : undefined,
    ]);
    const matches = ({ id, value, note }: Rule): boolean =>
      found?.ids.includes(id) || bare(`${value ?? ""} ${note}`).includes(bare(filter));
    const matching = list.rules.filter(matches).sort((one, other) => Number(!one.problem) - Number(!other.problem));
    return { all: list.rules, policy, filter, matching };
  },
  View({ data: { all, policy, filter, matching }, route }) {
    const id = route.params.get("id");
    if (id) {
      const rule = all.find((candidate) => candidate.id === id);
      const showAll = <a href={addressOf("rules")}>Show all rules</a>;
      if (!rule)
        return (
          <Notice tone="warn" action={showAll}>
            That rule has been removed, or has expired.
          </Notice>
        );
      return (
        <Card title="The rule that decided" actions={showAll}>
          <Records name="Rules">{[<RuleRow {...rule} />]}</Records>
        </Card>
      );
    }
    const [typed, shown] = [route.kept("filter", ""), route.kept("shown", PAGE_SIZE)];
    const filterField = (
      <input
        type="search"
        aria-label="Find a rule"
        placeholder="Number, site or word"
        maxLength={320}
        value={typed}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
          void reload();
        }}
      />
    );
    return (
      <>
        <NewRuleCard {...policy} />
        <Card
          title="Rules in force"
          hint={`${filter && `${formatCount(matching.length)} of `}${counted(all.length, "rule")}`}
          actions={(filter || all.length > 0) && filterField}
        >
          <Records name="Rules" empty={filter ? "No rule matches." : "There are no rules."}>
            {matching.slice(0, shown.value).map((rule) => (
              <RuleRow key={rule.id} {...rule} />
            ))}
          </Records>
          <MoreButton shown={shown} total={matching.length} step={PAGE_SIZE} />
        </Card>
      </>
    );
  },
});
