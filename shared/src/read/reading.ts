import type { Message } from "../message.ts";
import { Buffers } from "../tables/buffers.ts";
import { emailLinks, hiddenMailboxes } from "./contacts/email.ts";
import { findContacts, linkContact, type Contact, type WrittenLink } from "./contacts/find.ts";
import { phoneSpans } from "./contacts/phones.ts";
import {
  likelyLanguages,
  lookUpWords,
  mainLanguage,
  markLanguages,
  UNREAD,
  weightOf,
  type Vocabulary,
} from "./language.ts";
import { findBrands, type BrandMention } from "./lexicon/brands.ts";
import { Concept, ConceptSet } from "./lexicon/concepts.ts";
import type { Lexicon } from "./lexicon/lexicon.ts";
import { markConcepts } from "./lexicon/mark-concepts.ts";
import { findRequests, type Request } from "./lexicon/requests.ts";
import { findFoldedLinks, type Link } from "./links/find.ts";
import { fold, type Disguise, type Folded } from "./text/fold.ts";
import { Repairer } from "./text/repair.ts";
import { readTokens, type Whole } from "./text/scan.ts";
import { Type, type Tokens } from "./text/tokens.ts";

/** A message taken apart once, for scoring, rules, accepted labels and campaigns. All spans are in `folded.text`. */
export interface Reading {
  message: Message;
  folded: Folded;
  /** Without the words of passages that the model cannot read. */
  tokens: Tokens;
  /** The number of the language of most of the tokens. */
  language: number;
  /** The concepts of the tokens. */
  concepts: ConceptSet;
  requests: Request[];
  brands: BrandMention[];
  /** With those behind an e-mail's buttons, and with repeats. */
  links: WrittenLink[];
  /** Links first. Each is listed once. */
  contacts: Contact[];
  disguises: Disguise[];
  /** The share of the words that stand in passages the model cannot read. */
  unreadShare: number;
  /** Part of the message was not read: it was too long, or in another language. */
  isPartlyRead: boolean;
}

/** What stays true of a reading once its buffers are used for another message. */
export type Outline = Pick<Reading, "message" | "folded" | "requests" | "contacts" | "isPartlyRead">;

/** What a model brings to reading. */
export interface Reader {
  lexicon: Lexicon;
  vocabulary: Vocabulary;
}

const REFERENCE_REACH = 20;

/** Links and telephone numbers, which stay one token each. Digits that follow "Ref" are no number to call. */
function findWholes(text: string, links: readonly Link[], { expressions }: Lexicon): Whole[] {
  const wholes: Whole[] = [];
  for (const { start, end } of links) wholes.push({ type: Type.link, shape: "<link>", start, end });
  let link = 0;
  for (const { start, end } of phoneSpans(text)) {
    while (link < links.length && links[link]!.end <= start) link++;
    if (link < links.length && links[link]!.start < end) continue;
    const isReference = expressions.reference.test(text.slice(Math.max(0, start - REFERENCE_REACH), start));
    wholes.push(
      isReference
        ? { type: Type.number, shape: "<reference>", start, end }
        : { type: Type.phone, shape: "<phone>", start, end },
    );
  }
  return links.length > 0 && wholes.length > links.length
    ? wholes.sort((first, second) => first.start - second.start)
    : wholes;
}

/** The tokens of a text as they stand, before any is repaired. */
export function scanText(
  text: string,
  lexicon: Lexicon,
  buffers: Buffers,
): { folded: Folded; links: Link[]; tokens: Tokens } {
  const folded = fold(text);
  const links = findFoldedLinks(folded, lexicon);
  return {
    folded,
    links,
    tokens: readTokens(folded.text, findWholes(folded.text, links, lexicon), lexicon.currencies, buffers),
  };
}

/** Tells each token's language, and repairs disguised words. Returns their disguises. */
function readWords(text: string, tokens: Tokens, { lexicon, vocabulary }: Reader): Disguise[] {
  lookUpWords(tokens, vocabulary);
  const candidates = likelyLanguages(tokens, lexicon.languages);
  // With its words disguised, a text in the first language shows no language at all.
  const reads = candidates.reduce((bits, language) => bits | language.reads, 1);
  const { disguises, hasNewWords } = new Repairer(
    text,
    tokens,
    (hash) => (vocabulary.languagesOf(hash) & reads) !== 0,
  ).repair();
  if (hasNewWords) lookUpWords(tokens, vocabulary);
  markLanguages(
    text,
    tokens,
    disguises.length > 0 ? likelyLanguages(tokens, lexicon.languages) : candidates,
    vocabulary,
  );
  return disguises;
}

