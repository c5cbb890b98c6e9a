import type { Advice } from "../../../shared/src/advice/compose.ts";
import { markQuotes } from "../../../shared/src/advice/marks.ts";
import type { Result, ResultLink } from "../../../shared/src/result.ts";
import { h, type Child } from "../dom.ts";
import { locale } from "../language.ts";
import { datedNote, reportSteps } from "./report.ts";
import type { Answer } from "./verdict.ts";

export function fold(id: string, title: string, ...content: Child[]): HTMLElement {
  return h("details", { id }, h("summary", { id: `${id}-title` }, title), h("div", { class: "unfolded" }, content));
}

function messageFold(text: string, { reasons }: Result): HTMLElement {
  const pieces = markQuotes(
    text,
    reasons.map(({ quote }) => quote),
  );
  return fold(
    "your-message",
    pieces.some(({ marked }) => marked) ? locale.page.marked : locale.page.unmarked,
    h(
      "blockquote",
      { dir: "auto", translate: "no" },
      pieces.map((piece) => (piece.marked ? h("mark", {}, piece.text) : piece.text)),
    ),
  );
}

export function distinctLinks({ links }: Result): ResultLink[] {
  return [...new Map(links.map((link) => [link.url, link])).values()];
}

function linksFold(result: Result): HTMLElement {
  const { page } = locale;
  const entries = distinctLinks(result).map(({ url, domain }) =>
    h(
      "dl",
      { class: "link" },
      h("dt", {}, page.linkWritten),
      h("dd", { translate: "no" }, h("bdi", {}, url)),
      h("dt", {}, page.linkLeads),
      h("dd", { translate: "no" }, h("strong", {}, domain)),
    ),
  );
  return fold("links", page.links, entries, h("p", { class: "hint" }, page.linksUnopened));
}

function actedFold(advice: Advice): HTMLElement {
  const { intro, steps, warning } = advice.alreadyActed;
  return fold(
    "already-acted",
    locale.page.alreadyActed,
    h("p", {}, intro),
    steps.map(({ when, text }) => h("div", {}, h("h3", {}, when), h("p", {}, text))),
    h("div", {}, h("h3", {}, locale.page.lossHelp), reportSteps(advice.report.loss)),
    h("p", { class: "notice" }, warning),
    h("p", { class: "hint" }, datedNote(advice)),
  );
}

export function folds({ result, advice, text }: Answer): Child {
  const { family, safeCheck } = advice;
  return [
    text ? messageFold(text, result) : null,
    result.links.length > 0 && linksFold(result),
    family && fold("family", locale.page.family, h("div", {}, h("h3", {}, family.name), h("p", {}, family.next))),
    fold("safe-check", locale.page.safeCheck, h("p", {}, safeCheck)),
    actedFold(advice),
  ];
}
