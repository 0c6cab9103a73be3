// Painting the cells of one of `gosper`'s nodes.

import type { TreeNode } from "../../../generated/types";
import type { Explanation } from "../../../shared/protocol/substeps";
import type { Box } from "../labels";

const ALIVE = 1;

const indexes = new WeakMap<Explanation, Map<number, TreeNode>>();

export function nodeOf(explanation: Explanation, number: number): TreeNode | undefined {
  const index = indexes.get(explanation) ?? new Map(explanation.nodes.map((node) => [node.number, node]));
  indexes.set(explanation, index);
  return index.get(number);
}

/** The live cells of a node that fills `square`. A part no wider than `finest` is one box. Parts outside `within` are left out. */
export function liveBoxes(
  explanation: Explanation,
  number: number,
  square: Box,
  finest: number,
  within = square,
): Box[] {
  const [x, y, side] = square;
  const node = nodeOf(explanation, number);
  const isSeen = x < within[0] + within[2] && within[0] < x + side && y < within[1] + within[3] && within[1] < y + side;
  if (!isSeen || (node ? node.isEmpty : number !== ALIVE)) return [];
  if (!node || side <= finest) return [square];
  const half = side / 2;
  return node.quarters.flatMap((quarter, i) =>
    liveBoxes(explanation, quarter, [x + half * (i & 1), y + half * (i >> 1), half, half], finest, within),
  );
}
