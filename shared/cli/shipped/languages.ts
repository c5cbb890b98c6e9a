// Reads the language folders, and the data that all languages share, into what `compileLexicon` takes.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { ScamcheckError } from "../../src/errors.ts";
import {
  escapeRegExp,
  EXPRESSIONS,
  HOST_LISTS,
  SECTORS,
  type Expression,
  type LanguageSource,
  type LexiconSource,
} from "../../src/read/lexicon/source.ts";
import { plainWord } from "../../src/read/text/characters.ts";
import { REASON_WORDING, type ReasonCode } from "../../src/reasons.ts";
import { DATA_FOLDER } from "../paths.ts";

const words = z.array(z.string());
const some = z._default(words, []);
const expressionsSchema = z._default(z.partialRecord(z.enum(EXPRESSIONS), z.string()), {});
const requestsSchema = z.array(
  z.strictObject({
    signal: z.string(),
    direction: z.optional(z.literal([1, 0, -1])),
    reason: z.optional(z.enum(Object.keys(REASON_WORDING) as ReasonCode[])),
    anchor: z.string(),
    partners: z.optional(words),
    within: z.optional(z.number()),
    negatedWithin: z.optional(z.number()),
    isRequest: z.optional(z.boolean()),
    needs: z.optional(z.array(words)),
    unless: z.optional(words),
  }),
);
const wordsSchema = z.object({
  countries: words,
  countryHints: z.optional(z.record(z.string(), words)),
  borrows: z.optional(z.string()),
  verbFollows: z.optional(z.boolean()),
  requestLeads: z.optional(words),
  negationFollows: z.optional(z.boolean()),
  requests: z.optional(requestsSchema),
  currencies: words,
  concepts: z.record(z.string(), words),
  lists: z.object({ dot: some, via: some, bait: some, roles: some, footer: some, greetsNobody: some }),
  expressions: expressionsSchema,
});
const brandsSchema = z.object({
  brands: z.array(
    z.object({
      names: words.check(z.minLength(1)),
      ordinary: z.optional(words),
      distinctive: z.optional(words),
      sector: z.enum(SECTORS),
      domains: words,
      numbers: z.optional(words),
    }),
  ),
  governmentEndings: some,
  shorteners: some,
  sites: some,
});
const hostsSchema = z.object({ hosts: z.partialRecord(z.enum(HOST_LISTS), words), expressions: expressionsSchema });

/** Its brands are known in every language, and it is assumed when no word shows another. */
const FIRST_LANGUAGE = "en";

/** The tags of the language folders that have word lists. */
export function languageTags(folder: string = DATA_FOLDER): string[] {
  const tags = readdirSync(join(folder, "languages")).filter((tag) =>
    existsSync(join(folder, "languages", tag, "words.json")),
  );
  return [FIRST_LANGUAGE, ...tags.filter((tag) => tag !== FIRST_LANGUAGE).sort()];
}

function readData<Value>(path: string, schema: z.ZodMiniType<Value>, otherwise?: Value): Value {
  if (otherwise && !existsSync(path)) return otherwise;
  const { data, error } = schema.safeParse(JSON.parse(readFileSync(path, "utf8")));
  if (!error) return data;
  throw new ScamcheckError("file-unreadable", `${path} has a wrong or missing "${error.issues[0]!.path.join(".")}".`);
}

/** Alternatives for a regular expression, with and without accents. */
const anyOf = (items: readonly string[]): string =>
  [...new Set(items.flatMap((item) => [item.toLowerCase(), plainWord(item)]))].map(escapeRegExp).join("|");

export function readLexiconSource(folder: string = DATA_FOLDER): LexiconSource {
  const shared = readData(join(folder, "hosts.json"), hostsSchema);
  const all = languageTags(folder).map((tag) => ({
    tag,
    ...readData(join(folder, "languages", tag, "words.json"), wordsSchema),
    ...readData(join(folder, "languages", tag, "brands.json"), brandsSchema, brandsSchema.parse({ brands: [] })),
  }));
  const every = (pick: (language: (typeof all)[number]) => string[] | undefined): string[] =>
    all.flatMap((language) => pick(language) ?? []);

  const fromLists: Partial<Record<Expression, string>> = {
    reference: `(?<![a-z])(?:${anyOf(every(({ concepts }) => concepts.reference).filter((word) => !word.includes("*")))})\\W{0,3}$`,
    dot: anyOf(every(({ lists }) => lists.dot)),
    bait: anyOf(every(({ lists }) => lists.bait)),
    roles: `^(?:${anyOf(every(({ lists }) => lists.roles))})$`,
    footer: anyOf(every(({ lists }) => lists.footer)),
    greetsNobody: anyOf(every(({ lists }) => lists.greetsNobody)),
    government: `(?:^|\\.)(?:${anyOf(every(({ governmentEndings }) => governmentEndings))})$`,
  };
  const expressions = EXPRESSIONS.map((name) => {
    const written = [shared, ...all].map((each) => each.expressions[name]);
    // An empty list would match everywhere.
    const listed = fromLists[name]?.includes("(?:)") ? undefined : fromLists[name];
    return [name, [...written, listed].filter(Boolean).join("|")];
  });
  const languages = all.map((language): LanguageSource => {
    const { lists, concepts, currencies: _currencies, expressions: _expressions, ...rest } = language;
    const { governmentEndings: _endings, shorteners: _shorteners, sites: _sites, ...source } = rest;
    return { ...source, concepts: { ...concepts, via: lists.via } };
  });
  const currencies = [...new Set(every((language) => language.currencies).map((sign) => sign.toLowerCase()))];
  return {
    languages: [...languages, { tag: "und", countries: [], borrows: FIRST_LANGUAGE, concepts: {}, brands: [] }],
    requests: readData(join(folder, "requests.json"), requestsSchema),
    // A word such as "euros" only ever follows its number, and a single letter after one is more often a unit.
    currenciesBefore: currencies.filter((sign) => sign.length <= 4 && !/[\u0e01-\u0e3e\u3040-\ud7a3]/.test(sign)),
    currenciesAfter: currencies.filter((sign) => !/^[a-z]$/.test(sign)),
    hosts: { ...shared.hosts, shortener: every(({ shorteners }) => shorteners), site: every(({ sites }) => sites) },
    expressions: Object.fromEntries(expressions),
  };
}
