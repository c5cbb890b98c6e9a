import type { VNode } from "preact";
import {
  warnedIn,
  type CampaignContact,
  type ContactStatus,
  type LiveCampaign,
} from "../../../shared/src/api/campaigns.ts";
import { counted } from "../../../shared/src/wording.ts";
import { api } from "../state/api.ts";
import { addressOf } from "../state/route.ts";
import { Button, type Done } from "../ui/action.tsx";
import { confirmAction } from "../ui/confirm.tsx";
import { formatCount } from "../ui/format.ts";
import { Badge, RecordRow, Records } from "../ui/layout.tsx";
import { KIND_NAMES, TAKES_EFFECT, type Tone } from "../ui/names.ts";

const FIRST_CONTACTS = 4;
const STATUSES: Record<Exclude<ContactStatus, "open">, [string, Tone]> = {
  unsure: ["May be genuine", "warn"],
  protected: ["Shared or established", "accent"],
  blocked: ["Blocked", "bad"],
  allowed: ["Allowed", "good"],
};

export const isBlockable = ({ status }: CampaignContact): boolean => status === "open" || status === "unsure";

async function block({ id }: LiveCampaign, contacts: CampaignContact[]): Promise<Done | void> {
  const unsure = contacts.find(({ status }) => status === "unsure");
  if (unsure) {
    const text = `${formatCount(unsure.messages - warnedIn(unsure.verdicts))} of its ${counted(unsure.messages, "message")} earned no warning. It may belong to the genuine sender whom the scam copies, and their one-time codes would be blocked too.`;
    if (!(await confirmAction({ title: `Block ${unsure.value}?`, text, action: "Block it" }))) return;
  }
  const { rules } = await api.blockCampaign(id, {
    contacts: contacts.map(({ kind, value }) => ({ kind, value })),
    confirm: Boolean(unsure),
  });
  if (rules.length === 0) return { message: "That was blocked already." };
  return {
    message: `Added ${counted(rules.length, "block rule")}. ${TAKES_EFFECT}`,
    undo: () => Promise.all(rules.map((rule) => api.removeRule(rule.id))),
  };
}

export function Contacts(campaign: LiveCampaign): VNode {
  const { contacts, moreContacts } = campaign;
  const open = contacts.filter(({ status }) => status === "open");
  const rows = contacts.map((contact) => {
    const { kind, value, messages, status } = contact;
    return (
      <RecordRow
        key={value}
        heading={
          <>
            <strong class="note">{value}</strong>
            {status !== "open" && <Badge tone={STATUSES[status][1]}>{STATUSES[status][0]}</Badge>}
          </>
        }
        facts={[
          KIND_NAMES[kind],
          `${counted(messages, "message")}, ${formatCount(warnedIn(contact.verdicts))} warned about`,
        ]}
        buttons={
          isBlockable(contact) && (
            <Button kind="danger" of={value} action={() => block(campaign, [contact])}>
              Block
            </Button>
          )
        }
      />
    );
  });
  const blockAll = open.length > 1 && (
    <p>
      <Button
        kind="danger"
        action={() => block(campaign, open)}
      >{`Block the ${open.length} seen only in scams`}</Button>
    </p>
  );
  return (
    <div class="stack">
      <Records
        name="Links and numbers"
        empty="It has no link or number to block, and wording alone cannot tell a scam from the genuine text that it copies."
      >
        {rows.slice(0, FIRST_CONTACTS)}
      </Records>
      {rows.length > FIRST_CONTACTS ? (
        <details>
          <summary>Show {rows.length - FIRST_CONTACTS} more</summary>
          <Records name="More links and numbers">{rows.slice(FIRST_CONTACTS)}</Records>
          {blockAll}
        </details>
      ) : (
        blockAll
      )}
      {moreContacts && <p class="muted">It has used more links and numbers than are listed.</p>}
      {contacts.some(({ status }) => status === "protected") && (
        <p class="muted">
          A shared or established domain also carries genuine links. Block its scams by sender or phrase, under{" "}
          <a href={addressOf("rules")}>Rules</a>.
        </p>
      )}
    </div>
  );
}
