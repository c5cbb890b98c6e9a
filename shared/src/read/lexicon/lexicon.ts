import type { ReasonCode } from "../../reasons.ts";
import { signalOf, type Signal } from "../../signal.ts";
import { HashMap } from "../../tables/hash-map.ts";
import { HASH_START, hashMore, hashText, hashWord, spread } from "../../tables/hash.ts";
import { corruptModel, storedArray, type Arrays } from "../../tables/stored.ts";
import type { Currencies } from "../text/scan.ts";
import { ConceptNames, type Concept } from "./concepts.ts";
import { openPhrases, rootOf, type Phrases } from "./phrases.ts";
import {
  escapeRegExp,
  EXPRESSIONS,
  HOST_LISTS,
  type Expression,
  type HostList,
  type LexiconHeader,
  type RequestPattern,
  type Sector,
} from "./source.ts";

export interface Brand {
  name: string;
  sector: Sector;
  domains: string[];
  /** Digits only. */
  numbers: string[];
  /** The languages that list it, one bit each. */
  languages: number;
}

/** A name's entry is its brand's number, counted from 1, above these flags. */
export const ORDINARY = 1;
export const DISTINCTIVE = 2;
export const NAME_BITS = 2;
/** A host's entry is its owner's number above one bit for each list. */
export const HOST_BITS = 12;
export const SHORTEST_DISTINCTIVE = 4;

/** A `RequestPattern` with its defaults filled in and its concepts numbered. */
export interface Pattern {
  signal: Signal;
  /** Whether it asks for something or lures, as opposed to pressing or reassuring. */
  isAsking: boolean;
  reason: ReasonCode | undefined;
  anchor: Concept;
  partners: Concept[] | undefined;
  within: number;
  negatedWithin: number;
  isRequest: boolean;
  needs: Concept[][];
  unless: Concept[];
}

/** A `Grammar`, ready to use. */
export interface Language {
  tag: string;
  index: number;
  /** Its bit, and that of the language it borrows from. */
  reads: number;
  lender: Language | undefined;
  /** Mixed into the hashes of its words, so that they stay apart from those of other languages. */
  salt: number;
  countries: string[];
  countryHints: [country: string, currencies: string[]][];
  verbFollows: boolean;
  negationFollows: boolean;
  /** As hashes. */
  requestLeads: ReadonlySet<number> | undefined;
  phrases: Phrases;
  brandNames: Phrases;
  /** By the number of their anchor. */
  patterns: Pattern[][];
}

/** A model's word lists, ready to use. */
export interface Lexicon {
  languages: Language[];
  concepts: ConceptNames;
  /** By the value of a phrase, less one. */
  listedConcepts: Concept[];
  currencies: Currencies;
  expressions: Record<Expression, RegExp>;
  isListed(list: HostList, host: string): boolean;
  ownerOf(host: string): Brand | undefined;
  /** The brand of a name's entry. */
  brandOf(entry: number): Brand;
  /** The entry of a name as it would stand in a host. */
  labelEntry(labels: string, start?: number, end?: number): number;
  /** The length of the longest distinctive name that starts with the same few letters as stand at `start`. */
  longestLabel(labels: string, start: number): number;
}

const NEVER = "(?!)";
const decoder = new TextDecoder();

function parseJson<Value>(bytes: Uint8Array): Value {
  try {
    return JSON.parse(decoder.decode(bytes)) as Value;
  } catch {
    throw corruptModel("its word lists cannot be read");
  }
}

function openPattern(source: RequestPattern, concepts: ConceptNames): Pattern {
  const {
    signal,
    direction = 1,
    reason,
    within = 0,
    negatedWithin = 0,
    isRequest = false,
    needs = [],
    unless = [],
  } = source;
  const numbered = (names: string[]): Concept[] => names.map((name) => concepts.numberOf(name));
  return {
    signal: signalOf(signal, direction),
    isAsking: /^(?:ask|trick|lure):/.test(signal) && direction !== -1,
    reason,
    anchor: concepts.numberOf(source.anchor),
    partners: source.partners && numbered(source.partners),
    within,
    negatedWithin,
    isRequest,
    needs: needs.map(numbered),
    unless: numbered(unless),
  };
}

