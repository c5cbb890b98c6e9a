import type { VNode } from "preact";
import { MOST_LISTS, type BlockList } from "../../../shared/src/api/lists.ts";
import { counted } from "../../../shared/src/wording.ts";
import { api } from "../state/api.ts";
import { definePage } from "../state/page.ts";
import { Button, Copyable } from "../ui/action.tsx";
import { confirmAction } from "../ui/confirm.tsx";
import { formatCount, formatTime } from "../ui/format.ts";
import { Badge, Card, RecordRow, Records, RefreshButton } from "../ui/layout.tsx";
import { TAKES_EFFECT } from "../ui/names.ts";

function ListRow(list: BlockList): VNode {
  const { name, entries, source, updated, stale, staleHours, unreadable } = list;
  async function remove(): Promise<string | void> {
    const text = "Its links will no longer be blocked. Only loading it again brings it back.";
    if (!(await confirmAction({ title: `Remove ${name}?`, text, action: "Remove" }))) return;
    await api.removeList(name);
    return `List removed. ${TAKES_EFFECT}`;
  }
  return (
    <RecordRow
      heading={
        <>
          <strong>{name}</strong>
          {stale ? <Badge tone="warn">Stale</Badge> : <Badge tone="good">Fresh</Badge>}
        </>
      }
      facts={[
        counted(entries, "entry", "entries"),
        `From ${source}`,
        `Loaded ${formatTime(updated)}`,
        unreadable > 0 && `${counted(unreadable, "line")} could not be read`,
        list.protected > 0 && `${formatCount(list.protected)} left out as well-known or shared sites`,
      ]}
      buttons={
        <Button kind="danger" of={name} action={remove}>
          Remove
        </Button>
      }
    >
      {stale && (
        <p>It has not been loaded for over {counted(staleHours, "hour")}. It stays in force, but misses newer scams.</p>
      )}
    </RecordRow>
  );
}

export const lists = definePage({
  title: "Block lists",
  summary: "A message that links to a listed site is called a scam. Your allow rules come first.",
  load: api.lists,
  View: ({ data }) => (
    <>
      <Card title="Lists in force" hint={`${data.lists.length} of at most ${MOST_LISTS}.`} actions={<RefreshButton />}>
        <Records name="Block lists" empty="No list is loaded.">
          {data.lists.map((list) => (
            <ListRow key={list.name} {...list} />
          ))}
        </Records>
      </Card>
      <Card
        title="Add or renew a list"
        hint="The command compiles a file or a feed and uploads it. Running it again replaces the list, so it can be scheduled."
      >
        <Copyable text={`npx scamcheck lists add NAME FILE_OR_URL --url ${location.origin}`} of="the command" />
      </Card>
    </>
  ),
});
