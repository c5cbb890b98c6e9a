import { DEFAULT_LANGUAGE, matchLanguage, type Locale } from "../../shared/src/advice/locale.ts";
import english from "../../shared/src/advice/locales/en.ts";
import { byId, fill, h } from "./dom.ts";
import { recall, remember } from "./preferences.ts";

export type PageText = keyof Locale["page"];

const files = import.meta.glob<Locale>(["../../shared/src/advice/locales/*.ts", "!**/en.ts"], { import: "default" });
const loaders = new Map<string, () => Promise<Locale>>([
  [DEFAULT_LANGUAGE, () => Promise.resolve(english)],
  ...Object.entries(files).map(([path, load]) => [path.replace(/^.*\/|\.ts$/g, ""), load] as const),
]);

const picker = byId<HTMLSelectElement>("language");
const listeners: (() => void)[] = [];

export let language = DEFAULT_LANGUAGE;
export let locale: Locale = english;

export function onLanguageChange(listener: () => void): void {
  listeners.push(listener);
}

/** Gives an element a text that follows the language from now on; `null` empties it. */
export function setText(element: HTMLElement, key: PageText | null): void {
  if (key) element.dataset.text = key;
  else delete element.dataset.text;
  element.textContent = key && locale.page[key];
}

async function switchTo(wanted: string): Promise<void> {
  picker.value = wanted;
  const loaded = await loaders.get(wanted)!();
  if (picker.value !== wanted) return;
  language = wanted;
  locale = loaded;
  document.documentElement.lang = language;
  document.documentElement.dir = locale.direction;
  document.title = `${locale.page.title} · Scamcheck`;
  picker.setAttribute("aria-label", locale.page.language);
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]")) {
    setText(element, element.dataset.text as PageText);
  }
  for (const listener of listeners) listener();
}

/** Fills the picker and loads the remembered language, or else the browser's. */
export function startLanguages(onLoadFailure: () => void): Promise<void> {
  const choose = (wanted: string): Promise<void> =>
    switchTo(wanted).catch(() => {
      picker.value = language;
      onLoadFailure();
    });
  const available = [...loaders.keys()];
  const ownName = (tag: string): string | undefined => new Intl.DisplayNames(tag, { type: "language" }).of(tag);
  fill(
    picker,
    available.map((tag) => h("option", { value: tag, lang: tag }, ownName(tag))),
  );
  picker.addEventListener("change", () => {
    remember("language", picker.value);
    void choose(picker.value);
  });
  return choose(matchLanguage([recall("language") ?? "", ...navigator.languages], available));
}
