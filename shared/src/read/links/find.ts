// Finds links as a reader would follow them, however they are written. Nothing is fetched or resolved.
import type { Lexicon } from "../lexicon/lexicon.ts";
import { isLetterAt } from "../text/characters.ts";
import { fold, originalSpan, quote, type Folded } from "../text/fold.ts";
import type { Span } from "../text/span.ts";
import { domainName, HAS_SCHEME, isRealEnding, parseAddress, type Address } from "./address.ts";

export interface Link extends Address, Span {
  /** As written. */
  url: string;
  /** Its dots or scheme are written so that a filter would miss it. */
  isDefanged: boolean;
}

/** A dot or a colon that may stand in a link. */
const LINK_HINT = /\.(?=[a-zA-Z]{2}|\d{1,3}\.\d{1,3}\.\d{1,3}[/:])|:(?=\/\/)/g;
const SCHEME_BEFORE = /(?:https?|whatsapp|tg)$/i;
/** Scripts without spaces run straight on after a link, and so do their brackets. */
const STOPS = '\\s<>"«»\\u0e00-\\u0e7f\\u1100-\\u11ff\\u2190-\\u2bff\\u2e80-\\uffff';
const AUTHORITY = /[^\s<>"/?#\\,;|()[\]{}'!«»\u2190-\u2bff\u3000-\u303f\ud800-\udfff]*/y;
const PATH = new RegExp(`(?::\\d{1,5})?(?:(?:/|[?#](?=[\\w=/]))[^${STOPS}]*)?`, "y");
const SECOND_LINK = /[,;|](?:https?:\/\/|(?:[a-z\d-]+\.)+[a-z]{2,24}(?:[/,;|]|$))/i;
const NUMERIC_HOST = /^\d{1,3}(?:\.\d{1,3}){3}$/;
const RESERVED_ENDINGS = new Set(["example", "test", "invalid"]);
const LONGEST_HOST = 253;

const USUAL_ENDINGS = new Set("com net org gov edu info biz".split(" "));
const USUAL_COUNTRIES = new Set(
  "uk ca au nz ie sg ph za eu de fr es nl ru cn jp br io co ly tv tk ga cf gq pw ws pt kr mx ch cc".split(" "),
);
/** Without a path, these and the other two-letter endings are more often the first word of the next sentence. */
const WORD_ENDINGS = new Set(
  `lol you now how new here call love free today hot one day play read talk buy pay next home work life meet open save
  show help best like win fun got are bar car dad mom baby date book eat fast final food game joy man men money name
  news phone photo place plus post room run school sale safe search select sex song style team total watch wow yoga
  cool click bank card cash credit email live mobile data zip mov java cab`.split(/\s+/),
);
const FILE_TYPES = new Set("md py sh rs pl ps zip mov java cab tf so".split(" "));

/** Fills the room of what a written-out dot took, so that positions stay as they are. */
const FILLER = "\u2060";
const BRACKETED_DOT = / ?[[({] ?(?:\.|[a-z]{3,5}) ?[\])}] ?(?=[a-z\d])|\[:\](?=\/\/)|\bhxxp(?=s?\[?:)/gi;
/** A dot that is spelt out or set apart counts only before a common ending or a path. */
const LOOSE_DOT =
  / ([a-z]{3,5}|\.) (?=(?:com|net|org|info|xyz)\b(?! [a-z])|com\/|[a-z]{2,6}\/[\w?])| (\.)(?=com\b|[a-z]{2,6}\/\w)/g;
const MAY_HIDE_DOT =
  /[[({] ?(?:[.:]|[a-zA-Z]{3,5} ?[\])}])|h(?:xx|XX)p| (?:\. |\.com|(?:com|net|org|info|xyz)\b)|\/(?<= \.?[a-z]{2,6}\/)\w/;

/** The text with "a[.]b", "a (dot) b" and "a dot com" written as they are meant, at the same length. */
function withPlainDots(text: string, dotWord: RegExp | undefined): string {
  if (!MAY_HIDE_DOT.test(text)) return text;
  const isDot = (word: string): boolean => word === "." || (dotWord?.exec(word)?.[0] ?? "") === word;
  return text
    .replace(BRACKETED_DOT, (written) => {
      const inside = written.replace(/[ [\](){}]/g, "");
      if (/hxxp/i.test(inside)) return "http";
      if (inside === ":") return `:${FILLER}${FILLER}`;
      return isDot(inside) ? ".".padEnd(written.length, FILLER) : written;
    })
    .replace(LOOSE_DOT, (written) => (isDot(written.trim()) ? ".".padEnd(written.length, FILLER) : written));
}

/** For each position of the text without its fillers, and its end, the position that it has with them. */
function positionsWithoutFillers(padded: string): number[] {
  const positions: number[] = [];
  for (let at = 0; at <= padded.length; at++) if (padded[at] !== FILLER) positions.push(at);
  return positions;
}

function isHostCharacter(text: string, at: number): boolean {
  const unit = text.charCodeAt(at);
  return (unit >= 48 && unit <= 57) || unit === 45 || unit === 95 || isLetterAt(text, at);
}

const CLOSING_PUNCTUATION = /[.,;:!?'*([{)\]}]/;

/** Where the path that starts at `from` ends, without closing punctuation or a second link joined to it. */
function pathEnd(text: string, from: number): number {
  PATH.lastIndex = from;
  PATH.test(text);
  if (PATH.lastIndex === from) return from;
  let path = text.slice(from, PATH.lastIndex);
  const second = path.search(SECOND_LINK);
  if (second >= 0) path = path.slice(0, second);
  let end = path.length;
  for (; end > 0 && CLOSING_PUNCTUATION.test(path[end - 1]!); end--) {
    const bracket = ")]}".indexOf(path[end - 1]!);
    if (bracket >= 0 && path.includes("([{"[bracket]!)) break;
  }
  return from + end;
}

/** The link whose "://" stands at `colon`. */
function linkWithScheme(text: string, colon: number): Span | undefined {
  const scheme = SCHEME_BEFORE.exec(text.slice(Math.max(0, colon - 8), colon))?.[0];
  if (!scheme) return undefined;
  AUTHORITY.lastIndex = colon + 3;
  // Words of a script without spaces may follow the host at once.
  const authority = AUTHORITY.exec(text)![0].replace(/(?<=\.[a-z]{2,24})\.?[\u0e00-\uffff].*|[.:*]+$/i, "");
  return authority ? { start: colon - scheme.length, end: pathEnd(text, colon + 3 + authority.length) } : undefined;
}

/** The run of labels around the dot at `dot`, no further back than `floor`. */
function labelsAround(text: string, dot: number, floor: number): Span {
  let start = dot;
  let end = dot;
  while (start > floor && (isHostCharacter(text, start - 1) || (text[start - 1] === "." && text[start] !== ".")))
    start--;
  while (isHostCharacter(text, end) || (text[end] === "." && isHostCharacter(text, end + 1))) end++;
  while (start < end && ".-_".includes(text[start]!)) start++;
  // A scheme that is glued to the end starts a link of its own.
  if (text.startsWith("://", end))
    end -= SCHEME_BEFORE.exec(text.slice(Math.max(start, end - 8), end))?.[0].length ?? 0;
  return { start, end };
}

/** The link, if any, that a run of labels starts. Words after a real ending are a sentence that lost its space. */
function linkWithoutScheme(text: string, { start, end }: Span): Span | undefined {
  // After a lone "@", only a path shows a link: a one-time code names its site as "@example.com #123456".
  if (text[start - 1] === "@" && (text[end] !== "/" || /\S/.test(text.charAt(start - 2)))) return undefined;
  if (end - start > LONGEST_HOST) return undefined;
  if (text[end] === "@") {
    // "bank.com@other.host/path" is a link, whatever it looks like; without the path it is an e-mail address.
    const host = labelsAround(text, end + 1, end + 1);
    return text[host.end] === "/" ? { start, end: pathEnd(text, host.end) } : undefined;
  }
  const labels = text.slice(start, end).toLowerCase();
  if (NUMERIC_HOST.test(labels)) return { start, end: pathEnd(text, end) };
  for (let stop = labels.length, dot = labels.lastIndexOf("."); dot > 0; dot = labels.lastIndexOf(".", dot - 1)) {
    const ending = labels.slice(dot + 1, stop).replace(/[-_].*/, "");
    if (USUAL_ENDINGS.has(ending) || RESERVED_ENDINGS.has(ending) || isRealEnding(ending)) {
      const hostEnd = start + dot + 1 + ending.length;
      return { start, end: hostEnd === end ? pathEnd(text, end) : hostEnd };
    }
    stop = dot;
  }
  return undefined;
}

/** Without a scheme or a path, "notes.md" and "folder.Call" look like links too. */
function isMeantAsLink(text: string, { start, end }: Span, address: Address, lexicon: Lexicon | undefined): boolean {
  const { domain, suffix, path } = address;
  if (path.length > 3) return true;
  const written = text.slice(start, end);
  if (suffix.includes(".") || HAS_SCHEME.test(written) || /^www\./i.test(written)) return true;
  const name = domainName(address);
  if (!/[a-z]/.test(name)) return false;
  if (written.includes("/") && name.length > 2) return true;
  const startsSentence = /[a-z\d]\.[A-Z][a-z]+\/?$/.test(written);
  if (USUAL_ENDINGS.has(suffix)) return !startsSentence || suffix === "com";
  if (startsSentence) return false;
  if (name.length > 1 && (lexicon?.ownerOf(domain) || lexicon?.isListed("site", domain))) return true;
  if (name.length < 3) return false;
  if (suffix.length === 2 ? USUAL_COUNTRIES.has(suffix) : !WORD_ENDINGS.has(suffix)) return true;
  if (FILE_TYPES.has(suffix)) return false;
  if (/[a-z][\d-]+[a-z]/.test(name) || name.length > 8) return true;
  const before = text.slice(Math.max(0, start - 16), start).trimEnd();
  return name.length > 4 && (before.endsWith(":") || lexicon?.expressions.leadsToLink.test(before) === true);
}

/** The links of a folded text, with spans in that text. */
export function findFoldedLinks(folded: Folded, lexicon?: Lexicon): Link[] {
  const padded = withPlainDots(folded.text, lexicon?.expressions.dot);
  const positions = padded === folded.text ? null : positionsWithoutFillers(padded);
  const text = positions ? padded.replaceAll(FILLER, "") : padded;
  const links: Link[] = [];
  for (let searched = 0; ;) {
    LINK_HINT.lastIndex = searched;
    if (!LINK_HINT.test(text)) return links;
    const hint = LINK_HINT.lastIndex - 1;
    const labels = text[hint] === ":" ? undefined : labelsAround(text, hint, searched);
    const found = labels ? linkWithoutScheme(text, labels) : linkWithScheme(text, hint);
    searched = Math.max(hint + 1, labels?.end ?? 0);
    if (!found || (links.length > 0 && (positions?.[found.start] ?? found.start) < links.at(-1)!.end)) continue;
    const { start, end } = positions ? { start: positions[found.start]!, end: positions[found.end - 1]! + 1 } : found;
    const url = quote(folded, { start, end });
    const plain = text.slice(found.start, found.end);
    const isDefanged = positions !== null && plain !== folded.text.slice(start, end);
    // The host comes from the original: a look-alike letter in it leads somewhere else.
    const address = (isDefanged ? undefined : parseAddress(url)) ?? parseAddress(plain);
    if (!address || !(isDefanged || isMeantAsLink(text, found, address, lexicon))) continue;
    const { host, domain, suffix, path, hasUserInfo } = address;
    links.push({ host, domain, suffix, path, hasUserInfo, start, end, url, isDefanged });
    searched = Math.max(searched, found.end);
  }
}

/** The links of a text, with spans in that text. */
export function findLinks(text: string): Link[] {
  const folded = fold(text);
  return findFoldedLinks(folded).map((link) => ({ ...link, ...originalSpan(folded, link) }));
}
