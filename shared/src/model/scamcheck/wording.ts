import { assurance, warning, withValue } from "../../signal.ts";
import type { Finding } from "../../signals/common/finding.ts";
import type { Tokens } from "../../read/text/tokens.ts";
import type { Constants } from "./constants.ts";
import { featureValue, type Features, type WordingFeatures } from "./features.ts";
import { withoutPadding } from "./padding.ts";

/** A linear model over buckets. A shorter table, whose size is a power of two, is wrapped round. */
export interface Head {
  weights: Int8Array | Float32Array;
  /** The real weight of a stored 1. */
  unit: number;
  bias: number;
}

function maskOf({ length }: Head["weights"]): number {
  return (length & (length - 1)) === 0 ? length - 1 : -1;
}

/** The sum of each token's weights. */
export function tokenScores(
  tokens: Tokens,
  { buckets, count, ends }: WordingFeatures,
  { weights, unit }: Head,
): Float64Array {
  const mask = maskOf(weights);
  // Running sums first: without a branch between them, the processor fetches many weights at once.
  const sums = tokens.buffers.floats(count + 1);
  for (let at = 0, sum = (sums[0] = 0); at < count;) {
    sum += weights[buckets[at]! & mask]!;
    sums[++at] = sum;
  }
  const scores = tokens.buffers.floats(tokens.count);
  for (let at = 0, first = 0; at < tokens.count; first = ends[at++]!)
    scores[at] = (sums[ends[at]!]! - sums[first]!) * unit;
  return scores;
}

export function total({ count }: Tokens, scores: Float64Array, { value }: Features, { bias }: Head): number {
  let sum = 0;
  for (let at = 0; at < count; at++) sum += scores[at]!;
  return sum * value + bias;
}

/** The score of the whole text, for a head whose tokens' shares are not needed. */
export function scoreOf({ buckets, count, value }: Features, { weights, unit, bias }: Head): number {
  const mask = maskOf(weights);
  let sum = 0;
  for (let at = 0; at < count; at++) sum += weights[buckets[at]! & mask]!;
  return sum * unit * value + bias;
}

/** The largest sum of the scores of at most `longest` tokens in a row. */
function strongestRun({ count }: Tokens, scores: Float64Array, longest: number): number {
  let best = 0;
  for (let first = 0; first < count; first++) {
    // A run that reaches the end does no better for starting after a positive score.
    if (scores[first]! <= 0 || (first > 0 && scores[first - 1]! > 0 && first + longest > count)) continue;
    const end = Math.min(count, first + longest);
    for (let last = first, sum = 0; last < end && sum >= 0; last++) if ((sum += scores[last]!) > best) best = sum;
  }
  return best;
}

const WHOLE = warning("wording:whole");
const PASSAGE = warning("wording:passage");
const ADVERT = assurance("wording:advert");

export interface WordingHeads {
  /** Scams against everything else. */
  wording: Head;
  /** Adverts against everything else. */
  advert: Head;
}

/**
 * The wording as the second stage sees it: the whole, with padding discounted. A text also has its worst passage and its
 * likeness to marketing, which earn nothing on e-mail: any long letter has one alarming passage, and phishing wears a
 * newsletter's footer.
 */
export function wordingFinding(
  tokens: Tokens,
  scores: Float64Array,
  features: WordingFeatures,
  advertScore: number | undefined,
  { wording: head, constants }: { wording: Head; constants: Constants },
): Finding {
  const { unpaddedShare, wordingFloor, passageTokens, passageValue, advertFrom, advertTo } = constants;
  let whole = total(tokens, scores, features, head);
  const middle = withoutPadding(tokens, scores);
  if (middle) whole += unpaddedShare * (middle.sum * featureValue(middle.words) + head.bias - whole);
  const signals = [withValue(WHOLE, Math.max(wordingFloor, whole))];
  if (advertScore === undefined) return { signals };
  signals.push(withValue(PASSAGE, strongestRun(tokens, scores, passageTokens) * passageValue));
  if (advertScore > advertFrom) signals.push(withValue(ADVERT, Math.min(advertTo, advertScore) - advertFrom));
  return { signals };
}
