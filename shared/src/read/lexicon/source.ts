// The word lists, request patterns and brands that training compiles into a model file.
import type { ReasonCode } from "../../reasons.ts";

export const SECTORS = [
  "bank",
  "payment",
  "crypto",
  "parcel",
  "toll",
  "government",
  "telecom",
  "shop",
  "online",
] as const;
export type Sector = (typeof SECTORS)[number];

interface BrandSource {
  /** The first is the one shown to people. */
  names: string[];
  /** Names that are also everyday words, and count only when capitalised. */
  ordinary?: string[];
  /** Short names that no other host holds by chance. Names of six letters or more need not be listed. */
  distinctive?: string[];
  sector: Sector;
  domains: string[];
  /** Telephone numbers that the brand's own pages give. */
  numbers?: string[];
}

/** A concept, alone or near another in one sentence. */
export interface RequestPattern {
  signal: string;
  /** Which way it may move the score: 1 toward fraud, which is the default, -1 away and 0 either. */
  direction?: 1 | 0 | -1;
  /** Given only where a match always makes the reason true. */
  reason?: ReasonCode;
  anchor: string;
  partners?: string[];
  /** How many words from the anchor a partner may stand. */
  within?: number;
  /** A negation this many words before the anchor cancels the match. */
  negatedWithin?: number;
  /** The anchor must be a verb that tells the reader to act, with the partner as its object. */
  isRequest?: boolean;
  /** The message must hold a concept of each group. */
  needs?: string[][];
  /** The message must hold none of these concepts. */
  unless?: string[];
}

/** How a language is read, apart from its words. */
interface Grammar {
  /** A BCP 47 tag; `und` stands for whatever a model was trained on. */
  tag: string;
  /** Where its telephone numbers are looked for, the likeliest first. */
  countries: string[];
  /** Currencies that make a country the likeliest. */
  countryHints?: Record<string, string[]>;
  /** The tag of a language whose words it freely mixes in. */
  borrows?: string;
  /** A verb can follow its object. */
  verbFollows?: boolean;
  /** If given, a verb asks for something only at the start of a clause or after one of these words. */
  requestLeads?: string[];
  /** A negation can follow its verb. */
  negationFollows?: boolean;
  /** Patterns of its own, beside those that all languages share. */
  requests?: RequestPattern[];
}

export interface LanguageSource extends Grammar {
  /** Words, phrases and stems (`verif*`) by concept. */
  concepts: Record<string, string[]>;
  brands: BrandSource[];
}

export const HOST_LISTS = ["chat", "open", "appLink", "clickCounter", "social", "tenant", "shortener", "site"] as const;
export type HostList = (typeof HOST_LISTS)[number];

export const EXPRESSIONS = [
  "reference",
  "pointsToLink",
  "leadsToLink",
  "dot",
  "bait",
  "roles",
  "footer",
  "greetsAddress",
  "greetsNobody",
  "government",
  "vetted",
  "nationalEnding",
  "abusedEnding",
  "pageBuilder",
  "riskyFile",
] as const;
export type Expression = (typeof EXPRESSIONS)[number];

export interface LexiconSource {
  /** The brands of the first are known in all the others. */
  languages: LanguageSource[];
  requests: RequestPattern[];
  currenciesBefore: string[];
  currenciesAfter: string[];
  hosts: Partial<Record<HostList, string[]>>;
  /** Regular expressions, matched without regard to letter case. */
  expressions: Partial<Record<Expression, string>>;
}

/** What a compiled lexicon keeps as JSON. The rest is in hash tables. */
export interface LexiconHeader extends Omit<LexiconSource, "languages" | "hosts"> {
  languages: Grammar[];
  concepts: string[];
}

export const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
