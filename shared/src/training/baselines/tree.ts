// One decision tree of a random forest (Breiman, 2001) on sparse, non-negative features. A split looks only at the
// non-zero cells of its messages; those without the feature stay below the cut without being touched.
import { LEAF } from "../../model/baselines/forest.ts";
import type { Random } from "../../random.ts";
import type { Cells } from "./cells.ts";
import type { Sample } from "./dataset.ts";

export interface TreeData {
  samples: Sample[];
  cells: Cells;
  maxDepth: number;
  minLeaf: number;
}

export interface TreeNode {
  feature: number;
  cut: number;
  /** Counted from the tree's root. */
  above: number;
  share: number;
  /** How much weighted Gini impurity the split removes. */
  gain: number;
}

/** The messages that reach a node: `order[start]` up to `order[end]`, and their weights. */
interface Region {
  start: number;
  end: number;
  total: number;
  scams: number;
}

interface Split {
  feature: number;
  cut: number;
  gain: number;
  /** The number of messages above the cut, and their weights. */
  count: number;
  total: number;
  scams: number;
}

/** A bootstrap sample, kept so that the messages of any node lie side by side. */
interface Draw {
  order: Int32Array;
  /** Each row's place in `order`, or -1 when it was not drawn. */
  place: Int32Array;
  weight: Float64Array;
  /** The weight of a scam, and 0 for other messages. */
  scamWeight: Float64Array;
}

interface Growth extends TreeData, Draw {
  random: Random;
  /** Every feature. */
  deck: Int32Array;
  /** Room for the results of `findCells` and `featuresIn`, which run too often to make arrays. */
  found: Int32Array;
  held: Int32Array;
  isHeld: Uint8Array;
}

const ROUNDING = 1e-9;

const impurity = (scams: number, total: number): number => (total > 0 ? (2 * scams * (total - scams)) / total : 0);

function bootstrap(samples: Sample[], random: Random): Draw {
  const weight = new Float64Array(samples.length);
  for (let drawn = 0; drawn < samples.length; drawn++) {
    const row = Math.floor(random() * samples.length);
    weight[row]! += samples[row]!.weight;
  }
  const order = Int32Array.from(samples.keys()).filter((row) => weight[row]! > 0);
  const place = new Int32Array(samples.length).fill(-1);
  order.forEach((row, at) => (place[row] = at));
  return { order, place, weight, scamWeight: weight.map((value, row) => (samples[row]!.isScam ? value : 0)) };
}

/** About how many cells the region's messages have. */
function sizeOf({ start, end }: Region, { cells, samples }: Growth): number {
  return ((end - start) * cells.row.length) / samples.length;
}

/** Puts a feature's cells within the region into `found`, from the highest value down, and returns their number. */
function findCells(region: Region, feature: number, growth: Growth): number {
  const { start, end } = region;
  const { cells, order, place, found } = growth;
  const first = cells.columnStart[feature]!;
  const last = cells.columnStart[feature + 1]! - 1;
  let count = 0;
  if (last - first < sizeOf(region, growth)) {
    for (let cell = first; cell <= last; cell++) {
      const at = place[cells.row[cell]!]!;
      if (at >= start && at < end) found[count++] = cell;
    }
    return count;
  }
  for (let at = start; at < end; at++) {
    const row = order[at]!;
    for (let listed = cells.rowStart[row]!; listed < cells.rowStart[row + 1]!; listed++) {
      const cell = cells.byRow[listed]!;
      if (cell >= first && cell <= last) found[count++] = cell;
    }
  }
  if (count > 1) found.subarray(0, count).sort();
  return count;
}

/** The features that some message of the region holds. */
function featuresIn({ start, end }: Region, { cells, order, held, isHeld }: Growth): Int32Array {
  let count = 0;
  for (let at = start; at < end; at++) {
    const row = order[at]!;
    for (let listed = cells.rowStart[row]!; listed < cells.rowStart[row + 1]!; listed++) {
      const feature = cells.feature[cells.byRow[listed]!]!;
      if (!isHeld[feature]) held[count++] = feature;
      isHeld[feature] = 1;
    }
  }
  for (let at = 0; at < count; at++) isHeld[held[at]!] = 0;
  return held.subarray(0, count);
}

