import { countriesWithChannels } from "../../../shared/src/advice/channels.ts";
import type { Advice, ReportStep } from "../../../shared/src/advice/compose.ts";
import { fillSlots } from "../../../shared/src/advice/locale.ts";
import { h, type Child } from "../dom.ts";
import { language, locale } from "../language.ts";

/** The only links in an answer. They come from the table of channels, never from a message. */
function withContact({ text, contact, href }: ReportStep): Child {
  if (!contact) return text;
  const at = text.indexOf(contact);
  const target = href?.startsWith("https:") ? "_blank" : undefined;
  const element = href ? h("a", { href, target, rel: "noreferrer" }, contact) : h("strong", {}, contact);
  return [text.slice(0, at), element, text.slice(at + contact.length)];
}

export function reportSteps(steps: readonly ReportStep[]): HTMLElement {
  return h(
    "ul",
    {},
    steps.map((step) => h("li", {}, withContact(step))),
  );
}

export function datedNote({ report }: Advice): string {
  const date = new Date(report.dated).toLocaleDateString(language, { year: "numeric", month: "long", timeZone: "UTC" });
  return fillSlots(locale.page.dated, { date });
}

export function countryPicker(advice: Advice, onChange: (country: string) => void): HTMLElement {
  const names = new Intl.DisplayNames(language, { type: "region" });
  const countries = countriesWithChannels(advice.operatorChannels)
    .map((code) => ({ code, name: names.of(code) ?? code }))
    .sort((a, b) => a.name.localeCompare(b.name, language));
  const picker = h(
    "select",
    { id: "country", "aria-label": locale.page.country },
    countries.map(({ code, name }) => h("option", { value: code }, name)),
    h("option", { value: "" }, locale.page.otherCountry),
  );
  picker.value = countries.find(({ code }) => code === advice.country)?.code ?? "";
  picker.addEventListener("change", () => onChange(picker.value));
  return picker;
}