/** Fewer readable words than this amid unreadable ones are names or chance. */
const FEWEST_READ_WORDS = 3;

function hasUnread({ count, language }: Tokens): boolean {
  for (let at = 0; at < count; at++) if (language[at] === UNREAD) return true;
  return false;
}

/**
 * Marks the words of unreadable passages to be set aside, and gives them the language of the rest. Their links and
 * numbers stay, since those work in any language.
 */
function markUnread(tokens: Tokens): { isKept: Int32Array; share: number; language: number } {
  let all = 0;
  let read = 0;
  for (let at = 0; at < tokens.count; at++) {
    all += weightOf(tokens, at);
    if (tokens.language[at] !== UNREAD) read += weightOf(tokens, at);
  }
  const isReadable = read >= FEWEST_READ_WORDS;
  const language = isReadable ? mainLanguage(tokens) : 0;
  const isKept = tokens.buffers.integers(tokens.count);
  for (let at = 0; at < tokens.count; at++) {
    const isUnread = tokens.language[at] === UNREAD;
    isKept[at] = Number((isReadable && !isUnread) || tokens.isContact(at));
    if (isUnread) tokens.language[at] = language;
  }
  return { isKept, share: isReadable ? 1 - read / all : 1, language };
}

function distinct(contacts: Contact[]): Contact[] {
  if (contacts.length < 2) return contacts;
  const seen = new Set<string>();
  return contacts.filter(({ key }) => !seen.has(key) && seen.add(key));
}

function conceptsOf({ count, concept }: Tokens): ConceptSet {
  const concepts = new ConceptSet();
  for (let at = 0; at < count; at++) if (concept[at] !== Concept.none) concepts.add(concept[at]!);
  return concepts;
}

/** The reading of some of a message's tokens and contacts. */
export function partOf(
  whole: Reading,
  tokens: Tokens,
  links: WrittenLink[],
  contacts: Contact[],
  lexicon: Lexicon,
): Reading {
  const { message, folded, brands, disguises, unreadShare, isPartlyRead } = whole;
  const language = mainLanguage(tokens);
  const concepts = conceptsOf(tokens);
  const requests = findRequests(tokens, concepts, lexicon);
  return {
    message,
    folded,
    tokens,
    language,
    concepts,
    requests,
    brands,
    links,
    contacts,
    disguises,
    unreadShare,
    isPartlyRead,
  };
}

/** The reading's tokens, and all that is worked out from them, live in `buffers`. */
export function read(message: Message, reader: Reader, buffers: Buffers = new Buffers()): Reading {
  const { lexicon } = reader;
  const { email } = message;
  const { folded, links: inText, tokens: all } = scanText(message.text, lexicon, buffers);
  const disguises = readWords(folded.text, all, reader);
  const defanged = inText.find(({ isDefanged }) => isDefanged);
  if (defanged && disguises.length === 0) disguises.push({ kind: "spaced", start: defanged.start, end: defanged.end });
  const unread = hasUnread(all) ? markUnread(all) : undefined;
  const language = unread ? unread.language : mainLanguage(all);
  markConcepts(all, lexicon);
  const others = findContacts(folded, all, lexicon.languages[language]!);
  const tokens = unread ? all.select(unread.isKept) : all;
  const links = email ? emailLinks(email, inText) : inText;
  const contacts = links.length > 0 ? [...links.map(linkContact), ...others] : others;
  if (email) contacts.push(...hiddenMailboxes(email));
  const concepts = conceptsOf(tokens);
  const unreadShare = unread ? unread.share : 0;
  return {
    message,
    folded,
    tokens,
    language,
    concepts,
    requests: findRequests(tokens, concepts, lexicon),
    brands: findBrands(folded.text, tokens, lexicon),
    links,
    contacts: distinct(contacts),
    disguises: folded.disguises.length > 0 ? folded.disguises.concat(disguises) : disguises,
    unreadShare,
    isPartlyRead: email?.truncated === true || (unreadShare > 0 && unreadShare < 1),
  };
}
