import { h, type Child } from "../ui/dom.ts";
import { emptyState, row } from "../ui/layout.ts";
import "./records.css";

export interface RecordView {
  heading: Child;
  /** Short facts, set side by side. */
  facts: Child[];
  details?: Child;
  buttons?: Child;
}

/** A list whose buttons stay in sight on a phone, where a table would push them off the edge. */
export function records(name: string, views: readonly RecordView[], empty: string): HTMLElement {
  if (views.length === 0) return emptyState(empty);
  const item = ({ heading, facts, details, buttons }: RecordView): Child => {
    const factLine = h(
      "p",
      { class: "facts muted" },
      facts.map((fact) => fact && h("span", {}, fact)),
    );
    return h("li", {}, h("div", {}, row(heading), factLine, details), buttons && row(buttons));
  };
  return h("ul", { class: "records", "aria-label": name }, views.map(item));
}
