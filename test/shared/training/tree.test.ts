import { expect, test } from "vitest";
import { LEAF } from "../../../shared/src/model/baselines/forest.ts";
import { seededRandom } from "../../../shared/src/random.ts";
import { cellsOf } from "../../../shared/src/training/baselines/cells.ts";
import type { Sample } from "../../../shared/src/training/baselines/dataset.ts";
import { growTree } from "../../../shared/src/training/baselines/tree.ts";

/** Messages of a few common and many rare words, with labels that no word explains, so that trees grow deep. */
function noise(count: number, featureCount: number): Sample[] {
  const random = seededRandom(7);
  return Array.from({ length: count }, () => {
    const features = [...new Set(Array.from({ length: 8 }, () => Math.floor(random() ** 4 * featureCount)))];
    const values = features.map(() => 1 + Math.floor(random() * 3));
    return { features, values, isScam: random() < 0.4, weight: 1 };
  });
}

const valueOf = ({ features, values }: Sample, feature: number): number => values[features.indexOf(feature)] ?? 0;
const shareOf = (samples: Sample[]): number => samples.filter(({ isScam }) => isScam).length / samples.length;
const impurity = (samples: Sample[]): number => 2 * samples.length * shareOf(samples) * (1 - shareOf(samples)) || 0;

test("each node, large or small, has the best cut of its feature, and each leaf is pure", () => {
  const samples = noise(600, 400);
  const nodes = growTree({ samples, cells: cellsOf(samples, 400), maxDepth: Infinity, minLeaf: 1 }, seededRandom(1));

  function check(node: number, reached: Sample[]): void {
    const { feature, cut, gain, share, above } = nodes[node];
    expect(share).toBeCloseTo(shareOf(reached), 9);
    if (feature === LEAF) return expect(impurity(reached)).toBe(0);
    const upTo = (limit: number) => reached.filter((sample) => valueOf(sample, feature) <= limit);
    const over = (limit: number) => reached.filter((sample) => valueOf(sample, feature) > limit);
    const gainAt = (limit: number) => impurity(reached) - impurity(upTo(limit)) - impurity(over(limit));
    expect(gain).toBeCloseTo(gainAt(cut), 9);
    expect(gain).toBeCloseTo(Math.max(...[0, 1, 2].map(gainAt)), 9);
    check(node + 1, upTo(cut));
    check(above, over(cut));
  }
  const again = seededRandom(1);
  const bootstrap = samples.map(() => samples[Math.floor(again() * samples.length)]);
  check(0, bootstrap);
  expect(nodes.length).toBeGreaterThan(200);
});

test("a small node does not search through the words that it lacks", () => {
  const samples = noise(3000, 10_000);
  const random = seededRandom(1);
  let draws = 0;
  const data = { samples, cells: cellsOf(samples, 10_000), maxDepth: Infinity, minLeaf: 1 };
  const nodes = growTree(data, () => (draws++, random()));
  // Drawing from all features would take 100 draws at each split, and hundreds where two messages are left.
  expect(draws / nodes.length).toBeLessThan(100);
});
