import type { EmailDetails, Mailbox } from "../../message.ts";
import { findBrands, type BrandMention, type Claims } from "../../read/lexicon/brands.ts";
import type { Brand, Lexicon } from "../../read/lexicon/lexicon.ts";
import { domainName, hostLabels, isRealEnding, parseAddress, type Address } from "../../read/links/address.ts";
import { hostOf, ownerOf, owns } from "../../read/links/host-kind.ts";
import type { Knowledge } from "../../read/links/knowledge.ts";
import type { Reading } from "../../read/reading.ts";
import { plainWord } from "../../read/text/characters.ts";
import { fold } from "../../read/text/fold.ts";
import { readTokens } from "../../read/text/scan.ts";
import { assurance, context, warning, type Signal } from "../../signal.ts";
import type { Finding } from "../common/finding.ts";
import { lettersFromText } from "../common/named-in-text.ts";

type SenderKind = "official" | "established" | "free-mail" | "unfamiliar" | "tenant" | "lookalike" | "invalid";

export interface Sender {
  /** The display name, with disguises folded. */
  name: string;
  /** Its words, less those such as "team" that say nothing about who is writing. */
  words: string[];
  mailbox: string;
  site: Address;
  kind: SenderKind;
  /** The brand that owns the domain, or that it imitates. */
  brand?: Brand;
  /** The brands in the display name. */
  claims: BrandMention[];
  /** Whether the receiving server confirmed the domain. */
  isConfirmed: boolean;
}

const NO_SITE: Address = { host: "", domain: "", suffix: "", path: "", hasUserInfo: false };
const RESERVED_DOMAIN = /^example\.(?:com|net|org)$/;

export const siteOf = (address: string): Address =>
  (address.includes("@") && parseAddress(address.slice(address.lastIndexOf("@") + 1))) || NO_SITE;

export const isFreeMail = ({ host, domain }: Address, knowledge: Knowledge): boolean =>
  host === domain && !RESERVED_DOMAIN.test(domain) && knowledge.has("freeMail", domain);

/** Whether a run of characters was made by a machine: digits scattered among letters, or no way to say it. */
export function looksRandom(text: string): boolean {
  return /[a-z]\d+[a-z]+\d|\d[a-z]+\d+[a-z]|[^aeiouy\W\d_]{6}|q[^u\W\d_][^aeiou\W_]/.test(text);
}

/** Some firms own a whole ending, such as `.barclays`. Short ones are countries. */
function brandOfEnding({ suffix }: Address, lexicon: Lexicon): Brand | undefined {
  if (!/^[a-z]{3,}$/.test(suffix) || !isRealEnding(suffix)) return undefined;
  return findBrands(suffix, readTokens(suffix), lexicon)[0]?.brand;
}

export const isWellKnown = (sender: Sender | undefined): boolean =>
  sender?.kind === "official" || sender?.kind === "established";

function kindOf(site: Address, claims: Claims, knowledge: Knowledge): Pick<Sender, "kind" | "brand"> {
  const { lexicon } = knowledge;
  if (site.suffix === "" || site.host === site.suffix) return { kind: "invalid" };
  if (isFreeMail(site, knowledge)) return { kind: "free-mail" };
  const brandEnding = brandOfEnding(site, lexicon);
  if (brandEnding) return { kind: "official", brand: brandEnding };
  if (lexicon.isListed("tenant", site.domain)) return { kind: "tenant" };
  const { kind, brand } = hostOf(site, claims, knowledge);
  if (kind === "official" || kind === "government") return { kind: "official", brand };
  if (kind === "lookalike") return { kind: "lookalike", brand };
  // A help desk or a mailing service gives its customers subdomains, as a free host does.
  return {
    kind: isEstablished(site, knowledge) || lexicon.expressions.vetted.test(site.host) ? "established" : "unfamiliar",
  };
}

const isEstablished = ({ domain }: Address, { has, lexicon }: Knowledge): boolean =>
  !RESERVED_DOMAIN.test(domain) && (has("popular", domain) || has("known", domain) || lexicon.isListed("site", domain));

