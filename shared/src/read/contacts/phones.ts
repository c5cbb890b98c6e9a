import { parsePhoneNumberFromString, type PhoneNumberType } from "libphonenumber-js/max";
import type { Language } from "../lexicon/lexicon.ts";
import type { Span } from "../text/span.ts";
import { planOf, typeIn } from "./numbering-plans.ts";

const DIGIT_GROUPS =
  /(?<![\w$£€₹*#/]|\d[.,:/-])\+?\(?\d{1,15}(?:(?:\) ?|[ ./-]\(?| - )\d{1,12}){0,6}(?![\d/:]|[.,]\d)/g;
const DATE_OR_AMOUNT =
  /^\d{1,2}[./-]\d{1,2}[./-]\d{2,4}(?![\d]|\.\d\d\.)|^\d{4}[./-]\d\d?[./-]\d\d?(?!\d)|^\d\d?\/\d\d?(?!\d)|^\d+\.\d{1,2}(?![\d.])|^[1-9]\d{0,2}(?:\.\d{3})+$/;
const MAY_HOLD_NUMBER = /\d(?:[ ()./-]{0,3}\d){7}/;
export const INTERNATIONAL = /^\(?(?:\+|00)/;
const FEWEST_DIGITS = 8;
const MOST_DIGITS = 14;

export const digitsOf = (text: string): string => text.replace(/\D/g, "");

/** Drops what follows a number after a space, as in "0808 157 0123 0900-1700", until the rest can be a number. */
function withoutTrailingGroups(written: string): string {
  let rest = written;
  while (digitsOf(rest).length > MOST_DIGITS && rest.includes(" ")) rest = rest.slice(0, rest.lastIndexOf(" "));
  return rest;
}

/** Runs of digits shaped like a telephone number. A long reference number can pass for one. */
export function phoneSpans(text: string): Span[] {
  const spans: Span[] = [];
  if (!MAY_HOLD_NUMBER.test(text)) return spans;
  DIGIT_GROUPS.lastIndex = 0;
  for (let match = DIGIT_GROUPS.exec(text); match; match = DIGIT_GROUPS.exec(text)) {
    if (match[0].length < FEWEST_DIGITS || DATE_OR_AMOUNT.test(match[0])) continue;
    const written = withoutTrailingGroups(match[0]);
    const digits = digitsOf(written).length;
    // Eight or nine digits in one block, or around a slash, are far more often a code.
    const fewest = digits === written.length || written.includes("/") ? FEWEST_DIGITS + 2 : FEWEST_DIGITS;
    if (digits >= fewest && digits <= MOST_DIGITS)
      spans.push({ start: match.index, end: match.index + written.length });
  }
  return spans;
}

/** In North America an `ordinary` number may be a mobile too. A `short` one works only within a network or a country. */
type Line = "freephone" | "mobile" | "premium" | "ordinary" | "short" | "invalid";

export interface Phone {
  line: Line;
  country?: string;
  /** Its digits with the country's code, if it is valid. */
  number?: string;
  /** Written with the code of a country where the message's language is not at home. */
  isForeign: boolean;
}

const LINES: Partial<Record<PhoneNumberType, Line>> = {
  TOLL_FREE: "freephone",
  SHARED_COST: "freephone",
  MOBILE: "mobile",
  PERSONAL_NUMBER: "mobile",
  PREMIUM_RATE: "premium",
};
/** Each further country costs time, and makes a chance fit likelier. */
const MOST_COUNTRIES = 5;

/** The countries to try for a number without a country code. `isUsed` says whether the message has a currency. */
export function likelyCountries(
  { countries, countryHints }: Language,
  isUsed: (currency: string) => boolean,
): string[] {
  const hinted = countryHints.filter((hint) => hint[1].some(isUsed)).map((hint) => hint[0]);
  return hinted.length === 0 ? countries : hinted.concat(countries.filter((country) => !hinted.includes(country)));
}

/** What kind of line a number is, in the first of `countries` where it is valid. */
export function readPhone(written: string, countries: readonly string[]): Phone {
  const isInternational = INTERNATIONAL.test(written);
  const digits = digitsOf(written).replace(/^00/, "");
  for (const country of countries.slice(0, MOST_COUNTRIES)) {
    const plan = planOf(country);
    if (!plan) continue;
    // As written, without a trunk zero, or without the country's code.
    const prefixes = isInternational ? [plan.code] : ["", "0", plan.code];
    for (const prefix of prefixes) {
      const national = digits.startsWith(prefix) ? digits.slice(prefix.length) : "";
      const type = typeIn(plan, national);
      if (type) return { line: LINES[type] ?? "ordinary", country, number: plan.code + national, isForeign: false };
    }
  }
  const parsed = isInternational ? parsePhoneNumberFromString(`+${digits}`, { extract: false }) : undefined;
  const type = parsed?.getType();
  if (!parsed?.country || !type) return { line: "invalid", isForeign: false };
  return {
    line: LINES[type] ?? "ordinary",
    country: parsed.country,
    number: parsed.number.slice(1),
    isForeign: !countries.includes(parsed.country),
  };
}
