import type { Child } from "./ui/dom.ts";

export const GROUPS = ["Model", "Traffic", "Gateways"] as const;

export interface SectionContext {
  /** What follows the "?" in an address such as #/report?channel=email. */
  params: URLSearchParams;
  /** Aborted when the page is left or drawn again; pass it to listeners on the document. */
  signal: AbortSignal;
  /** Draws the page again where it stands, then shows the message in the status line. */
  refresh(message?: string): Promise<void>;
}

/** A page of /admin. Each file in sections/ exports one as its default. */
export interface Section {
  /** Its address is /admin#/id. */
  id: string;
  title: string;
  /** One sentence, shown under the title. */
  summary: string;
  group: (typeof GROUPS)[number];
  /** Its place in the group, lowest first. */
  order: number;
  /** Whether the sign-in form stands in for the page until there is a token. */
  needsToken: boolean;
  /** What goes under the title. A failure is shown in its place, with a button to try again. */
  render(context: SectionContext): Child | Promise<Child>;
}

/** The address of a section, for a link or for `location.hash`. */
export function addressOf(id: string, params: Record<string, string> = {}): string {
  const query = new URLSearchParams(params).toString();
  return query ? `#/${id}?${query}` : `#/${id}`;
}