export function readSender(
  { from, authentication }: EmailDetails,
  { language, tokens: { buffers } }: Reading,
  knowledge: Knowledge,
): Sender | undefined {
  if (!from) return undefined;
  const name = fold(from.name).text;
  const tokens = readTokens(name, [], undefined, buffers);
  tokens.language.fill(language, 0, tokens.count);
  const claims = findBrands(name, tokens, knowledge.lexicon);
  const site = siteOf(from.address);
  return {
    name,
    words: nameWords(name, knowledge.lexicon),
    mailbox: from.address.split("@", 1)[0]!,
    site,
    claims,
    isConfirmed: authentication === "pass",
    ...kindOf(site, { brands: claims, language }, knowledge),
  };
}

function nameWords(name: string, { expressions }: Lexicon): string[] {
  const words =
    plainWord(name)
      .replaceAll("'", "")
      .match(/[a-z\d]+/g) ?? [];
  return words.filter((word) => !expressions.roles.test(word));
}

/** Whether a display name spells or abbreviates a label, as "Larkspur Books" does `larkspurbooks` or `lb`. */
export function spells(words: readonly string[], label: string): boolean {
  const letters = label.replaceAll("-", "");
  if (letters.length < 2 || words.length === 0) return false;
  if (
    words.some(
      (word) =>
        word === letters ||
        (word.length > 3 && letters.includes(word)) ||
        (word.length === 3 && letters.startsWith(word)),
    )
  )
    return true;
  const initials = words.map((word) => word[0]).join("");
  return (
    (letters.length > 2 && words.join("").includes(letters)) ||
    (initials.length > 1 && letters.startsWith(initials) && (initials.length > 2 || letters === initials))
  );
}

/** Whether the text names the owner of a domain, as a firm's own mail does in its heading or footer. */
function isNamedIn({ tokens }: Reading, label: string, { expressions }: Lexicon): boolean {
  const letters = label.replaceAll("-", "");
  return lettersFromText(letters, tokens, expressions.roles) >= Math.max(3, letters.length * 0.5);
}

function domainFinding(sender: Sender, reading: Reading, knowledge: Knowledge): Finding {
  const { kind, site, name, words } = sender;
  const evidence = { quote: "", domain: site.host };
  if (kind === "official" || kind === "established")
    return { signals: [assurance("from:established"), assurance(`from:${kind}-site`)] };
  if (kind === "free-mail") {
    const signals = [warning("from:free-mail")];
    if (
      name
        .toLowerCase()
        .split(/\W+/)
        .some((word) => knowledge.lexicon.expressions.roles.test(word))
    )
      signals.push(warning("from:free-mail-in-office"));
    return { signals, evidence: { ...evidence, code: "free-mail-sender" } };
  }
  const signals = [warning("from:unfamiliar")];
  if (kind === "invalid")
    return { signals: [...signals, warning("from:throwaway"), warning("from:random-host"), warning("from:stranger")] };
  const label = domainName(site);
  if (kind === "lookalike") signals.push(warning("from:lookalike"));
  if (kind === "tenant") signals.push(warning("from:throwaway"));
  else if (knowledge.has("riskyEnding", site.suffix)) signals.push(warning("from:risky-ending"));
  else if (/^[a-z]{4,}$/.test(site.suffix)) signals.push(warning("from:novel-ending"));
  if (looksRandom(hostLabels(site))) signals.push(warning("from:random-host"));
  if (label.includes("-")) signals.push(warning("from:hyphen"));
  if (!spells(words, label) && !isNamedIn(reading, label, knowledge.lexicon))
    signals.push(warning(name ? "from:stranger" : "from:nameless"));
  signals.push(warning("from:oddness", knowledge.oddness(label)));
  return { signals, evidence: { ...evidence, code: "odd-sender-domain" } };
}

/** Whether a sender may speak for a brand: its listed domains, or a well-known one that bears its name. */
function speaksFor({ site, kind }: Sender, brand: Brand, lexicon: Lexicon): boolean {
  return (
    kind !== "free-mail" &&
    (owns(brand, site, lexicon) ||
      brandOfEnding(site, lexicon) === brand ||
      (kind === "established" && spells(nameWords(brand.name, lexicon), domainName(site))))
  );
}

/** Whether the display name is that of the domain, and borrows no brand's. */
export function speaksForItself({ words, site, kind, claims }: Sender): boolean {
  return kind !== "free-mail" && kind !== "lookalike" && claims.length === 0 && spells(words, domainName(site));
}

