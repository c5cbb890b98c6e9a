// Reads what the operator typed into the one spelling that a rule is matched by.
import type { RuleKind } from "../../shared/src/api/policy.ts";
import { bareHost, isSiteName, pageOf } from "../../shared/src/blocking/links.ts";
import { ScamcheckError } from "../../shared/src/errors.ts";
import { parseAddress } from "../../shared/src/read/links/address.ts";
import { fullNumber, isShownNumber, looksLikeNumber, showNumber } from "./numbers.ts";
import { phrasePattern } from "./phrases.ts";
import { canonicalSender } from "./senders.ts";

export interface RuleValue {
  /** As it is shown. */
  value: string;
  /** As it is matched. A number's prefix ends in `*`. */
  pattern: string;
}

const LONGEST_VALUE = 320;
const LONGEST_URL = 2_000;
/** Some networks give services codes that are too short or too long for a telephone number. */
const SERVICE_CODE = /^[1-9](?:\d{6,7}|\d{13,19})$/;
const SEPARATORS: Record<RuleKind, RegExp> = {
  // Not the comma of a display name, as in "Reed, Tom" <tom@example.org>.
  sender: /\n|[,;](?![^"\n]{0,100}" *<)/,
  phone: /[\n,;]/,
  domain: /[\n,;]/,
  url: /[,;]?\s+|[,;](?=https?:)/,
  phrase: /\n/,
};

function refuse(written: string, why: string): never {
  throw new ScamcheckError("bad-request", `"${written.slice(0, 80)}" ${why}.`);
}

function readNumber(written: string, country: string | null): RuleValue {
  if (written.endsWith("*")) {
    const prefix = /^(?:\+|00)([1-9]\d{0,13})\*$/.exec(written.replace(/[\s().\p{Pd}\p{Cf}]/gu, ""))?.[1];
    if (!prefix) refuse(written, "is not a prefix; start one with + and the country code, as in +1876*");
    return { value: `+${prefix}*`, pattern: `${prefix}*` };
  }
  if (!looksLikeNumber(written)) refuse(written, "is not a telephone number");
  const digits = fullNumber(written, country);
  if (!digits) {
    if (written.includes("+")) refuse(written, "has too few or too many digits for its country");
    refuse(
      written,
      `${country ? `is not a number in ${country}; add its` : "has no country; set the home country, or add the"} country code, as in +44`,
    );
  }
  return { value: showNumber(digits), pattern: digits };
}

function readSender(written: string, country: string | null): RuleValue {
  if (SERVICE_CODE.test(written) && !fullNumber(written, country)) return { value: written, pattern: written };
  if (looksLikeNumber(written.replace(/\*$/, ""))) return readNumber(written, country);
  const pattern = canonicalSender(written);
  if (/^\*?@/.test(pattern)) refuse(written, "is a whole domain; use a domain rule for it");
  if (pattern.includes("*")) refuse(written, "has a *, which only the end of a number can have");
  if (pattern.includes("@") && !/^[^\s@]+@[^\s@]+$/.test(pattern)) refuse(written, "is not one e-mail address");
  if (/\d[\s)]*\+|\d{7}.*\d{7}/.test(pattern) && !pattern.includes("@"))
    refuse(written, "is not one number; put a comma between numbers");
  if (!/[\p{L}\p{N}]/u.test(pattern)) refuse(written, "has no letter or digit");
  return { value: written, pattern };
}

function readDomain(written: string): RuleValue {
  const address = parseAddress(written.replace(/^\*?[.@]/, ""));
  if (!address || !isSiteName(address)) refuse(written, "is not one site's name, such as example.com");
  if (address.hasUserInfo) refuse(written, `is not a domain; use a sender rule, or enter ${address.host}`);
  const host = bareHost(address);
  if (pageOf(address) !== host) refuse(written, `is one page; use a URL rule, or enter ${host} for the whole site`);
  return { value: host, pattern: host };
}

function readUrl(written: string): RuleValue {
  const address = parseAddress(written);
  if (!address || !isSiteName(address)) refuse(written, "is not a web address, such as bit.ly/3aBcD");
  if (written.endsWith("*")) refuse(written, "has a *, but a URL rule matches one page");
  const page = pageOf(address);
  if (page === bareHost(address)) refuse(written, "is a whole site; use a domain rule for it");
  return { value: page, pattern: page };
}

function readPhrase(written: string): RuleValue {
  const pattern = phrasePattern(written);
  if (!/[\p{L}\p{N}]/u.test(pattern)) refuse(written, "has no letter or digit");
  return { value: written, pattern };
}

const READERS: Record<RuleKind, (written: string, country: string | null) => RuleValue> = {
  sender: readSender,
  phone: readNumber,
  domain: readDomain,
  url: readUrl,
  phrase: readPhrase,
};

/** Throws `bad-request`, naming the value, for one that could never match. */
export function readValue(kind: RuleKind, written: string, country: string | null): RuleValue {
  const longest = kind === "url" ? LONGEST_URL : LONGEST_VALUE;
  if (written.length > longest) refuse(written, `is longer than the limit of ${longest} characters`);
  return READERS[kind](written, country);
}

export function splitValues(kind: RuleKind, written: string): string[] {
  return written
    .split(SEPARATORS[kind])
    .map((value) => value.trim())
    .filter(Boolean);
}

/** Version 0.1.0 saved a sender just as it was typed, so a stored one may match no message. */
export function problemOfSender(written: string, pattern: string, country: string | null): string | null {
  if (pattern.endsWith("*") || isShownNumber(written)) return null;
  if (splitValues("sender", written).length > 1) return "It never matches, as it holds several senders. Add it again.";
  try {
    if (readSender(written, country).pattern === canonicalSender(written)) return null;
    return "It matches only a sender that is written just so. Add it again.";
  } catch (error) {
    return `It matches only a sender that is written just so: ${(error as Error).message}`;
  }
}
