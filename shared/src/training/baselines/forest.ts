import type { Example } from "../../message.ts";
import { EMAIL_COUNTS, featureCount, storedSpace, visitTokens, wordHash } from "../../model/baselines/word-features.ts";
import { storedArray } from "../../tables/stored.ts";
import type { Weights } from "../../model/file/types.ts";
import { seededRandom } from "../../random.ts";
import { cellsOf } from "./cells.ts";
import { buildDataset, readingFor, toWeights } from "./dataset.ts";
import type { BaselineOptions } from "./options.ts";
import { growTree, type TreeNode } from "./tree.ts";

const FEATURES_REPORTED = 30;

/** Adds each feature's share of the impurity that the tree removes. */
function addImportance(importance: Float64Array, tree: readonly TreeNode[]): void {
  const splits = tree.filter(({ gain }) => gain > 0);
  const removed = splits.reduce((sum, { gain }) => sum + gain, 0);
  for (const { feature, gain } of splits) importance[feature]! += gain / removed;
}

/** A large forest has millions of nodes, so each tree leaves its objects behind as soon as it is grown. */
function packed(tree: readonly TreeNode[], root: number) {
  return {
    feature: new Int32Array(tree.map(({ feature }) => feature)),
    cut: new Float32Array(tree.map(({ cut }) => cut)),
    above: new Uint32Array(tree.map(({ above }) => root + above)),
    share: new Float32Array(tree.map(({ share }) => share)),
  };
}

export function trainForest(examples: readonly Example[], options: BaselineOptions = {}, seed: number = 1): Weights {
  const { trees: treeCount = 100, maxDepth = Infinity, minLeaf = 1 } = options;
  const { space, samples } = buildDataset(examples, readingFor(examples), options);
  const data = { samples, cells: cellsOf(samples, featureCount(space)), maxDepth, minLeaf };
  const random = seededRandom(seed);
  const importance = new Float64Array(featureCount(space));
  const roots = new Uint32Array(treeCount);
  let nodeCount = 0;
  const trees = Array.from(roots, (_, at) => {
    const tree = growTree(data, random);
    addImportance(importance, tree);
    roots[at] = nodeCount;
    nodeCount += tree.length;
    return packed(tree, roots[at]);
  });

  const nodes = {
    feature: new Int32Array(nodeCount),
    cut: new Float32Array(nodeCount),
    above: new Uint32Array(nodeCount),
    share: new Float32Array(nodeCount),
  };
  trees.forEach((tree, at) => {
    for (const name of ["feature", "cut", "above", "share"] as const) nodes[name].set(tree[name], roots[at]);
  });
  const total = importance.reduce((sum, value) => sum + value, 0) || 1;
  const arrays = { roots, ...nodes, importance: Float32Array.from(importance, (value) => value / total) };
  return toWeights("forest", space, {}, arrays);
}

/** A forest's most important features. It stores only hashes, so the words come from the examples it was fitted to. */
export function featureImportance(
  forest: Weights,
  examples: readonly Example[],
): { feature: string; importance: number }[] {
  const space = storedSpace(forest);
  const importance = storedArray(forest.arrays, "importance", Float32Array, featureCount(space));
  const words = new Map<number, string>();
  for (const { text } of examples) visitTokens(space.reading, text, (token) => words.set(wordHash(token), token));
  const nameOf = (feature: number): string =>
    EMAIL_COUNTS[feature - space.words.length] ?? words.get(space.words[feature]!) ?? "";
  return [...importance.keys()]
    .filter((feature) => importance[feature]! > 0)
    .sort((first, second) => importance[second]! - importance[first]!)
    .slice(0, FEATURES_REPORTED)
    .map((feature) => ({ feature: nameOf(feature), importance: importance[feature]! }));
}
