import { buildHashMap } from "../../tables/hash-map.ts";
import { hashText } from "../../tables/hash.ts";
import type { Arrays } from "../../tables/stored.ts";
import { plainWord } from "../text/characters.ts";
import { DISTINCTIVE, HOST_BITS, NAME_BITS, ORDINARY, SHORTEST_DISTINCTIVE, type Brand } from "./lexicon.ts";
import { PhraseEntries, rootOf } from "./phrases.ts";
import { HOST_LISTS, type LanguageSource, type LexiconHeader, type LexiconSource } from "./source.ts";

/** Names this long are not met inside other words by chance. */
const DISTINCTIVE_LENGTH = 6;

const encoder = new TextEncoder();
const keyOf = (text: string): number => hashText(text) | 1;

/** One brand for each name, with the domains that all languages give it. */
function compileBrands(languages: readonly LanguageSource[], phrases: PhraseEntries): [Brand[], Map<number, number>] {
  const brands: Brand[] = [];
  const indexes = new Map<string, number>();
  const labels = new Map<number, number>();
  languages.forEach(({ tag, brands: own }, language) => {
    for (const { names, ordinary = [], distinctive = [], sector, domains, numbers = [] } of own) {
      const id = plainWord(names[0]!);
      if (!indexes.has(id))
        indexes.set(id, brands.push({ name: names[0]!, sector, domains: [], numbers: [], languages: 0 }));
      const number = indexes.get(id)!;
      const brand = brands[number - 1]!;
      brand.domains = [...new Set([...brand.domains, ...domains])];
      brand.numbers.push(...numbers.map((written) => written.replace(/\D/g, "")));
      brand.languages |= 1 << language;
      for (const name of names) {
        const label = plainWord(name).replace(/[^a-z\d]/g, "");
        const isLong = label.length >= DISTINCTIVE_LENGTH || distinctive.includes(name);
        const entry = (number << NAME_BITS) | (ordinary.includes(name) ? ORDINARY : isLong ? DISTINCTIVE : 0);
        phrases.add(rootOf(tag), name, entry);
        // A name in another script leaves a stray letter or none.
        if (/[^\0-\u036f]/.test(name)) continue; // oxlint-disable-line no-control-regex
        if (!labels.has(keyOf(label))) labels.set(keyOf(label), entry);
        if (entry & DISTINCTIVE) {
          const start = keyOf(`${label.slice(0, SHORTEST_DISTINCTIVE)}*`);
          labels.set(start, Math.max(label.length, labels.get(start) ?? 0));
        }
      }
    }
  });
  return [brands, labels];
}

function compileHosts(hosts: LexiconSource["hosts"], brands: readonly Brand[]): Map<number, number> {
  const entries = new Map<number, number>();
  brands.forEach(({ domains }, index) => {
    for (const domain of domains) if (!entries.has(keyOf(domain))) entries.set(keyOf(domain), (index + 1) << HOST_BITS);
  });
  HOST_LISTS.forEach((list, bit) => {
    for (const host of hosts[list] ?? []) entries.set(keyOf(host), (entries.get(keyOf(host)) ?? 0) | (1 << bit));
  });
  return entries;
}

/** The tables that `openLexicon` reads. */
export function compileLexicon({ languages, hosts, ...rest }: LexiconSource): Arrays {
  const concepts = [...new Set(languages.flatMap((language) => Object.keys(language.concepts)))];
  const phrases = new PhraseEntries();
  for (const { tag, concepts: own } of languages) {
    for (const [concept, words] of Object.entries(own))
      for (const word of words) phrases.add(rootOf(tag), word, concepts.indexOf(concept) + 1);
  }
  const names = new PhraseEntries();
  const [brands, labels] = compileBrands(languages, names);
  const records = brands.map((brand) => JSON.stringify(brand));
  const grammars = languages.map(({ concepts: _concepts, brands: _brands, ...grammar }) => grammar);
  let end = 0;
  return {
    lexicon: encoder.encode(JSON.stringify({ ...rest, languages: grammars, concepts } satisfies LexiconHeader)),
    phrases: buildHashMap(phrases),
    brandNames: buildHashMap(names),
    hosts: buildHashMap(compileHosts(hosts, brands)),
    brandLabels: buildHashMap(labels),
    brands: encoder.encode(records.join("")),
    brandEnds: Uint32Array.from(records, (record) => (end += encoder.encode(record).length)),
  };
}

/** For a model that was trained without word lists. */
export const NO_WORDS: LexiconSource = {
  languages: [{ tag: "und", countries: [], concepts: {}, brands: [] }],
  requests: [],
  currenciesBefore: [],
  currenciesAfter: [],
  hosts: {},
  expressions: {},
};
