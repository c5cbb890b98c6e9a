import { ADVERT_BUCKETS, FAMILY_BUCKETS } from "../../model/scamcheck/features.ts";
import { FAMILY_CLASSES, toBytes } from "../../model/scamcheck/parameters.ts";
import type { Head } from "../../model/scamcheck/wording.ts";
import type { Random } from "../../random.ts";
import type { LabelledRow } from "./rows.ts";
import { fitSvm } from "./svm.ts";

const COST = { advert: 0.5, family: 1 };

/** Adverts against genuine messages. Data with no adverts gives a head that never says advert. */
export function fitAdvert(rows: readonly LabelledRow[], random: Random): Head {
  if (!rows.some(({ example }) => example.label === "advert"))
    return { weights: new Int8Array(ADVERT_BUCKETS), unit: 1, bias: -1 };
  const targets = rows
    .filter(({ example }) => example.label !== "scam")
    .map(({ example, row }) => ({
      row: { buckets: row.buckets.map((bucket) => bucket % ADVERT_BUCKETS), value: row.value },
      positive: example.label === "advert",
      cost: COST.advert * (example.weight ?? 1),
    }));
  return {
    ...fitSvm(targets, { freedom: new Float32Array(ADVERT_BUCKETS).fill(0.4), biasFreedom: 1, random }),
    unit: 1,
  };
}

/** Each family against the others, over topic features of the scams that name one. With none, no family is ever named. */
export function fitFamilies(scams: readonly LabelledRow[], random: Random): Int8Array {
  const count = FAMILY_CLASSES.length;
  const named = scams.filter(
    ({ example }) => example.kind === "other" || FAMILY_CLASSES.some((family) => family === example.kind),
  );
  const table = new Float32Array((FAMILY_BUCKETS + 1) * count);
  const freedom = new Float32Array(FAMILY_BUCKETS).fill(1);
  FAMILY_CLASSES.forEach((family, column) => {
    const targets = named.map(({ example, row }) => ({
      row,
      positive: example.kind === (family ?? "other"),
      cost: COST.family,
    }));
    const { weights, bias } = fitSvm(targets, { freedom, biasFreedom: 1, random });
    weights.forEach((weight, bucket) => (table[bucket * count + column] = weight));
    table[FAMILY_BUCKETS * count + column] = bias;
  });
  return toBytes(table).bytes;
}
