/** What is known about where a person is, best first. */
export interface CountryHints {
  requested?: string;
  acceptLanguage?: string;
  /** Where the request came from. */
  located?: string;
}

const REGION_OF_FIRST_TAG = /^\s*[a-z]{2,3}(?:-[a-z]{4})?-([a-z]{2})(?![a-z\d])/i;
/** Devices come set to this all over the world, so it says less than the request's location. */
const FACTORY_LANGUAGE = /^\s*en-US/i;

/** People write UK for the country whose code is GB. */
export const isoCountry = (code: string): string => (code === "UK" ? "GB" : code);

function asCountry(code: string | undefined): string | undefined {
  const upper = code && isoCountry(code.toUpperCase());
  // Cloudflare gives XX for an unknown place, and T1 for Tor.
  return upper && /^[A-Z]{2}$/.test(upper) && upper !== "XX" ? upper : undefined;
}

export function resolveCountry({ requested, acceptLanguage = "", located }: CountryHints): string | null {
  const spoken = REGION_OF_FIRST_TAG.exec(acceptLanguage)?.[1];
  const guesses = FACTORY_LANGUAGE.test(acceptLanguage) ? [located, spoken] : [spoken, located];
  return [requested, ...guesses].map(asCountry).find(Boolean) ?? null;
}
