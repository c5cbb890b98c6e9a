// The answer for a relative, on paper or the clipboard. Whatever comes from the message is defanged.
import { defang } from "../../../shared/src/advice/defang.ts";
import { fill, h } from "../dom.ts";
import { locale } from "../language.ts";
import { distinctLinks } from "./folds.ts";
import { datedNote } from "./report.ts";
import { reportHeading, type Answer } from "./verdict.ts";

interface Section {
  heading: string;
  lines: string[];
}

function sectionsOf({ result, advice, text }: Answer): Section[] {
  const { page } = locale;
  const { family, report, alreadyActed } = advice;
  const sections: Section[] = [
    { heading: advice.headline, lines: [advice.summary, ...advice.caveats] },
    { heading: page.doNow, lines: [advice.action] },
    { heading: page.why, lines: advice.reasons.map(defang) },
    { heading: page.unmarked, lines: text ? [defang(text)] : [] },
    { heading: page.links, lines: distinctLinks(result).map(({ url, domain }) => defang(`${url} → ${domain}`)) },
    ...(family ? [{ heading: family.name, lines: [family.next] }] : []),
    { heading: page.safeCheck, lines: [advice.safeCheck] },
    {
      heading: page.alreadyActed,
      lines: [
        alreadyActed.intro,
        ...alreadyActed.steps.map((step) => `${step.when}: ${step.text}`),
        alreadyActed.warning,
      ],
    },
    { heading: page.lossHelp, lines: report.loss.map((step) => step.text) },
    { heading: reportHeading(result), lines: report.message.map((step) => step.text) },
    { heading: "Scamcheck", lines: [`${page.fallible} ${page.defanged} ${datedNote(advice)}`] },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}

/** Shown only in print, in place of the page. */
export function printedHandout(answer: Answer): HTMLElement {
  return h(
    "article",
    { class: "handout" },
    sectionsOf(answer).map(({ heading, lines }) => [h("h2", {}, heading), lines.map((line) => h("p", {}, line))]),
  );
}

async function copy(answer: Answer, outcome: HTMLElement): Promise<void> {
  const { page } = locale;
  const text = sectionsOf(answer)
    .map(({ heading, lines }) => [heading, ...lines].join("\n"))
    .join("\n\n");
  try {
    await navigator.clipboard.writeText(text);
    fill(outcome, h("p", { class: "notice" }, page.copied));
  } catch {
    const box = h("textarea", { readonly: true, rows: 6, "aria-label": page.copy }, text);
    fill(outcome, h("p", { class: "notice" }, page.copyFailed), box);
    box.select();
  }
}

export function handoutButtons(answer: Answer): HTMLElement {
  const outcome = h("div", { role: "status", class: "outcome" });
  return h(
    "div",
    { class: "row" },
    h("button", { type: "button", onclick: () => copy(answer, outcome) }, locale.page.copy),
    h("button", { type: "button", onclick: () => print() }, locale.page.print),
    outcome,
  );
}
