// Written by `npm run build` from the files in locales/.
import type { Locale } from "./locale.ts";
import enLocale from "./locales/en.ts";
import hiLocale from "./locales/hi.ts";

// prettier-ignore
export const LOCALES: Readonly<Record<string, Locale>> = {
  "en": enLocale,
  "hi": hiLocale,
};
