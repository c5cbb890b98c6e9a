import { FAMILY_BUCKETS } from "../../model/scamcheck/features.ts";
import { FAMILY_CLASSES, toBytes } from "../../model/scamcheck/parameters.ts";
import type { Random } from "../../random.ts";
import type { LabelledRow } from "./rows.ts";
import { fitSvm } from "./svm.ts";

const COST = 1;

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
      cost: COST,
    }));
    const { weights, bias } = fitSvm(targets, { freedom, biasFreedom: 1, random });
    weights.forEach((weight, bucket) => (table[bucket * count + column] = weight));
    table[FAMILY_BUCKETS * count + column] = bias;
  });
  return toBytes(table).bytes;
}