function byAnchor(patterns: readonly Pattern[], { names }: ConceptNames): Pattern[][] {
  const grouped = names.map((): Pattern[] => []);
  for (const pattern of patterns) grouped[pattern.anchor]!.push(pattern);
  return grouped;
}

function openLanguages(
  { languages: grammars, requests }: LexiconHeader,
  arrays: Arrays,
  concepts: ConceptNames,
): Language[] {
  const phrases = new HashMap(storedArray(arrays, "phrases", Int32Array));
  const brandNames = new HashMap(storedArray(arrays, "brandNames", Int32Array));
  const open = (pattern: RequestPattern): Pattern => openPattern(pattern, concepts);
  const common = requests.map(open);
  const own = grammars.map((grammar) => grammar.requests?.map(open));
  const shared = byAnchor(common, concepts);
  const languages = grammars.map((grammar, index): Language => ({
    tag: grammar.tag,
    index,
    reads: 1 << index,
    lender: undefined,
    salt: index === 0 ? 0 : hashWord(grammar.tag),
    countries: grammar.countries,
    countryHints: Object.entries(grammar.countryHints ?? {}),
    verbFollows: grammar.verbFollows === true,
    negationFollows: grammar.negationFollows === true,
    requestLeads: grammar.requestLeads && new Set(grammar.requestLeads.map(hashWord)),
    phrases: openPhrases(phrases, rootOf(grammar.tag)),
    brandNames: openPhrases(brandNames, rootOf(grammar.tag)),
    patterns: own[index] ? byAnchor([...own[index], ...common], concepts) : shared,
  }));
  for (const language of languages) {
    language.lender = languages.find(({ tag }) => tag === grammars[language.index]!.borrows);
    if (language.lender) language.reads |= 1 << language.lender.index;
  }
  return languages;
}

function openCurrencies({ currenciesBefore, currenciesAfter }: LexiconHeader): Currencies {
  const after = currenciesAfter.toSorted((first, second) => second.length - first.length).map(escapeRegExp);
  return {
    before: new Set(currenciesBefore.map(hashWord)),
    // A currency with a number straight after it belongs to that number.
    after:
      after.length > 0 ? new RegExp(` ?(?:${after.join("|")})(?!(?<=[a-z])[a-z\\xc0-\\u024f]|\\d)`, "iy") : undefined,
  };
}

export function openLexicon(arrays: Arrays): Lexicon {
  const header = parseJson<LexiconHeader>(storedArray(arrays, "lexicon", Uint8Array));
  const hosts = new HashMap(storedArray(arrays, "hosts", Int32Array));
  const labels = new HashMap(storedArray(arrays, "brandLabels", Int32Array));
  const records = storedArray(arrays, "brands", Uint8Array);
  const ends = storedArray(arrays, "brandEnds", Uint32Array);
  // A message names a brand or two, so each is parsed when first met.
  const brands = new Map<number, Brand>();
  const brand = (number: number): Brand => {
    let found = brands.get(number);
    if (!found)
      brands.set(number, (found = parseJson<Brand>(records.subarray(ends[number - 2] ?? 0, ends[number - 1]))));
    return found;
  };
  const concepts = new ConceptNames();
  const listedConcepts = header.concepts.map((name) => concepts.numberOf(name));
  return {
    languages: openLanguages(header, arrays, concepts),
    concepts,
    listedConcepts,
    currencies: openCurrencies(header),
    expressions: Object.fromEntries(
      EXPRESSIONS.map((name) => [name, new RegExp(header.expressions[name] || NEVER, "i")]),
    ) as Lexicon["expressions"],
    isListed: (list, host) => (hosts.get(hashText(host)) & (1 << HOST_LISTS.indexOf(list))) !== 0,
    ownerOf(host) {
      const number = hosts.get(hashText(host)) >>> HOST_BITS;
      // A name could be chosen to share a listed one's hash.
      return number > 0 && brand(number).domains.includes(host) ? brand(number) : undefined;
    },
    brandOf: (entry) => brand(entry >>> NAME_BITS),
    labelEntry: (text, start, end) => labels.get(spread(hashMore(HASH_START, text, start, end))),
    longestLabel: (text, start) =>
      labels.get(spread(hashMore(hashMore(HASH_START, text, start, start + SHORTEST_DISTINCTIVE), "*"))),
  };
}
