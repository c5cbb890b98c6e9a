import type { EmailDetails } from "../../message.ts";
import type { WrittenLink } from "../../read/contacts/find.ts";
import { NO_CLAIMS } from "../../read/lexicon/brands.ts";
import type { Lexicon } from "../../read/lexicon/lexicon.ts";
import { domainName, parseAddress, placeOf, type Address } from "../../read/links/address.ts";
import { hostOf, isTrusted, ownerOf, type Host, type HostKind } from "../../read/links/host-kind.ts";
import type { Knowledge } from "../../read/links/knowledge.ts";
import type { Reading } from "../../read/reading.ts";
import { assurance, context, warning, type Signal } from "../../signal.ts";
import type { Finding } from "../common/finding.ts";
import { isFreeMail, isSameOwner, isWellKnown, siteOf, speaksForItself, spells, type Sender } from "./sender.ts";

const OPEN_TO_ANYONE = new Set<HostKind>(["shortener", "free-host", "chat", "numeric"]);
const SHOWN_ADDRESS = /^(?:https?:\/\/\S+|(?:[a-z\d-]+\.)+(?:com|net|org|gov|edu|co\.uk)(?:\/\S*)?)$/i;

/** How a link stands to the sender, from the closest to the furthest. */
type Tie = "own" | "social" | "established" | "counter" | "open" | "foreign";

/** Mailing services count clicks, and any customer's link may stand behind one of theirs. */
function isClickCounter({ domain, host }: Address, knowledge: Knowledge): boolean {
  return (
    knowledge.lexicon.isListed("clickCounter", domain) ||
    knowledge.has("bulkMailer", domain) ||
    knowledge.has("bulkMailer", host)
  );
}

/** Whether another domain is the sender's too: listed under the same brand, or bearing the same name. */
function isSisterSite(link: Address, { kind, brand }: Host, sender: Sender, lexicon: Lexicon): boolean {
  if (isSameOwner(sender.site, link, lexicon)) return true;
  // Only a brand itself may link to a domain that borrows its name.
  if (kind === "lookalike") return sender.isConfirmed && sender.kind === "official" && sender.brand === brand;
  return spells(sender.words, domainName(link)) && spells(sender.words, domainName(sender.site));
}

function tieOf(link: Address, sender: Sender | undefined, knowledge: Knowledge): Tie {
  if (link.hasUserInfo) return "open";
  const firm = sender?.kind === "free-mail" ? undefined : sender;
  if (link.domain === firm?.site.domain) return "own";
  if (isClickCounter(link, knowledge)) return "counter";
  const host = hostOf(link, NO_CLAIMS, knowledge);
  if (OPEN_TO_ANYONE.has(host.kind)) return "open";
  if (firm && isSisterSite(link, host, firm, knowledge.lexicon)) return "own";
  if (knowledge.lexicon.isListed("social", link.domain)) return "social";
  return isTrusted(host.kind) ? "established" : "foreign";
}

/** A link of an e-mail, and how it stands to the sender. */
export interface Target {
  link: WrittenLink;
  text: string;
  tie: Tie;
  isFooter: boolean;
  /** The first link to its place. */
  isFirst: boolean;
}

export function targetsOf({ links }: Reading, sender: Sender | undefined, knowledge: Knowledge): Target[] {
  const ties = new Map<string, Tie>();
  return links.map((link) => {
    const place = placeOf(link);
    const isFirst = !ties.has(place);
    if (isFirst) ties.set(place, tieOf(link, sender, knowledge));
    const text = link.text ?? "";
    return { link, text, tie: ties.get(place)!, isFooter: knowledge.lexicon.expressions.footer.test(text), isFirst };
  });
}

/** Leaves out click counters and social sites, which all kinds of mail link to, and a well-known sender's own sites. */
export function linksToJudge(targets: readonly Target[], sender: Sender | undefined, lexicon: Lexicon): WrittenLink[] {
  return targets
    .filter(({ link, tie, isFirst }) => {
      if (!isFirst || tie === "counter" || tie === "social") return false;
      return tie !== "own" || !isWellKnown(sender) || ownerOf(link, lexicon) !== undefined;
    })
    .map(({ link }) => link);
}

const leadsAway = ({ tie }: Target): boolean => tie === "foreign" || tie === "open";

