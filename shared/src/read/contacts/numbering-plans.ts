// The numbering plans of libphonenumber. Its `getType` compiles every pattern again at each call, so they are kept here.
import { getCountryCallingCode, isSupportedCountry, Metadata, type PhoneNumberType } from "libphonenumber-js/max";

/** What the library's plans have beside their declared methods. */
interface Patterns {
  possibleLengths(): number[];
  nationalNumberPattern(): string;
  type(name: PhoneNumberType): { pattern(): string; possibleLengths(): number[] | undefined } | undefined;
}

/** In the order that the library tries them. */
const TYPES = [
  "FIXED_LINE",
  "MOBILE",
  "PREMIUM_RATE",
  "TOLL_FREE",
  "SHARED_COST",
  "VOIP",
  "PERSONAL_NUMBER",
  "PAGER",
  "UAN",
  "VOICEMAIL",
] as const;

export interface Plan {
  /** The country's calling code. */
  code: string;
  lengths: number[];
  anyNumber: RegExp;
  types: { type: PhoneNumberType; lengths: number[]; pattern: RegExp }[];
}

const plans = new Map<string, Plan>();
const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`);

export function planOf(country: string): Plan | undefined {
  if (plans.has(country) || !isSupportedCountry(country)) return plans.get(country);
  const metadata = new Metadata();
  metadata.selectNumberingPlan(country);
  const patterns = metadata.numberingPlan as unknown as Patterns;
  const lengths = patterns.possibleLengths();
  const types = TYPES.flatMap((type) => {
    const own = patterns.type(type);
    return own?.pattern() ? { type, lengths: own.possibleLengths() ?? lengths, pattern: whole(own.pattern()) } : [];
  });
  const plan = {
    code: getCountryCallingCode(country),
    lengths,
    anyNumber: whole(patterns.nationalNumberPattern()),
    types,
  };
  plans.set(country, plan);
  return plan;
}

/** The type of a number without its trunk prefix or calling code. One that could be a mobile too is a `FIXED_LINE`. */
export function typeIn({ lengths, anyNumber, types }: Plan, national: string): PhoneNumberType | undefined {
  if (!lengths.includes(national.length) || !anyNumber.test(national)) return undefined;
  for (const each of types) if (each.lengths.includes(national.length) && each.pattern.test(national)) return each.type;
  return undefined;
}
