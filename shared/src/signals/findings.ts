import { NO_CLAIMS } from "../read/lexicon/brands.ts";
import { Concept } from "../read/lexicon/concepts.ts";
import type { Request } from "../read/lexicon/requests.ts";
import { SECTORS } from "../read/lexicon/source.ts";
import { isTrusted } from "../read/links/host-kind.ts";
import type { Knowledge } from "../read/links/knowledge.ts";
import type { Reading } from "../read/reading.ts";
import { quote, type Disguise, type DisguiseKind } from "../read/text/fold.ts";
import { assurance, context, warning } from "../signal.ts";
import type { Finding } from "./common/finding.ts";
import { judgeLinks, linkFinding, textLinkFinding, type LinkFinding } from "./common/links.ts";
import { contactFinding } from "./contacts.ts";
import { emailFindings } from "./email/findings.ts";
import { layoutFindings } from "./layout.ts";
import { senderFinding } from "./sender.ts";

/** Marketing and some banks decorate with styled letters, and honest codes can read as words, so these weigh apart. */
const DISGUISE_SIGNALS: Record<DisguiseKind, string> = {
  hidden: "disguise:characters",
  "look-alike": "disguise:characters",
  styled: "disguise:styled",
  spaced: "disguise:spelling",
  digits: "disguise:spelling",
};

function disguiseFinding(disguise: Disguise, { folded }: Reading): Finding {
  return {
    signals: [warning(DISGUISE_SIGNALS[disguise.kind])],
    evidence: {
      code: disguise.kind === "hidden" ? "hidden-characters" : "disguised-letters",
      quote: quote(folded, disguise),
    },
  };
}

/** Two patterns may share a signal, which then counts once. */
function requestFinding(request: Request, { requests }: Reading): Finding {
  const { signal, reason } = request.pattern;
  const isFirst = requests.find(({ pattern }) => pattern.signal.number === signal.number) === request;
  return { signals: isFirst ? [signal] : [], evidence: reason && { code: reason, quote: "" }, words: request };
}

const BRAND_SIGNALS = new Map(SECTORS.map((sector) => [sector, context(`brand:${sector}`)]));

const isMerchantName = ({ link }: LinkFinding, { concepts }: Reading): boolean =>
  link.path.length <= 1 &&
  concepts.has(Concept.amount) &&
  !concepts.has(Concept.open) &&
  link.url === link.url.toUpperCase();

const NAMES_SENDER = new Set(["layout:signed", "host:echoes-text", "host:abbreviates-text", "host:starts-with-name"]);

/** Honest senders say who they are, in the text or in the address. */
function isAnonymous({ kind }: LinkFinding, { brands }: Reading, findings: readonly Finding[]): boolean {
  if (isTrusted(kind) || brands.length > 0) return false;
  return !findings.some(({ signals }) => signals.some(({ name }) => NAMES_SENDER.has(name)));
}

export interface Findings {
  all: Finding[];
  /** That of the riskiest link, which is among `all`. */
  link: LinkFinding | undefined;
}

/** Everything the second stage sees of a message, apart from its wording. `isText` is false for a part trained on e-mail. */
export function findAll(reading: Reading, knowledge: Knowledge, isText: boolean = true): Findings {
  const { email, sender } = reading.message;
  const mail = email && emailFindings(email, reading, knowledge);
  const link = mail ? mail.link : textLinkFinding(reading, knowledge);
  const all: Finding[] = [];
  for (const disguise of reading.disguises) all.push(disguiseFinding(disguise, reading));
  for (const request of reading.requests) all.push(requestFinding(request, reading));
  if (isText) for (const finding of layoutFindings(reading, knowledge.lexicon)) all.push(finding);
  if (link) all.push(link);
  // A card alert gives the shop's name as its site, and sends nobody there.
  if (link && !mail && isMerchantName(link, reading)) all.push({ signals: [assurance("link:merchant-name")] });
  if (link && !mail && isAnonymous(link, reading, all)) link.signals.push(warning("link:anonymous"));
  const contact = contactFinding(reading, link !== undefined && isTrusted(link.kind), knowledge);
  if (contact) all.push(contact);
  if (reading.brands.length > 0) all.push({ signals: [BRAND_SIGNALS.get(reading.brands[0]!.brand.sector)!] });
  if (mail) all.push(...mail.others);
  else if (sender) all.push(senderFinding(sender, reading, knowledge.lexicon));
  return { all, link };
}

/** What is left to go on when the wording cannot be read: the link alone, or an e-mail's sender and links. */
export function findWithoutWording(reading: Reading, knowledge: Knowledge): Findings {
  const { email } = reading.message;
  const mail = email?.from && emailFindings(email, reading, knowledge);
  const link = mail
    ? mail.link
    : linkFinding(judgeLinks(reading.links, NO_CLAIMS, knowledge), { brands: [], tokens: undefined }, knowledge);
  const all: Finding[] = [...(link ? [link] : []), ...(mail ? mail.others : [])];
  const signals = [context("link:alone")];
  if (link?.signals.some(({ name }) => name === "link:lookalike:baited")) signals.push(warning("link:alone:baited"));
  return { all: all.length > 0 ? [...all, { signals }] : [], link };
}