function tiesFinding(targets: readonly Target[], sender: Sender | undefined): Finding {
  const main = targets.filter((target) => target.tie !== "social" && (!target.isFooter || leadsAway(target)));
  if (main.length === 0) return { signals: [] };
  const share = (wanted: Tie): number => main.filter(({ tie }) => tie === wanted).length / main.length;
  const signals: Signal[] = [];
  if (share("own") > 0) signals.push(assurance("links:own", share("own")));
  if (share("counter") > 0) signals.push(context("links:counter", share("counter")));
  if (share("open") > 0) signals.push(warning("links:open", share("open")));
  if (share("foreign") > 0 && sender) signals.push(warning("links:foreign", share("foreign")));
  if (share("own") === 1 && isWellKnown(sender)) signals.push(assurance("links:own-established"));
  const away = main.find(leadsAway);
  if (!away || !sender) return { signals };
  if (away === main[0]) signals.push(warning("links:first-away"));
  return { signals, evidence: { code: "link-sender-mismatch", quote: away.link.url, domain: away.link.host } };
}

function mismatchFinding(targets: readonly Target[], sender: Sender | undefined, lexicon: Lexicon): Finding {
  for (const target of targets) {
    const { link, text, tie } = target;
    const shown = SHOWN_ADDRESS.test(text) ? parseAddress(text) : undefined;
    if (!shown || isSameOwner(shown, link, lexicon)) continue;
    // A small firm that shows its own address over a shortened link pretends to be nobody else.
    if (tie === "open" && sender?.isConfirmed && speaksForItself(sender) && shown.domain === sender.site.domain)
      continue;
    // Genuine mail counts clicks too, so an address behind a counter tells only when it is a much-imitated brand's.
    const imitated = ownerOf(shown, lexicon) !== undefined && !lexicon.isListed("social", shown.domain);
    if (leadsAway(target) || (imitated && tie !== "own" && tie !== "counter")) {
      return {
        signals: [warning("links:text-mismatch")],
        evidence: { code: "link-text-mismatch", quote: text, domain: link.host },
      };
    }
  }
  return { signals: [] };
}

/** A real sender's buttons, help pages and unsubscribe link all differ; a copy sends them to its one page. */
function varietySignals({ links = [] }: EmailDetails, targets: readonly Target[]): Signal[] {
  const distinct = new Set(targets.map(({ link }) => link.url)).size;
  const signals = [assurance("links:variety", Math.min(1, (distinct - 1) / 6))];
  // A firm's name, written twice as "Shop.com", is not two buttons.
  if (distinct === 1 && targets.length > 1 && links.length > 0) signals.push(warning("links:one-target"));
  const buttons = new Set(targets.filter(({ text, isFooter }) => text && !isFooter).map(({ link }) => link.url));
  if (targets.some(({ link, isFooter }) => isFooter && buttons.has(link.url)))
    signals.push(warning("links:false-footer"));
  return signals;
}

function mailtoFinding({ links = [], from }: EmailDetails, reading: Reading, knowledge: Knowledge): Finding {
  // An address that is written out is a contact; one behind a button collects replies unseen.
  const addresses = links
    .flatMap(({ url }) => /^mailto:([^?,]+)/i.exec(url)?.[1] ?? [])
    .filter((address) => !reading.folded.original.includes(address));
  const free = addresses.find(
    (address) => address.toLowerCase() !== from?.address && isFreeMail(siteOf(address), knowledge),
  );
  if (!free) return { signals: [] };
  return {
    signals: [warning("reply:elsewhere"), warning("reply:free-mail")],
    evidence: { code: "reply-to-mismatch", quote: "", domain: siteOf(free).host },
  };
}

/** Forging a firm's address gains nothing if every link and reply goes back to that firm or to a well-known site. */
function leadsNowhereElse(
  { replyTo, attachments = [] }: EmailDetails,
  sender: Sender,
  targets: readonly Target[],
  lexicon: Lexicon,
): boolean {
  return (
    (isWellKnown(sender) || speaksForItself(sender)) &&
    targets.every(({ tie }) => tie === "own" || tie === "social" || tie === "established") &&
    (!replyTo || isSameOwner(sender.site, siteOf(replyTo), lexicon)) &&
    (targets.length > 0 || attachments.length === 0)
  );
}

/** Where the links lead, against who sent them and what they say. */
export function mailLinkFindings(
  email: EmailDetails,
  sender: Sender | undefined,
  targets: readonly Target[],
  reading: Reading,
  knowledge: Knowledge,
): Finding[] {
  const mailto = mailtoFinding(email, reading, knowledge);
  const signals = targets.length > 0 ? varietySignals(email, targets) : [context("links:none")];
  if (sender && mailto.signals.length === 0 && leadsNowhereElse(email, sender, targets, knowledge.lexicon)) {
    signals.push(assurance(isWellKnown(sender) ? "links:all-at-home-established" : "links:all-at-home"));
  }
  return [tiesFinding(targets, sender), mismatchFinding(targets, sender, knowledge.lexicon), { signals }, mailto];
}
