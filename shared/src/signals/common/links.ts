import type { WrittenLink } from "../../read/contacts/find.ts";
import type { Claims } from "../../read/lexicon/brands.ts";
import { domainName, hostLabels, isTerse } from "../../read/links/address.ts";
import { HOST_KINDS, hostOf, isTrusted, type Host, type HostKind } from "../../read/links/host-kind.ts";
import type { Knowledge } from "../../read/links/knowledge.ts";
import type { Reading } from "../../read/reading.ts";
import type { Tokens } from "../../read/text/tokens.ts";
import type { Evidence, ReasonCode } from "../../reasons.ts";
import { assurance, context, warning, type Signal } from "../../signal.ts";
import type { Finding } from "./finding.ts";
import { abbreviatesText, echoesText, startsWithName } from "./named-in-text.ts";

const BY_KIND: Record<HostKind, { signal: Signal; code: ReasonCode }> = {
  official: { signal: assurance("link:official"), code: "official-link" },
  government: { signal: assurance("link:government"), code: "government-link" },
  popular: { signal: context("link:popular"), code: "known-link" },
  known: { signal: context("link:known"), code: "known-link" },
  shortener: { signal: warning("link:shortener"), code: "short-link" },
  unfamiliar: { signal: warning("link:unfamiliar"), code: "unfamiliar-link" },
  chat: { signal: warning("link:chat"), code: "chat-link" },
  "free-host": { signal: warning("link:free-host"), code: "free-host-link" },
  numeric: { signal: warning("link:numeric"), code: "numeric-link" },
  misleading: { signal: warning("link:misleading"), code: "misleading-link" },
  lookalike: { signal: warning("link:lookalike"), code: "lookalike-link" },
};

const ODD_NAME = 0.3;

const isToken = (part: string): boolean =>
  /\d[a-z]|[a-z]\d|[^aeiouy\W_]{5}/i.test(part) || /[a-z][A-Z]|[A-Z]{2}[a-z]/.test(part);

