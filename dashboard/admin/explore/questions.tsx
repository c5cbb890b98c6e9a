import type { VNode } from "preact";
import { parseDictionary, scanDictionary } from "../../../shared/src/explore/dictionaries.ts";
import { lookUpText } from "../../../shared/src/explore/look-up.ts";
import { LIMITS } from "../../../shared/src/limits.ts";
import { counted } from "../../../shared/src/wording.ts";
import type { Route } from "../state/route.ts";
import { Field, Form } from "../ui/form.tsx";
import { formatCount, formatDecimal } from "../ui/format.ts";
import { Card, MessageText, Titled } from "../ui/layout.tsx";
import { Table } from "../ui/table.tsx";
import { ClassBadges, WordTable, type ViewProps } from "./parts.tsx";

interface QuestionProps {
  route: Route;
  /** The text that was asked about is kept under this name. */
  name: string;
  title: string;
  label: string;
  submit: string;
  answer(text: string): VNode;
}

/** A box for text, with the answer below it. */
function QuestionCard({ route, name, title, label, submit, answer }: QuestionProps): VNode {
  const asked = route.kept(name, "");
  return (
    <Card title={title}>
      <Form submit={submit} onSubmit={(values) => void (asked.value = values[name]!)}>
        <Field label={label} problem="Enter some text.">
          <textarea name={name} value={asked} rows={3} required maxLength={LIMITS.textCharacters} spellcheck={false} />
        </Field>
      </Form>
      <div class="stack" aria-live="polite">
        {asked.value && answer(asked.value)}
      </div>
    </Card>
  );
}

export function SimilarCard({ opened: { corpus, space }, route }: ViewProps): VNode {
  function answer(text: string): VNode {
    const { similar, keyWords } = lookUpText(corpus, text, space);
    return (
      <>
        <Table
          caption="Most similar messages"
          rows={similar}
          empty="No message is like it."
          columns={{ Message: ({ message }) => <MessageText text={corpus.entries[message]!.text} /> }}
          figures={{ Similarity: ({ score }) => formatDecimal(score) }}
        />
        <Titled title="Key words">
          <WordTable caption="Key words" rows={keyWords} figures={{ "TF-IDF": ({ score }) => formatDecimal(score) }} />
        </Titled>
      </>
    );
  }
  return (
    <QuestionCard
      route={route}
      name="similar"
      title="Similar messages"
      label="A message"
      submit="Compare"
      answer={answer}
    />
  );
}

export function WordListCard({ opened: { corpus }, route }: ViewProps): VNode {
  function answer(text: string): VNode {
    const { uses, messages, classes, terms } = scanDictionary(corpus, parseDictionary("", text));
    return (
      <>
        <p>
          {counted(uses, "use")} in {counted(messages, "message")}.
        </p>
        <ClassBadges classes={classes} />
        <WordTable
          caption="Uses of your words"
          rows={terms.map(({ name, count }) => ({ word: name, count }))}
          figures={{ Uses: ({ count }) => formatCount(count) }}
          empty="No message holds any of them."
        />
      </>
    );
  }
  return (
    <QuestionCard
      route={route}
      name="list"
      title="Your own word list"
      label="A word or phrase on each line"
      submit="Scan"
      answer={answer}
    />
  );
}
