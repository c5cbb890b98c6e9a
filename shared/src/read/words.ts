// From a text to its tokens, each in its language.
import type { Buffers } from "../tables/buffers.ts";
import { phoneSpans } from "./contacts/phones.ts";
import { likelyLanguages, lookUpWords, markLanguages, type Vocabulary } from "./language.ts";
import type { Lexicon } from "./lexicon/lexicon.ts";
import { findFoldedLinks, type Link } from "./links/find.ts";
import { fold, type Disguise, type Folded } from "./text/fold.ts";
import { repairTokens } from "./text/repair.ts";
import { readTokens, type Whole } from "./text/scan.ts";
import { Type, type Tokens } from "./text/tokens.ts";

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
  return wholes.length > 1 ? wholes.sort((first, second) => first.start - second.start) : wholes;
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
export function readWords(text: string, tokens: Tokens, { lexicon, vocabulary }: Reader): Disguise[] {
  lookUpWords(tokens, vocabulary);
  const candidates = likelyLanguages(tokens, lexicon.languages);
  // With its words disguised, a text in the first language shows no language at all.
  const reads = candidates.reduce((bits, language) => bits | language.reads, 1);
  const { disguises, hasNewWords } = repairTokens(text, tokens, (hash) => (vocabulary.languagesOf(hash) & reads) !== 0);
  if (hasNewWords) lookUpWords(tokens, vocabulary);
  const likely = disguises.length > 0 ? likelyLanguages(tokens, lexicon.languages) : candidates;
  markLanguages(text, tokens, likely, vocabulary);
  return disguises;
}