/** Bulk senders of scams hang one random token straight on the domain; services mostly nest theirs, or use words. */
function pathShape(whole: string): string {
  if (whole.length <= 1) return "none";
  // Another address hung on the end says nothing about this one.
  const path = whole.replace(/[/?#&][^/?#&]*?(?:https?:|www\.).*/i, "");
  if (path.length <= 1) return "none";
  if (/\.php\b/.test(path)) return "script";
  const parts = path.split(/[/?]/, 6).filter(Boolean);
  if (!parts.some(isToken)) return "words";
  return parts.length > 1 ? "nested-token" : "token";
}

function endingSignal(suffix: string, knowledge: Knowledge): Signal {
  if (knowledge.has("riskyEnding", suffix)) return warning("ending:risky");
  if (knowledge.lexicon.expressions.nationalEnding.test(suffix)) return assurance("ending:national");
  // India's lawful bulk senders link through terse domains of their own, which elsewhere would mark a scam.
  if (suffix === "in" || suffix === "co.in") return context("ending:india");
  if (suffix === "com" || suffix === "net") return context("ending:commercial");
  return suffix.length > 3 && !suffix.includes(".") ? warning("ending:novel") : context("ending:other");
}

/** Without `tokens`, the words of the message cannot vouch for the name. */
function hostSignals(link: WrittenLink, tokens: Tokens | undefined, knowledge: Knowledge, oddness: number): Signal[] {
  const name = domainName(link);
  const signals = [
    warning("host:oddness", oddness),
    endingSignal(link.suffix, knowledge),
    context(`path:${pathShape(link.path)}`),
  ];
  if (/^[a-z]{3,}$/.test(link.suffix) && knowledge.isRareEnding(link.suffix)) signals.push(warning("ending:rare"));
  if (knowledge.lexicon.expressions.abusedEnding.test(link.suffix)) signals.push(warning("ending:abused"));
  if (isTerse(link)) signals.push(context("host:short"));
  if (/\d/.test(name)) signals.push(warning("host:digits"));
  if (name.includes("-")) signals.push(warning("host:hyphen"));
  const isBaited = knowledge.lexicon.expressions.bait.test(name);
  if (isBaited) signals.push(warning("host:bait-word"));
  if (hostLabels(link).length > name.length) signals.push(context("host:subdomain"));
  if (/^http:/i.test(link.url)) signals.push(warning("host:unencrypted"));
  if (tokens && !isBaited && startsWithName(name, tokens)) signals.push(assurance("host:starts-with-name"));
  if (tokens && echoesText(name, tokens, knowledge.lexicon)) signals.push(assurance("host:echoes-text"));
  else if (tokens && abbreviatesText(name, tokens)) signals.push(assurance("host:abbreviates-text"));
  else if (/[^aeiouy\d-]{4}/.test(name)) signals.push(warning("host:unpronounceable"));
  return signals;
}

export interface JudgedLink extends Host {
  link: WrittenLink;
}

/** The kind of each link's host. */
export function judgeLinks(links: readonly WrittenLink[], claims: Claims, knowledge: Knowledge): JudgedLink[] {
  return links.map((link) => {
    const { kind, brand } = hostOf(link, claims, knowledge);
    return { link, kind, brand };
  });
}

/** Between two of one kind, the one with the worse name, so that a respectable unfamiliar site hides nothing either. */
function riskiest(links: readonly JudgedLink[], knowledge: Knowledge): JudgedLink {
  if (links.length === 1) return links[0]!;
  const riskOf = ({ kind, link }: JudgedLink): number => {
    const name = kind === "unfamiliar" ? knowledge.oddness(domainName(link)) : 0;
    return 100 * HOST_KINDS.indexOf(kind) + (knowledge.has("riskyEnding", link.suffix) ? 10 : 0) + name;
  };
  const risks = links.map(riskOf);
  return links[risks.indexOf(Math.max(...risks))]!;
}

export interface LinkFinding extends Finding, JudgedLink {}

/** Judges the riskiest link alone, so that a real address set beside it hides nothing. */
export function linkFinding(
  links: readonly JudgedLink[],
  { brands, tokens }: Pick<Claims, "brands"> & { tokens: Tokens | undefined },
  knowledge: Knowledge,
): LinkFinding | undefined {
  if (links.length === 0) return undefined;
  const { link, kind, brand } = riskiest(links, knowledge);
  const signals = [BY_KIND[kind].signal];
  const evidence: Evidence = { code: BY_KIND[kind].code, quote: link.url, domain: link.host, brand: brand?.name };
  const finding = { link, kind, brand, signals, evidence };
  if (isTrusted(kind)) {
    // An ending that is kept for public bodies or banks shows the kind of owner, but not which one.
    if (brand && !brand.domains.includes(link.domain) && !brand.domains.includes(link.host))
      Object.assign(evidence, {
        code: brand.sector === "government" ? "government-link" : "known-link",
        brand: undefined,
      });
    if (kind !== "official" && tokens && echoesText(domainName(link), tokens, knowledge.lexicon))
      signals.push(assurance("link:known-and-named"));
    if (brands.length > 0 && !brands.some((named) => named.brand === brand)) signals.push(warning("brand:other-site"));
    return finding;
  }

  signals.push(warning("link:untrusted"));
  if (kind === "unfamiliar" || kind === "lookalike" || kind === "misleading") {
    const oddness = knowledge.oddness(domainName(link));
    for (const signal of hostSignals(link, brand ? undefined : tokens, knowledge, oddness)) signals.push(signal);
    if (kind === "unfamiliar" && knowledge.has("riskyEnding", link.suffix)) evidence.code = "risky-link-ending";
    else if (kind === "unfamiliar" && oddness > ODD_NAME) evidence.code = "odd-link";
  }
  // A brand's unlisted domain bears its name too, but not with these.
  const { bait } = knowledge.lexicon.expressions;
  if (kind === "lookalike" && (bait.test(hostLabels(link)) || knowledge.has("riskyEnding", link.suffix)))
    signals.push(warning("link:lookalike:baited"));
  const named = brands.length > 0 ? brands[0] : undefined;
  if (named) signals.push(warning("brand:link-mismatch"));
  if (named?.isSpeaker) {
    signals.push(warning("brand:link-mismatch:speaker"), warning(`brand:link-mismatch:${named.brand.sector}`));
    if (!brand && kind !== "shortener") {
      evidence.code = "brand-link-mismatch";
      evidence.brand = named.brand.name;
    }
  }
  if (/\.apk\b/i.test(link.path)) {
    signals.push(warning("link:download"));
    evidence.code = "download-link";
  }
  return finding;
}

/** The finding of a text's own links. */
export function textLinkFinding(reading: Reading, knowledge: Knowledge): LinkFinding | undefined {
  return reading.links.length > 0
    ? linkFinding(judgeLinks(reading.links, reading, knowledge), reading, knowledge)
    : undefined;
}
