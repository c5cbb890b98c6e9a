import { isSupportedCountry, parsePhoneNumberFromString, PhoneNumber } from "libphonenumber-js/max";
import type { Contact } from "../../shared/src/read/contacts/find.ts";

const NUMBER = /^\(?\+?[\d\s()./\p{Pd}]+$/u;
const LONGEST_SHORT_CODE = 6;
const LONGEST_NATIONAL = 10;

/** A number copied from a phone's contacts comes wrapped in direction marks. */
const tidy = (written: string): string =>
  written
    .normalize("NFKC")
    .replace(/\p{Cf}|\(0\)/gu, "")
    .trim();

export const looksLikeNumber = (written: string): boolean => NUMBER.test(tidy(written)) && /\d/.test(tidy(written));

const digitsIfPossible = (number?: PhoneNumber): string | undefined =>
  number?.isPossible() || number?.isValid() ? number.number.slice(1) : undefined;

/**
 * The digits of a number with its country code, or of a short code. Undefined when it is no possible number.
 * Gateways often leave out the plus, so a long number is first taken to be international, and a shorter one national.
 */
export function fullNumber(written: string, country: string | null): string | undefined {
  const text = tidy(written).replace(/^00(?=(?:\D*\d){8})/, "+");
  const digits = text.replace(/\D/g, "");
  if (digits.length <= LONGEST_SHORT_CODE) return text.includes("+") ? undefined : digits;
  // Parsing is slow, and slowest when it fails, so a number is read in no more ways than it needs.
  const international = (): PhoneNumber | undefined =>
    digits.startsWith("0") ? undefined : parsePhoneNumberFromString(`+${digits}`);
  if (text.includes("+")) return digitsIfPossible(international());
  const national = (): PhoneNumber | undefined =>
    country && isSupportedCountry(country) ? parsePhoneNumberFromString(digits, country) : undefined;
  const isLong = digits.length > LONGEST_NATIONAL;
  const first = isLong ? international() : national();
  if (first?.isValid()) return first.number.slice(1);
  const second = isLong ? national() : text === digits ? international() : undefined;
  if (second?.isValid()) return second.number.slice(1);
  return digitsIfPossible(first) ?? (isLong ? digitsIfPossible(second) : undefined);
}

/** Whether a number already stands as `showNumber` writes it. This is far quicker than `fullNumber`. */
export function isShownNumber(written: string): boolean {
  if (!/^\+[1-9]\d{6,14}$/.test(written)) return false;
  try {
    const number = new PhoneNumber(written);
    return !number.nationalNumber.startsWith("0") && number.isPossible();
  } catch {
    // No country has its code.
    return false;
  }
}

export const isShortCode = (digits: string): boolean => digits.length <= LONGEST_SHORT_CODE;

/** How a rule shows what `fullNumber` gave. */
export const showNumber = (digits: string): string => (isShortCode(digits) ? digits : `+${digits}`);

/** What a number in a message may be: one at home, or one of the country that the message itself suggests. */
export function numbersOf({ key, phone }: Contact, home: string | null): string[] {
  return [fullNumber(key, home), phone?.number].filter((number) => number !== undefined);
}

/** The likeliest of `numbersOf`. Reading has worked it out already, unless the message suggests a country abroad. */
export function likeliestNumber(contact: Contact, home: string | null): string | undefined {
  const { phone } = contact;
  return phone?.number && (!home || home === phone.country) ? phone.number : numbersOf(contact, home)[0];
}
