import { getExampleNumber, isSupportedCountry } from "libphonenumber-js/max";
import mobileExamples from "libphonenumber-js/mobile/examples";
import type { Example } from "../../message.ts";
import type { Random } from "../../random.ts";
import { NO_CLAIMS } from "../../read/lexicon/brands.ts";
import { Concept } from "../../read/lexicon/concepts.ts";
import { domainName } from "../../read/links/address.ts";
import { findLinks } from "../../read/links/find.ts";
import { hostOf, owns } from "../../read/links/host-kind.ts";
import type { Knowledge } from "../../read/links/knowledge.ts";
import type { Reading } from "../../read/reading.ts";
import { warning, withValue, type Signal } from "../../signal.ts";

const PLAIN_TALK = /^[^\d/]{30,200}$/;

/** Returns a function that surrounds a text with harmless ones from the data, or nothing if it has none. */
export function padder(examples: readonly Example[], random: Random): ((text: string) => string) | undefined {
  const harmless = examples.filter(({ label, text }) => label === "genuine" && PLAIN_TALK.test(text));
  if (harmless.length === 0) return undefined;
  const some = (most: number): string[] =>
    Array.from(
      { length: Math.floor(random() * (most + 1)) },
      () => harmless[Math.floor(random() * harmless.length)]!.text,
    );
  return (text) => [...some(2), text, ...some(1), harmless[Math.floor(random() * harmless.length)]!.text].join(" ");
}

/**
 * Corpora hold few disguised or obstructed messages, so the second stage is shown some: the share of scams, and of other
 * messages, that is given each sign.
 */
const RARE_SIGNS = [
  { name: "disguise:characters", scams: 0.04, others: 0.001 },
  { name: "disguise:styled", scams: 0.02, others: 0.005 },
  { name: "disguise:spelling", scams: 0.02, others: 0.002 },
  { name: "mail:obstructed", scams: 0.05, others: 0.001 },
];

export function drawRareSigns({ label, email }: Example, random: Random): Signal[] {
  return RARE_SIGNS.filter(({ name }) => email || !name.startsWith("mail:"))
    .filter(({ scams, others }) => random() < (label === "scam" ? scams : others))
    .map(({ name }) => warning(name));
}

/** Returns a test that keeps senders equally often in both classes, so that merely giving one says nothing. */
export function senderBalancer(examples: readonly Example[], random: Random): (example: Example) => boolean {
  const shareWithSender = (scams: boolean): number => {
    let given = 0;
    let all = 0;
    for (const { label, sender, weight = 1 } of examples) {
      if ((label === "scam") !== scams) continue;
      all += weight;
      if (sender) given += weight;
    }
    return given / all;
  };
  const [scams, others] = [shareWithSender(true), shareWithSender(false)];
  return ({ label }) => random() * (label === "scam" ? scams : others) < Math.min(scams, others);
}

/** The standard deviation of the noise, on a scale where a clear scam scores 1. */
const WORDING_NOISE = 0.15;

/** Real traffic differs from any corpus, so the second stage learns to trust the wording a little less than it seems to deserve. */
export function blurWording(signals: readonly Signal[], random: Random): Signal[] {
  const noise = WORDING_NOISE * 2 * (random() + random() + random() - 1.5);
  return signals.map((signal) =>
    signal.name.startsWith("wording:") && signal.direction > 0 ? withValue(signal, signal.value + noise) : signal,
  );
}

const MOST_DONORS = 3000;

/**
 * Returns a function that swaps a text's only link so that its label flips, where that is certain: a brand's own
 * message sent with a scam's link is a scam, and a scam that leads only to the brand's real site can do no harm.
 */
export function twinMaker(
  examples: readonly Example[],
  { lexicon }: Knowledge,
  random: Random,
): (example: Example, reading: Reading) => string | undefined {
  const scams = examples.filter(
    ({ label, email }) => label === "scam" && !email && random() * examples.length < 3 * MOST_DONORS,
  );
  const scamLinks = scams.flatMap(({ text }) => findLinks(text)).filter(({ domain }) => domain.length > 8);
  return ({ text, label }, { links, brands, contacts }) => {
    if (scamLinks.length === 0) return undefined;
    const [link] = links;
    const brand = brands[0]?.brand;
    if (!link || links.length > 1) return undefined;
    const isOfficial = lexicon.expressions.government.test(link.host) || (brand && owns(brand, link, lexicon));
    if (label === "genuine" && isOfficial)
      return text.replace(link.url, () => scamLinks[Math.floor(random() * scamLinks.length)]!.url);
    if (label !== "scam" || !brand || isOfficial || contacts.length > 1) return undefined;
    return text.replace(link.url, `${brand.domains[0]}/account`);
  };
}

/**
 * Returns a function that gives a scam the unfamiliar link of some harmless text. A fraudster can choose any shape of
 * address, so a respectable one must not outweigh what the message says.
 */
export function linkBorrower(
  examples: readonly Example[],
  knowledge: Knowledge,
  random: Random,
): (example: Example) => string | undefined {
  const harmless = examples.filter(({ label, email }) => label !== "scam" && !email);
  const links = harmless
    .filter(() => random() * harmless.length < 5 * MOST_DONORS)
    .flatMap(({ text }) => findLinks(text))
    .filter((link) => hostOf(link, NO_CLAIMS, knowledge).kind === "unfamiliar");
  return ({ text, label, email }) => {
    const own = label === "scam" && !email && links.length > 0 ? findLinks(text) : [];
    if (own.length !== 1) return undefined;
    return text.replace(own[0]!.url, () => links[Math.floor(random() * links.length)]!.url);
  };
}

/** A harmless text with a hyphen in its unfamiliar domain. Real firms have them far more often than invented ones. */
export function withHyphenatedLink(
  { text, label }: Example,
  reading: Reading,
  knowledge: Knowledge,
): string | undefined {
  const [link] = reading.links;
  if (label === "scam" || !link || hostOf(link, reading, knowledge).kind !== "unfamiliar") return undefined;
  const name = domainName(link);
  if (name.length < 8 || name.includes("-")) return undefined;
  const { tokens } = reading;
  const cut =
    tokens.length.subarray(0, tokens.count).find((length, at) => length > 2 && tokens.standsAt(at, name, 0)) ?? 4;
  return text.replace(
    link.domain,
    link.domain.replace(name, `${name.slice(0, cut)}-${name.slice(cut)}`.replace(/-$/, "")),
  );
}

/** A bank's "not you?" alert with a mobile number in place of its freephone line, which makes it a scam. */
export function withMobileNumber(
  { text, label }: Example,
  { contacts, concepts, brands }: Reading,
): string | undefined {
  const own = contacts.find(({ phone }) => phone?.line === "freephone");
  const isAlert = label === "genuine" && concepts.has(Concept.notYou) && brands[0]?.brand.sector === "bank";
  const country = isAlert && own?.phone!.country;
  const mobile = country && isSupportedCountry(country) ? getExampleNumber(country, mobileExamples) : undefined;
  return mobile?.getType() === "MOBILE" ? text.replace(own!.text, mobile.formatNational()) : undefined;
}
