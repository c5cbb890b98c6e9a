import type { Message } from "../message.ts";
import { Buffers } from "../tables/buffers.ts";
import { emailLinks, hiddenMailboxes } from "./contacts/email.ts";
import { findContacts, linkContact, type Contact, type WrittenLink } from "./contacts/find.ts";
import { mainLanguage } from "./language.ts";
import { findBrands, type BrandMention } from "./lexicon/brands.ts";
import { Concept, ConceptSet } from "./lexicon/concepts.ts";
import type { Lexicon } from "./lexicon/lexicon.ts";
import { markConcepts } from "./lexicon/mark-concepts.ts";
import { findRequests, type Request } from "./lexicon/requests.ts";
import type { Disguise, Folded } from "./text/fold.ts";
import type { Tokens } from "./text/tokens.ts";
import { markUnread } from "./unread-passages.ts";
import { readWords, scanText, type Reader } from "./words.ts";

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
  const concepts = conceptsOf(tokens);
  const requests = findRequests(tokens, concepts, lexicon);
  return { ...whole, tokens, language: mainLanguage(tokens), concepts, requests, links, contacts };
}

/** The reading's tokens, and all that is worked out from them, live in `buffers`. */
export function read(message: Message, reader: Reader, buffers: Buffers = new Buffers()): Reading {
  const { lexicon } = reader;
  const { email } = message;
  const { folded, links: inText, tokens: all } = scanText(message.text, lexicon, buffers);
  const disguises = readWords(folded.text, all, reader);
  const defanged = inText.find(({ isDefanged }) => isDefanged);
  if (defanged && disguises.length === 0) disguises.push({ kind: "spaced", start: defanged.start, end: defanged.end });
  const unread = markUnread(all);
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