/** The better of `best` and the best split on this feature. */
function improve(best: Split | undefined, region: Region, feature: number, growth: Growth): Split | undefined {
  const { cells, found, weight, scamWeight, minLeaf } = growth;
  const holders = findCells(region, feature, growth);
  const most = Math.min(holders, region.end - region.start - minLeaf);
  const before = impurity(region.scams, region.total);
  let total = 0;
  let scams = 0;
  for (let count = 1; count <= most; count++) {
    const cell = found[count - 1]!;
    total += weight[cells.row[cell]!]!;
    scams += scamWeight[cells.row[cell]!]!;
    const value = cells.value[cell]!;
    const lower = count < holders ? cells.value[found[count]!]! : 0;
    if (lower === value || count < minLeaf) continue;
    const gain = before - impurity(scams, total) - impurity(region.scams - scams, region.total - total);
    if (best && gain <= best.gain) continue;
    const middle = Math.fround((value + lower) / 2);
    best = { feature, cut: middle < value ? middle : lower, gain, count, total, scams };
  }
  return best;
}

/** How many of `marked` things among `all` turn up in `draws` draws without replacement. */
function hypergeometric(all: number, marked: number, draws: number, random: Random): number {
  // The two counts can change places, so the smaller is the one to step through.
  const [steps, targets] = [Math.min(marked, draws), Math.max(marked, draws)];
  let hits = 0;
  for (let step = 0; step < steps; step++) if (random() * (all - step) < targets - hits) hits++;
  return hits;
}

/**
 * The features to draw from, and how many to try: the square root of the number of features. A small region holds
 * few of them, so it draws only from those, as many as a draw from all would have brought.
 */
function candidatesFor(region: Region, growth: Growth): { deck: Int32Array; wanted: number } {
  const { deck, cells, random } = growth;
  const wanted = Math.floor(Math.sqrt(deck.length));
  const cellsOfWanted = (wanted * cells.row.length) / deck.length;
  if (sizeOf(region, growth) >= cellsOfWanted) return { deck, wanted };
  const held = featuresIn(region, growth);
  return { deck: held, wanted: hypergeometric(deck.length, held.length, wanted, random) };
}

/** Goes on drawing past the wanted number of features while none of them can split the region. */
function bestSplit(region: Region, growth: Growth): Split | undefined {
  const { deck, wanted } = candidatesFor(region, growth);
  let best: Split | undefined;
  for (let drawn = 0; drawn < deck.length && (drawn < wanted || !best); drawn++) {
    const picked = drawn + Math.floor(growth.random() * (deck.length - drawn));
    const feature = deck[picked]!;
    deck[picked] = deck[drawn]!;
    deck[drawn] = feature;
    best = improve(best, region, feature, growth);
  }
  return best;
}

/** Moves the messages above the cut to the end of the region, and returns the regions below and above. */
function divide(region: Region, split: Split, growth: Growth): [Region, Region] {
  const { cells, order, place, found } = growth;
  findCells(region, split.feature, growth);
  let boundary = region.end;
  for (let at = 0; at < split.count; at++) {
    const row = cells.row[found[at]!]!;
    const displaced = order[--boundary]!;
    order[place[row]!] = displaced;
    place[displaced] = place[row]!;
    order[boundary] = row;
    place[row] = boundary;
  }
  return [
    { start: region.start, end: boundary, total: region.total - split.total, scams: region.scams - split.scams },
    { start: boundary, end: region.end, total: split.total, scams: split.scams },
  ];
}

/** Returns the nodes in preorder. */
export function growTree(data: TreeData, random: Random): TreeNode[] {
  const draw = bootstrap(data.samples, random);
  const features = data.cells.columnStart.length - 1;
  const growth: Growth = {
    ...data,
    ...draw,
    random,
    deck: new Int32Array(features).map((_, feature) => feature),
    found: new Int32Array(draw.order.length),
    held: new Int32Array(features),
    isHeld: new Uint8Array(features),
  };
  const root: Region = { start: 0, end: draw.order.length, total: 0, scams: 0 };
  for (const row of draw.order) {
    root.total += draw.weight[row]!;
    root.scams += draw.scamWeight[row]!;
  }

  const nodes: TreeNode[] = [];
  // Trees on words grow too deep for recursion.
  const waiting: { region: Region; depth: number; parent?: TreeNode }[] = [{ region: root, depth: 0 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { region, depth, parent } = next;
    if (parent) parent.above = nodes.length;
    const share = Math.min(1, Math.max(0, region.scams / region.total || 0));
    const canSplit =
      impurity(region.scams, region.total) > ROUNDING &&
      depth < data.maxDepth &&
      region.end - region.start >= 2 * data.minLeaf;
    const split = canSplit ? bestSplit(region, growth) : undefined;
    const node = { feature: split?.feature ?? LEAF, cut: split?.cut ?? 0, above: 0, share, gain: split?.gain ?? 0 };
    nodes.push(node);
    if (!split) continue;
    const [below, above] = divide(region, split, growth);
    waiting.push({ region: above, depth: depth + 1, parent: node }, { region: below, depth: depth + 1 });
  }
  return nodes;
}
