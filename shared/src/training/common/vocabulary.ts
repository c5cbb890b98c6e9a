import scoring from "../../../data/scoring.json" with { type: "json" };
import type { Example } from "../../message.ts";
import type { Model } from "../../model/file/types.ts";
import { openVocabulary, type StoredVocabulary } from "../../model/file/vocabulary.ts";
import {
  isWord,
  likelyLanguages,
  lookUpWords,
  markLanguages,
  stemKey,
  UNREAD,
  weightOf,
  wordKey,
  type Vocabulary,
} from "../../read/language.ts";
import type { Lexicon } from "../../read/lexicon/lexicon.ts";
import { openKnowledge, type Knowledge } from "../../read/links/knowledge.ts";
import { scanText, type Reader } from "../../read/words.ts";
import type { Tokens } from "../../read/text/tokens.ts";
import { Buffers } from "../../tables/buffers.ts";
import { buildHashSet, slotOf } from "../../tables/hash-set.ts";
import type { Arrays } from "../../tables/stored.ts";

/** For each language. */
const MOST_WORDS = 30_000;
/** A word belongs to a language that uses it at least this often, beside the one that uses it most. */
const LEAST_RELATIVE_USE = 0.04;
/** No more than this share of texts like the training ones may be turned away as unreadable. */
const UNREADABLE_SHARE = 0.01;
const COVERAGE_SAMPLE = 3000;

/** For each language, in how many messages each word and stem is used. */
type Uses = Map<number, number>[];

interface Word {
  language: number;
  key: number;
  stem: number | undefined;
  weight: number;
}

/** The words of a text that are in a language. */
function wordsOf(tokens: Tokens): Word[] {
  const words: Word[] = [];
  for (let at = 0; at < tokens.count; at++) {
    const language = tokens.language[at]!;
    if (isWord(tokens, at) && language !== UNREAD)
      words.push({ language, key: wordKey(tokens, at), stem: stemKey(tokens, at), weight: weightOf(tokens, at) });
  }
  return words;
}

function countWords(words: readonly Word[], uses: Uses, sizes: number[]): void {
  const counted = new Set<number>();
  for (const word of words) {
    sizes[word.language]!++;
    const own = uses[word.language]!;
    for (const key of [word.key, word.stem]) {
      if (key === undefined || counted.has(key)) continue;
      counted.add(key);
      own.set(key, (own.get(key) ?? 0) + 1);
    }
  }
}

function toTables(uses: Uses, sizes: readonly number[]): Pick<StoredVocabulary, "words" | "languages"> {
  const rateIn = (language: number, key: number): number => (uses[language]!.get(key) ?? 0) / (sizes[language] || 1);
  const masks = new Map<number, number>();
  uses.forEach((own, language) => {
    const common = [...own].filter(([, count]) => count >= 2).sort((first, second) => second[1] - first[1]);
    for (const [key] of common.slice(0, MOST_WORDS)) {
      const highest = Math.max(...uses.map((other, index) => ((other.get(key) ?? 0) >= 2 ? rateIn(index, key) : 0)));
      if (rateIn(language, key) >= LEAST_RELATIVE_USE * highest)
        masks.set(key, (masks.get(key) ?? 0) | (1 << language));
    }
  });
  const words = buildHashSet(masks.keys());
  const languages = new (uses.length > 16 ? Uint32Array : Uint16Array)(words.length);
  for (const [key, mask] of masks) languages[slotOf(words, key)]! |= mask;
  return { words, languages };
}

/** Each text is measured as if it had been left out, so a small training set lowers the bar. */
function lowestCoverage(sample: readonly Word[][], uses: Uses): number {
  const coverages = sample.flatMap((text) => {
    let words = 0;
    let known = 0;
    for (const { key, weight } of text) {
      words += weight;
      if (uses.some((own) => (own.get(key) ?? 0) > 2)) known += weight;
    }
    return words < scoring.fewestWords ? [] : known / words;
  });
  const lowest = coverages.sort((first, second) => first - second)[Math.floor(coverages.length * UNREADABLE_SHARE)];
  return Math.max(0.01, Math.min(scoring.leastCoverage, lowest ?? 0));
}

/**
 * Words of examples without a `language` go to the language that `guide` sees in their passage. Where it sees none,
 * they go to `otherwise`.
 */
function learn(
  examples: readonly Example[],
  lexicon: Lexicon,
  guide: Vocabulary | undefined,
  otherwise: number,
): StoredVocabulary {
  const { languages } = lexicon;
  const uses: Uses = languages.map(() => new Map());
  const sizes = languages.map(() => 0);
  const sample: Word[][] = [];
  const buffers = new Buffers();
  const stride = Math.ceil(examples.length / COVERAGE_SAMPLE);
  examples.forEach((example, index) => {
    const { folded, tokens } = scanText(example.text, lexicon, buffers.reuse());
    const given = languages.findIndex(({ tag }) => tag === example.language);
    if (given < 0 && guide) {
      lookUpWords(tokens, guide);
      markLanguages(folded.text, tokens, likelyLanguages(tokens, languages), guide);
    }
    for (let at = 0; at < tokens.count; at++) {
      if (given >= 0) tokens.language[at] = given;
      else if (!guide || tokens.language[at] === UNREAD) tokens.language[at] = otherwise;
    }
    const words = wordsOf(tokens);
    countWords(words, uses, sizes);
    if (index % stride === 0) sample.push(words);
  });
  return { ...toTables(uses, sizes), leastCoverage: lowestCoverage(sample, uses), fewestWords: scoring.fewestWords };
}

/** For a corpus in known languages: the examples that name theirs show those of the rest, and other words are left out. */
export function learnLanguages(examples: readonly Example[], lexicon: Lexicon): StoredVocabulary {
  const named = examples.filter(({ language }) => language);
  const { leastCoverage } = scoring;
  const guide = openVocabulary({ ...learn(named, lexicon, undefined, UNREAD), leastCoverage });
  return { ...learn(examples, lexicon, guide, UNREAD), leastCoverage };
}

export interface Prepared {
  knowledge: Arrays;
  lookups: Knowledge;
  vocabulary: StoredVocabulary;
  reader: Reader;
}

/**
 * How a new model will read: with the word lists of `base`, and the words of its own examples. Those in a language
 * that `base` does not know count as the last of its languages, `und`.
 */
export function prepareReading(examples: readonly Example[], base?: Model, given?: StoredVocabulary): Prepared {
  const knowledge = base?.knowledge ?? {};
  const lookups = openKnowledge(knowledge);
  const { lexicon } = lookups;
  const guide = lexicon.languages.length > 1 ? Object.values(base!.scorers)[0]?.reader.vocabulary : undefined;
  const vocabulary = given ?? learn(examples, lexicon, guide, lexicon.languages.length - 1);
  return { knowledge, lookups, vocabulary, reader: { lexicon, vocabulary: openVocabulary(vocabulary) } };
}
