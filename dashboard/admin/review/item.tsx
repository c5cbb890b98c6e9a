import type { ComponentChildren, VNode } from "preact";
import type { ReviewItem } from "../../../shared/src/api/feedback.ts";
import { LABELS, type Authentication } from "../../../shared/src/message.ts";
import { shortened } from "../../../shared/src/evaluation/quoting.ts";
import { formatPercent, formatTime } from "../ui/format.ts";
import { Badge, Facts, Fold, MessageText, Notice, VerdictBadge } from "../ui/layout.tsx";
import { CHANNEL_NAMES } from "../ui/names.ts";

const PREVIEW_CHARACTERS = 500;
const AUTHENTICATIONS: Record<Authentication, string> = {
  pass: "Confirmed by the receiving server",
  partial: "Only another domain was confirmed",
  none: "Not confirmed",
  fail: "Failed: the domain disowns this mail",
  relayed: "Not confirmed, as it was relayed",
};

/** What tells a phishing copy from the real mail. */
function MailDetails({
  from,
  replyTo,
  authentication,
  links = [],
  attachments = [],
}: NonNullable<ReviewItem["email"]>): VNode {
  const lines: Record<string, (string | undefined)[]> = {
    From: [from ? `${from.name} <${from.address}>`.trim() : "Not given"],
    "Reply to": [replyTo],
    "Sender check": [authentication && AUTHENTICATIONS[authentication]],
    Links: [...new Set(links.map(({ url, text }) => (text && text !== url ? `“${text}” goes to ${url}` : url)))],
    Attachments: attachments,
  };
  return (
    <dl class="mail">
      {Object.entries(lines).map(
        ([name, values]) =>
          values[0] && (
            <div>
              <dt>{name}</dt>
              <dd>
                {values.map((value) => (
                  <p>
                    <bdi translate={false}>{value}</bdi>
                  </p>
                ))}
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** `isVariant`: the item before it has the same wording. */
export function ItemBody({
  item,
  isVariant,
  children,
}: {
  item: ReviewItem;
  isVariant: boolean;
  children: ComponentChildren;
}): VNode {
  const { text, email, status, label, reports, disputed } = item;
  const isLong = text.length > PREVIEW_CHARACTERS;
  return (
    <div>
      {disputed && (
        <Notice tone="warn">
          <strong>Disputed. </strong>
          {status === "accepted"
            ? `You accepted this as ${label}, which still applies, but a later report disagrees.`
            : "You rejected this, and it has been reported again."}
        </Notice>
      )}
      <MessageText text={shortened(text, PREVIEW_CHARACTERS)} />
      {isLong && (
        <Fold summary="Show the whole message">
          <MessageText text={text} />
        </Fold>
      )}
      {email && <MailDetails {...email} />}
      <Facts
        of={[
          <>
            {status === "accepted" ? "Accepted" : "Reported"} as <VerdictBadge verdict={label} />
          </>,
          <>
            Model said <VerdictBadge verdict={item.verdict} /> {formatPercent(item.probability)}
          </>,
          LABELS.filter((one) => reports[one] > 0)
            .map((one) => `${reports[one]} said ${one}`)
            .join(", "),
          `${CHANNEL_NAMES[item.channel]}, ${formatTime(item.lastSeen)}`,
          isVariant && <Badge tone="accent">As above, with another link, number or sender</Badge>,
        ]}
      />
      <div class="row">{children}</div>
    </div>
  );
}
