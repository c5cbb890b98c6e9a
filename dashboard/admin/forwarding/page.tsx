import type { ComponentChildren, VNode } from "preact";
import type { DeadLetter, Replayed } from "../../../shared/src/api/gateways.ts";
import { ScamcheckError } from "../../../shared/src/errors.ts";
import { counted } from "../../../shared/src/wording.ts";
import { api } from "../state/api.ts";
import { definePage } from "../state/page.ts";
import { Button } from "../ui/action.tsx";
import { confirmAction } from "../ui/confirm.tsx";
import { formatCount, formatTime } from "../ui/format.ts";
import { Card, Notice, RecordRow, Records, RefreshButton, Stat, Stats, VerdictBadge } from "../ui/layout.tsx";
import { gatewayName } from "../ui/names.ts";
import { SecretSteps } from "../ui/secret-steps.tsx";
import { ForwardingTrouble, nextTryText, troubleOf } from "./trouble.tsx";

function outcomeOf({ sent, waiting, error }: Replayed): string {
  if (error) throw new ScamcheckError("not-delivered", `Nothing was delivered. ${error}`);
  if (sent === 0) return "There was nothing left to send.";
  return `${counted(sent, "message")} delivered.${waiting > 0 ? ` ${formatCount(waiting)} more will follow, starting within five minutes.` : ""}`;
}

async function discard(id: string): Promise<string | void> {
  const text = "This is the only copy, and it will never be delivered.";
  if (!(await confirmAction({ title: "Discard this message?", text, action: "Discard" }))) return;
  await api.discard(id);
  return "Message discarded.";
}

function LetterRow({
  letter,
  next,
  children,
}: {
  letter: DeadLetter;
  next?: string;
  children?: ComponentChildren;
}): VNode {
  const { gateway, messageId, verdict, at, error } = letter;
  return (
    <RecordRow
      heading={
        <>
          <strong>{formatTime(at)}</strong>
          <VerdictBadge verdict={verdict} />
        </>
      }
      facts={[
        gatewayName(gateway),
        <>
          Message <bdi>{messageId}</bdi>
        </>,
        error,
        next,
      ]}
      buttons={children}
    />
  );
}

const listed = (shown: readonly unknown[], total: number): string =>
  total > shown.length ? ` These are ${shown.length} of ${formatCount(total)}.` : "";

export const forwarding = definePage({
  title: "Forwarding",
  summary: "Messages that have not reached your own server.",
  load: api.forwarding,
  View({ data: status }) {
    const { destination, waiting, waitingMessages, dead, deadLetters } = status;
    return (
      <>
        <ForwardingTrouble status={status} action={<RefreshButton />} />
        {destination && !troubleOf(status) && (
          <Notice tone="accent" action={<RefreshButton />}>
            Messages are forwarded to <code>{destination}</code>.
          </Notice>
        )}
        {!destination && (
          <Card title="Forwarding is off" hint="Texts are judged and logged, but not passed on.">
            <SecretSteps names={["FORWARD_URL", "FORWARD_SECRET"]} />
          </Card>
        )}
        <Stats>
          <Stat label="Waiting" value={formatCount(waiting)}>
            Retried for about eleven hours
          </Stat>
          <Stat label="Dead letters" value={formatCount(dead)}>
            Out of retries
          </Stat>
        </Stats>
        <Card
          title="Waiting"
          hint={`Soonest first. Send now costs a message none of its retries.${listed(waitingMessages, waiting)}`}
          actions={
            waiting > 0 && (
              <Button kind="primary" action={async () => outcomeOf(await api.sendNow())}>
                Send now
              </Button>
            )
          }
        >
          <Records name="Waiting messages" empty="Nothing is waiting.">
            {waitingMessages.map((letter) => (
              <LetterRow key={letter.id} letter={letter} next={`Next try ${nextTryText(letter.due)}`} />
            ))}
          </Records>
        </Card>
        <Card
          title="Dead letters"
          hint={`Each is kept, text included, until you replay or discard it.${listed(deadLetters, dead)}`}
          actions={
            dead > 0 && (
              <Button kind="primary" action={async () => outcomeOf(await api.replay())}>
                Replay all
              </Button>
            )
          }
        >
          <Records name="Dead letters" empty="There are no dead letters.">
            {deadLetters.map((letter) => (
              <LetterRow key={letter.id} letter={letter}>
                <Button of={letter.messageId} action={async () => outcomeOf(await api.replay(letter.id))}>
                  Replay
                </Button>
                <Button of={letter.messageId} kind="danger" action={() => discard(letter.id)}>
                  Discard
                </Button>
              </LetterRow>
            ))}
          </Records>
        </Card>
      </>
    );
  },
});
