import type { Child } from "../admin/ui/dom.ts";

export { fill, h, type Child } from "../admin/ui/dom.ts";

/** An element of index.html. */
export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** A wording with elements in its `{slots}`. */
export function withSlots(wording: string, slot: (name: string) => Child): Child {
  return wording.split(/\{(\w+)\}/).map((part, index) => (index % 2 === 1 ? slot(part) : part));
}
