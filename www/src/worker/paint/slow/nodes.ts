// Painting the cells of one of `gosper`'s nodes.

import type { TreeNode } from "../../../generated/types";
import type { Explanation } from "../../../shared/protocol/substeps";
import { type Box, overlaps } from "../labels";

const [DEAD, ALIVE] = [0, 1];

const indexes = new WeakMap<Explanation, Map<number, TreeNode>>();

export function nodeOf(explanation: Explanation, number: number): TreeNode | undefined {
  const index = indexes.get(explanation) ?? new Map(explanation.nodes.map((node) => [node.number, node]));
  indexes.set(explanation, index);
  return index.get(number);
}

export interface Picture {
  live: Box[];
  /** The parts that a very large explanation had no room to describe. */
  unknown: Box[];
}

/** A node that fills `square`. A part no wider than `finest` is one box. Parts outside `within` are left out. */
export function pictureOf(
  explanation: Explanation,
  number: number,
  square: Box,
  finest: number,
  within = square,
): Picture {
  const picture: Picture = { live: [], unknown: [] };
  const add = (number: number, box: Box): void => {
    const [[x, y, side], node] = [box, nodeOf(explanation, number)];
    if (number === DEAD || node?.isEmpty || !overlaps(box, within)) return;
    if (!node || side <= finest) {
      picture[node || number === ALIVE ? "live" : "unknown"].push(box);
      return;
    }
    const half = side / 2;
    for (const [i, quarter] of node.quarters.entries())
      add(quarter, [x + half * (i & 1), y + half * (i >> 1), half, half]);
  };
  add(number, square);
  return picture;
}
