import type { Label } from "../../../shared/src/message.ts";
import type { Verdict } from "../../../shared/src/result.ts";
import { h, type Child } from "./dom.ts";

/** The colours of badges, notices and charts. */
export type Tone = "accent" | "good" | "warn" | "bad" | "violet" | "neutral";

export const TONE_OF: Record<Verdict | Label, Tone> = {
  scam: "bad",
  suspicious: "warn",
  advert: "violet",
  clear: "good",
  genuine: "good",
  unknown: "neutral",
};

export interface CardOptions {
  title: string;
  hint?: Child;
  /** Controls beside the title. */
  actions?: Child;
}

export function card({ title, hint, actions }: CardOptions, ...children: Child[]): HTMLElement {
  const heading = h("div", {}, h("h2", {}, title), hint && h("p", { class: "muted" }, hint));
  return h(
    "section",
    { class: "card", "aria-label": title },
    h("div", { class: "card-head" }, heading, actions && row(actions)),
    children,
  );
}

/** Side by side where there is room. */
export function columns(...children: Child[]): HTMLElement {
  return h("div", { class: "columns" }, children);
}

export function stack(...children: Child[]): HTMLElement {
  return h("div", { class: "stack" }, children);
}

/** Controls in a line that wraps. */
export function row(...children: Child[]): HTMLElement {
  return h("div", { class: "row" }, children);
}

export interface Stat {
  label: string;
  value: Child;
  detail?: Child;
}

/** Headline figures. */
export function stats(figures: readonly Stat[]): HTMLElement {
  const tile = ({ label, value, detail }: Stat): Child =>
    h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", { class: "figure" }, value),
      detail && h("dd", { class: "muted" }, detail),
    );
  return h("dl", { class: "stats" }, figures.map(tile));
}

export function badge(text: string, tone: Tone = "neutral"): HTMLElement {
  return h("span", { class: `badge ${tone}` }, text);
}

export function verdictBadge(verdict: Verdict | Label): HTMLElement {
  return badge(verdict, TONE_OF[verdict]);
}

export function notice(tone: Tone, text: Child, action?: Child): HTMLElement {
  return h("div", { class: `notice ${tone}`, role: tone === "bad" && "alert" }, h("p", {}, text), action);
}

export function emptyState(...text: Child[]): HTMLElement {
  return h("p", { class: "empty" }, text);
}

/** Someone's message: plain text, kept from reordering or spilling over what is around it. */
export function messageText(text: string): HTMLElement {
  return h("bdi", { class: "message", translate: "no" }, text);
}

export function disclosure(summary: string, ...children: Child[]): HTMLElement {
  return h("details", {}, h("summary", {}, summary), children);
}

export interface Tab {
  label: string;
  href: string;
  current: boolean;
}

/** Links between the views of one section. */
export function tabs(name: string, views: readonly Tab[]): HTMLElement {
  const link = ({ label, href, current }: Tab): Child => h("a", { href, "aria-current": current && "true" }, label);
  return h("nav", { class: "tabs", "aria-label": name }, views.map(link));
}
