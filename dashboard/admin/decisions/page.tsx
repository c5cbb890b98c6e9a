import { ForwardingTrouble } from "../forwarding/trouble.tsx";
import { keyChoices } from "../keys/choices.ts";
import { api, readPages } from "../state/api.ts";
import { definePage } from "../state/page.ts";
import { addressOf, go } from "../state/route.ts";
import { Field, Form, Options, type Values } from "../ui/form.tsx";
import { Card, Notice, OlderButton, Records } from "../ui/layout.tsx";
import { DecisionRow } from "./row.tsx";
import { counted } from "../../../shared/src/wording.ts";

const SHOWN = { "": "All decisions", flagged: "Only review and block" };

const search = ({ query, show, key }: Values): void => go("decisions", { show, key }, { query: query!.trim() });

export const decisions = definePage({
  title: "Decisions",
  summary: "Find out what happened to a message and why, and allow its sender.",
  async load({ params, kept }) {
    const asked = {
      query: kept("query", "").peek(),
      flagged: params.get("show") === "flagged",
      key: params.get("key") ?? "",
    };
    const [pages, policy, { keys }, models, forwarding] = await Promise.all([
      readPages(kept("pages", 1).peek(), (before) => api.decisions({ ...asked, before })),
      api.policy(),
      api.keys(),
      api.models(),
      api.forwarding(),
    ]);
    return { ...asked, pages, policy, keys, models, forwarding };
  },
  View({ data: { query, flagged, key, pages, policy, keys, models, forwarding }, route }) {
    const empty = query
      ? "Nothing matches. Give the whole message id, or the number with its country code."
      : "There are no such decisions in the log.";
    return (
      <>
        {policy.logDays === 0 && (
          <Notice tone="warn">
            The log is off. Turn it on under <a href={addressOf("gateways")}>Gateway set-up</a>.
          </Notice>
        )}
        <ForwardingTrouble status={forwarding} action={<a href={addressOf("forwarding")}>Open Forwarding</a>} />
        <Card title="Find a message">
          <Form submit="Search" onSubmit={search}>
            <div class="columns fields">
              <Field label="Message id or sender">
                <input type="search" name="query" defaultValue={query} maxLength={320} autocomplete="off" />
              </Field>
              <Field label="Show">
                <select name="show">
                  <Options of={SHOWN} chosen={flagged ? "flagged" : ""} />
                </select>
              </Field>
              {(key || keys.length > 0) && (
                <Field label="API key">
                  <select name="key">
                    <Options of={keyChoices(keys, key)} chosen={key} />
                  </select>
                </Field>
              )}
            </div>
          </Form>
        </Card>
        <Card
          title="Log"
          hint={`Kept for ${counted(policy.logDays, "day")}${policy.logText ? "" : ", without the text or the sender"}. Newest first.`}
        >
          <Records name="Decisions" empty={empty}>
            {pages
              .flatMap((page) => page.decisions)
              .map((decision) => (
                <DecisionRow
                  key={`${decision.id} ${decision.messageId}`}
                  decision={decision}
                  query={query}
                  models={models}
                />
              ))}
          </Records>
          {pages.at(-1)!.next !== null && <OlderButton route={route} />}
        </Card>
      </>
    );
  },
});