function claimFinding(sender: Sender, subject: string, { brands }: Reading, lexicon: Lexicon): Finding {
  const { claims, kind, site, words } = sender;
  const evidenceOf = (brand: Brand): Finding["evidence"] =>
    site.host ? { code: "sender-brand-mismatch", quote: "", brand: brand.name, domain: site.host } : undefined;
  const claimed = claims[0]?.brand ?? (kind === "lookalike" ? sender.brand : undefined);
  if (
    claimed &&
    !speaksFor(sender, claimed, lexicon) &&
    !claims.some(({ brand }) => speaksFor(sender, brand, lexicon))
  ) {
    return { signals: [warning("from:claims-brand")], evidence: evidenceOf(claimed) };
  }
  if (kind !== "free-mail" && (spells(words, domainName(site)) || claimed))
    return { signals: [assurance("from:name-fits-domain")] };
  const titled = brands.find(({ start }) => start < subject.length)?.brand;
  if (titled && !speaksFor(sender, titled, lexicon))
    return { signals: [warning("from:subject-brand")], evidence: evidenceOf(titled) };
  return { signals: [] };
}

function nameSignals({ name, words, mailbox, site }: Sender, { name: written, address }: Mailbox): Signal[] {
  const signals: Signal[] = [];
  if (fold(`${written} ${address}`).disguises.length > 0) signals.push(warning("disguise:characters"));
  if (/[!?*_#$%=~[\]]|\d{4}|\p{Extended_Pictographic}(?<![®™©])/u.test(written))
    signals.push(warning("name:decorated"));
  if (/[a-z\d]/i.test(name) && words.length === 0) signals.push(warning("name:nobody"));
  const shown = /[\w-]+\.(?:com|net|org|gov)\b/i.exec(name)?.[0].toLowerCase();
  if (shown && !site.host.includes(shown.split(".")[0]!)) signals.push(warning("name:other-domain"));
  if (looksRandom(mailbox)) signals.push(warning("from:random-mailbox"));
  return signals;
}

function authenticationFinding({ authentication }: EmailDetails, sender: Sender): Finding {
  const { site } = sender;
  if (!authentication || authentication === "relayed") return { signals: [] };
  const established = isWellKnown(sender);
  if (authentication === "pass") {
    // Anyone can pass for a domain of their own, so only a pass for a well-known one is worth telling.
    if (!established) return { signals: [assurance("auth:pass")] };
    return {
      signals: [assurance("auth:pass"), assurance("auth:pass-established")],
      evidence: { code: "authenticated-sender", quote: "", domain: site.domain },
    };
  }
  const signals = [warning("auth:unconfirmed")];
  if (authentication !== "partial") signals.push(warning("auth:nothing-passed"));
  if (authentication === "fail") signals.push(warning("auth:fail"));
  if (established) signals.push(warning("auth:unconfirmed-established"));
  return { signals, evidence: site.host ? { code: "failed-authentication", quote: "", domain: site.host } : undefined };
}

/** Whether two addresses belong to one organisation. */
export function isSameOwner(first: Address, second: Address, lexicon: Lexicon): boolean {
  if (first.domain === second.domain) return true;
  const owner = ownerOf(first, lexicon) ?? brandOfEnding(first, lexicon);
  return owner !== undefined && (owns(owner, second, lexicon) || brandOfEnding(second, lexicon) === owner);
}

function replyFinding({ replyTo, from }: EmailDetails, sender: Sender, knowledge: Knowledge): Finding {
  if (!replyTo || replyTo === from?.address) return { signals: [] };
  const site = siteOf(replyTo);
  const free = isFreeMail(site, knowledge);
  if (
    !site.host ||
    (!free && (isSameOwner(site, sender.site, knowledge.lexicon) || spells(sender.words, domainName(site))))
  )
    return { signals: [] };
  return {
    signals: [warning("reply:elsewhere"), ...(free ? [warning("reply:free-mail")] : [])],
    evidence: {
      code: "reply-to-mismatch",
      quote: "",
      domain: site.domain === sender.site.domain ? replyTo : site.host,
    },
  };
}

/** Who the e-mail says it is from, against where it came from. */
export function senderFindings(
  email: EmailDetails,
  sender: Sender | undefined,
  reading: Reading,
  knowledge: Knowledge,
): Finding[] {
  if (!sender) return [{ signals: [context("from:not-given")] }];
  return [
    domainFinding(sender, reading, knowledge),
    claimFinding(sender, email.subject, reading, knowledge.lexicon),
    { signals: nameSignals(sender, email.from!) },
    authenticationFinding(email, sender),
    replyFinding(email, sender, knowledge),
  ];
}
