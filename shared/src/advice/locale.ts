import type { ReasonCode } from "../reasons.ts";
import type english from "./locales/en.ts";

/** Everything that one language says. A reason that it lacks is given in English. */
export interface Locale extends Omit<typeof english, "reasons"> {
  reasons: Partial<Record<ReasonCode, string>>;
}

export const DEFAULT_LANGUAGE = "en";

/** The first of the wanted tags that is available, as itself ("pt-BR") or by its language ("hi" for "hi-IN"). */
export function matchLanguage(wanted: readonly string[], available: readonly string[]): string {
  const find = (tag: string): string | undefined => available.find((own) => own.toLowerCase() === tag.toLowerCase());
  return wanted.map((tag) => find(tag) ?? find(tag.split(/[-_]/)[0]!)).find(Boolean) ?? DEFAULT_LANGUAGE;
}

/** Fills the `{slots}` of a wording. */
export function fillSlots(wording: string, values: Record<string, string>): string {
  return wording.replace(/\{(\w+)\}/g, (slot, name: string) => values[name] ?? slot);
}
