import { WORDING_BUCKETS, WORDING_GROUPS, type WordingGroup } from "../../model/scamcheck/features.ts";
import type { Head } from "../../model/scamcheck/wording.ts";
import type { Random } from "../../random.ts";
import type { LabelledRow } from "./rows.ts";
import { fitSvm, type Target } from "./svm.ts";

const GROUP_SCALE: Record<WordingGroup, number> = { words: 1, pairs: 0.7, characters: 0.25, concepts: 1 };
const COST = 0.3;
/** How much of a feature's freedom depends on its leaning. */
const LEANING_SHARE = 0.7;
/** The rarity, in natural logarithms, that leaves a feature's freedom unchanged. */
const USUAL_RARITY = 5;
/** The final weights blend the SVM's with those of naive Bayes, which hold up better on unfamiliar traffic. */
const BLEND = { svm: 0.88, bayes: 0.03 };
const CROP = { kept: 0.6, cost: 0.5, most: 30_000 };

/** Each bucket's weighted count in the scams or in the other messages, as a share of that class. */
function sharesOf(rows: readonly LabelledRow[], scams: boolean): { shares: Float32Array; total: number } {
  const counts = new Float32Array(WORDING_BUCKETS);
  let total = 1;
  for (const { example, row } of rows) {
    if ((example.label === "scam") !== scams) continue;
    const weight = example.weight ?? 1;
    total += weight;
    for (let at = 0; at < row.buckets.length; at++) counts[row.buckets[at]!]! += weight;
  }
  return { shares: counts.map((count) => count / total), total };
}

/**
 * A feature's weight may grow more freely the rarer it is, as with TF-IDF, and the more it leans to one class.
 * The leaning and the blend follow Wang and Manning, "Baselines and Bigrams" (ACL 2012).
 */
function statisticsOf(
  rows: readonly LabelledRow[],
  without: readonly string[],
): { freedom: Float32Array; bayes: Float32Array } {
  const [scams, others] = [sharesOf(rows, true), sharesOf(rows, false)];
  const smoothing = 2 / (scams.total + others.total);
  const freedom = new Float32Array(WORDING_BUCKETS);
  const bayes = new Float32Array(WORDING_BUCKETS);
  for (const group of Object.keys(WORDING_GROUPS) as WordingGroup[]) {
    if (without.includes(group)) continue;
    const { start, size } = WORDING_GROUPS[group];
    for (let bucket = start; bucket < start + size; bucket++) {
      const inScams = scams.shares[bucket]! + smoothing;
      const inOthers = others.shares[bucket]! + smoothing;
      const leaning = Math.log(inScams / inOthers);
      const rarity = Math.log(1 + 2 / (inScams + inOthers)) / USUAL_RARITY;
      bayes[bucket] = GROUP_SCALE[group] * leaning;
      freedom[bucket] = GROUP_SCALE[group] * (1 - LEANING_SHARE + LEANING_SHARE * Math.abs(leaning)) * rarity ** 2;
    }
  }
  return { freedom, bayes };
}

/** A stretch of a message. Learning from parts spreads the weights, so that a clipped or reworded scam still scores. */
function cropped({ row: { buckets, value }, positive, cost }: Target, random: Random): Target {
  const length = Math.ceil(buckets.length * CROP.kept);
  const start = Math.floor(random() * (buckets.length - length + 1));
  return {
    row: { buckets: buckets.subarray(start, start + length), value: value / Math.sqrt(CROP.kept) },
    positive,
    cost: cost * CROP.cost,
  };
}

/** Scams against everything else, by wording alone. `without` names groups of features to leave out. */
export function fitWording(rows: readonly LabelledRow[], without: readonly string[], random: Random): Head {
  const whole = rows.map(({ example, row }): Target => ({
    row,
    positive: example.label === "scam",
    cost: COST * (example.weight ?? 1),
  }));
  const crops = whole.filter(() => random() * whole.length < CROP.most).map((target) => cropped(target, random));
  const { freedom, bayes } = statisticsOf(rows, without);
  const { weights, bias } = fitSvm([...whole, ...crops], { freedom, biasFreedom: 1, random });
  return { weights: weights.map((weight, bucket) => BLEND.svm * weight + BLEND.bayes * bayes[bucket]!), unit: 1, bias };
}
