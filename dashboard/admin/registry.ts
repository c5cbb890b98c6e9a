import { GROUPS, type Section } from "./section.ts";

const found = import.meta.glob<Section>("./sections/*.ts", { eager: true, import: "default" });

/** In the order of the menu. The first is the home page. */
export const SECTIONS: readonly Section[] = Object.values(found).toSorted(
  (a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group) || a.order - b.order,
);
