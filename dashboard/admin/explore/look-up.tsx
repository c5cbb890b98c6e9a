import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { campaignsAmong, lookUpWords, type WordLookUp } from "../../../shared/src/explore/look-up.ts";
import { counted } from "../../../shared/src/wording.ts";
import { Field, Form, type Values } from "../ui/form.tsx";
import { formatDecimal, formatPercent } from "../ui/format.ts";
import { Card, Titled } from "../ui/layout.tsx";
import { CampaignList } from "./campaigns.tsx";
import { MessageList } from "./messages.tsx";
import { ClassBadges, lookUp, WordTable, type ViewProps } from "./parts.tsx";
import { SimilarCard, WordListCard } from "./questions.tsx";

type FoundProps = ViewProps & { found: WordLookUp };

function search({ words }: Values): void {
  lookUp(
    ...words!
      .split(/(?<!\d),|,(?!\d)/)
      .map((term) => term.trim())
      .filter(Boolean),
  );
}

function AroundCard({ opened, found: { terms, companions, next, nearest } }: FoundProps): VNode {
  const together = (
    <WordTable
      caption="Goes with"
      rows={companions}
      onSelect={(word) => lookUp(...terms, word)}
      figures={{ Share: ({ share }) => formatPercent(share), Overall: ({ overall }) => formatPercent(overall) }}
    />
  );
  if (terms.length === 0)
    return (
      <Card title="Commonest words" hint="The share of all messages that hold each.">
        {together}
      </Card>
    );
  const noVector = opened.space
    ? "It is too rare, or too common, to have a vector."
    : "This file was made without word vectors.";
  return (
    <Card
      title="Words around it"
      hint="Click a word that goes with it to narrow the search, or any other to look it up."
    >
      <div class="columns thirds">
        <Titled title="Goes with">{together}</Titled>
        <Titled title="Likely next">
          <WordTable caption="Likely next" rows={next} figures={{ Share: ({ share }) => formatPercent(share) }} />
        </Titled>
        <Titled title="Nearest words">
          <WordTable
            caption="Nearest words"
            rows={nearest}
            figures={{ Cosine: ({ score }) => formatDecimal(score) }}
            empty={noVector}
          />
        </Titled>
      </div>
    </Card>
  );
}

function FoundCards({ found: { terms, messages, classes }, ...props }: FoundProps): VNode {
  const name = terms.map((term) => `“${term}”`).join(" and ");
  const hits = campaignsAmong(props.opened.exploration.campaigns.largest, messages);
  return (
    <>
      {hits.length > 0 && (
        <Card title={`${counted(hits.length, "campaign")} with ${name}`}>
          <CampaignList {...props} listed={hits} />
        </Card>
      )}
      <Card title={`${counted(messages.length, "message")} with ${name}`} actions={<ClassBadges classes={classes} />}>
        <MessageList {...props} messages={messages} empty="No message holds it." />
      </Card>
    </>
  );
}

export function LookUpView(props: ViewProps): VNode {
  const { corpus, space } = props.opened;
  const terms = props.route.kept<string[]>("terms", []).value;
  const found = useMemo(() => lookUpWords(corpus, terms, space), [corpus, terms]);
  return (
    <>
      <Card title="Look up words">
        <Form key={terms.join()} submit="Look up" onSubmit={search}>
          <Field label="Words or phrases" hint="Separate several with commas, to find messages that hold them all.">
            <input name="words" defaultValue={terms.join(", ")} autocomplete="off" spellcheck={false} maxLength={500} />
          </Field>
        </Form>
      </Card>
      {found.messages.length > 0 && <AroundCard {...props} found={found} />}
      {terms.length > 0 && <FoundCards {...props} found={found} />}
      <div class="columns">
        <SimilarCard {...props} />
        <WordListCard {...props} />
      </div>
    </>
  );
}
