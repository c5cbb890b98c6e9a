import type { ModelList, PromoteRequest } from "../../../shared/src/api/models.ts";
import { ScamcheckError } from "../../../shared/src/errors.ts";
import type { Comparison } from "../../../shared/src/evaluation/release-check.ts";
import { api } from "../api.ts";
import { CHANNEL_NAMES } from "../names.ts";
import { addressOf, type SectionContext } from "../section.ts";
import { confirmAction } from "../ui/confirm.ts";
import { h, type Child } from "../ui/dom.ts";
import { button } from "../ui/form.ts";
import { formatCount } from "../ui/format.ts";
import { badge, card, messageText, notice, verdictBadge } from "../ui/layout.ts";
import { table, type Column } from "../ui/table.ts";

function measuresTable(comparisons: readonly Comparison[]): HTMLElement {
  const count = (header: string, field: "total" | "live" | "candidate" | "allowed"): Column<Comparison> => ({
    header,
    numeric: true,
    cell: (comparison) => formatCount(comparison[field]),
  });
  return table({
    caption: "Release check",
    rows: comparisons,
    columns: [
      { header: "Mistake", cell: ({ channel, measure }) => `${CHANNEL_NAMES[channel]}: ${measure}` },
      { header: "Result", cell: ({ passed }) => (passed ? badge("passes", "good") : badge("fails", "bad")) },
      count("Live", "live"),
      count("Candidate", "candidate"),
      count("Allowed", "allowed"),
      count("Out of", "total"),
    ],
  });
}

function newMistakesCard(comparisons: readonly Comparison[]): HTMLElement {
  const failedFirst = comparisons.toSorted((one, other) => Number(one.passed) - Number(other.passed));
  // One message can count against several measures.
  const mistakes = new Map(
    failedFirst.flatMap(({ newMistakes }) => newMistakes.map((mistake) => [mistake.text, mistake])),
  );
  return card(
    { title: "What it would newly get wrong", hint: "Messages of the check set that the live model judges better." },
    table({
      caption: "New mistakes",
      rows: [...mistakes.values()],
      empty: "Nothing.",
      columns: [
        {
          header: "Message",
          cell: ({ text, disguise }) => [messageText(text), disguise && badge(`Disguised: ${disguise}`)],
        },
        { header: "Really", cell: ({ label }) => verdictBadge(label) },
        { header: "Live", cell: ({ live }) => verdictBadge(live) },
        { header: "Candidate", cell: ({ candidate }) => verdictBadge(candidate) },
      ],
    }),
  );
}

function confirmForce(comparisons: readonly Comparison[]): Promise<boolean> {
  const failures = comparisons
    .filter(({ passed }) => !passed)
    .map(
      ({ channel, measure, live, candidate }) =>
        `${CHANNEL_NAMES[channel]} ${measure} rise from ${live} to ${candidate}`,
    );
  return confirmAction({
    title: "Promote a worse model?",
    text: `On the check set, ${failures.join("; ")}. The log will show that you forced it.`,
    action: "Force promotion",
  });
}

/** Runs the release check in this browser and offers the promotion. */
export async function comparisonView(id: string, list: ModelList, { refresh }: SectionContext): Promise<Child> {
  const { compareWithLive } = await import("./check.ts").catch(() => {
    throw new ScamcheckError("unreachable", "The release check cannot be loaded; check your connection and reload.");
  });
  const { passed, comparisons, baseline } = await compareWithLive(id, list);
  const promote = async (): Promise<void> => {
    if (!passed && !(await confirmForce(comparisons))) return;
    await api.post(`/models/${id}/promote`, { comparedWith: list.live, forced: !passed } satisfies PromoteRequest);
    history.replaceState(null, "", addressOf("versions"));
    await refresh(`Model ${id} is live.`);
  };
  const note = list.models.find((version) => version.id === id)?.note;
  const actions = [
    h("a", { class: "button", href: addressOf("report", { model: id }) }, "Its report"),
    h("a", { class: "button", href: addressOf("versions") }, "All versions"),
  ];
  return [
    card(
      {
        title: `Candidate ${id}`,
        hint: [note && `${note}. `, `Compared with ${baseline} on the built-in check set.`],
        actions,
      },
      baseline !== list.live &&
        notice("warn", `Live model ${list.live} cannot be read, so the shipped model stands in for it.`),
      passed
        ? notice("good", "It passes the release check.", button("Promote", promote, { class: "primary" }))
        : notice(
            "bad",
            "Refused: it is materially worse than the live model.",
            button("Promote anyway", promote, { class: "danger" }),
          ),
      measuresTable(comparisons),
    ),
    newMistakesCard(comparisons),
  ];
}
