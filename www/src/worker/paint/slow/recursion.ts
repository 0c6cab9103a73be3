// One node of `gosper`, drawn apart.
//
//   node 40       nine squares     their results     four squares     the answer
//   +------+       □  □  □           +-+-+-+           □    □          +--+--+
//   |      |  ->   □  □  □     ->    +-+-+-+     ->               ->   +--+--+
//   +------+       □  □  □           +-+-+-+           □    □          +--+--+

import type { DrawnSubstep, Rect } from "../../../generated/types";
import { type Explanation, endOf, parentOf } from "../../../shared/protocol/substeps";
import type { Box } from "../labels";
import { frame } from "../pen";
import { inkOf, type Moment, type Plate, type Shade, softInk, type Target } from "./inks";
import { pictureOf } from "./nodes";

export const RECURSION_HEIGHT = 152;

/** The room for a group's two lines of caption, and for the number under a square. */
const [CAPTION, NUMBER] = [30, 12];

/** Each group's share of the width. */
const SHARES = [0.7, 1, 0.85, 0.85, 0.7];

/** One of the nine or the four, as far as the reader has seen. */
interface Square {
  node?: number;
  result?: number;
  /** The substep that asks for its result. */
  index?: number;
}

const KIND_SHADES: Record<string, Shade> = { hit: "cool", miss: "warm" };

/** The miss whose parts are shown. A 4×4 node has none, so it is shown as one of its parent's. */
export function nodeInHand({ explanation, index }: Moment): number {
  const parent = parentOf(explanation, index) ?? index;
  return explanation.substeps[index]?.substep.kind === "base" ? (parentOf(explanation, parent) ?? parent) : parent;
}

/** The substep that shows how a square's result was worked out: for a hit, that is an earlier miss, if this step has it. */
function opening({ substeps }: Explanation, index: number): number {
  const node = substeps[index]?.nodes[0];
  const miss = substeps.findLastIndex(
    ({ substep, nodes }, at) => at <= index && substep.kind === "miss" && nodes[0] === node,
  );
  return miss < 0 ? index : Math.min(miss + 1, substeps.length - 1);
}

function squaresOf({ explanation, index: now }: Moment, parts: number[], kind: string, count: number): Square[] {
  const at = (index: number): DrawnSubstep => explanation.substeps[index] as DrawnSubstep;
  const stage = parts.find((index) => at(index).substep.kind === kind);
  if (stage === undefined || stage > now) return Array(count).fill({});
  return at(stage).substep.reads.map((area: Rect, i): Square => {
    const isThere = ({ x, y, width }: Rect): boolean => x === area.x && y === area.y && width === area.width;
    const index = parts.find((index) => index > stage && isThere(at(index).place));
    const last = index === undefined ? Number.POSITIVE_INFINITY : endOf(explanation, index) - 1;
    return { node: at(stage).nodes[i], index, result: last <= now ? at(last).nodes[1] : undefined };
  });
}

export function paintNode(
  { pen, palette }: Plate,
  explanation: Explanation,
  node: number | undefined,
  box: Box,
  shade?: Shade,
): void {
  const isResult = shade === "written";
  pen.fill([box], { colour: palette.background });
  if (node !== undefined && shade) pen.fill([box], inkOf(palette, shade, 0.14));
  const { live, unknown } = pictureOf(explanation, node ?? 0, box, 1);
  pen.fill(live, isResult ? inkOf(palette, shade) : { colour: palette.cell });
  pen.fill(unknown, inkOf(palette, "quiet", 0.4));
  const isMarked = node !== undefined && shade && !isResult;
  const line = isMarked ? 1.5 : 0.75;
  pen.fill(
    frame(box, line),
    isMarked ? inkOf(palette, shade) : inkOf(palette, "quiet", node === undefined ? 0.3 : 0.8),
  );
}

export function paintNodeApart(plate: Plate, top: number, moment: Moment): Target[] {
  const [{ pen, palette, width }, { explanation, index: now }] = [plate, moment];
  const [{ substeps }, inHand] = [explanation, nodeInHand(moment)];
  const { substep: own, nodes, place } = substeps[inHand] as DrawnSubstep;
  const end = endOf(explanation, inHand);
  const parts = [...substeps.keys()].slice(inHand, end).filter((at) => substeps[at]?.substep.depth === own.depth + 1);
  const [nine, four] = [squaresOf(moment, parts, "nine", 9), squaresOf(moment, parts, "four", 4)];
  const answer = end - 1 <= now ? substeps[end - 1]?.nodes[1] : undefined;

  const gap = Math.min(36, width / 28);
  const unit = Math.min(122, (width - 4 * gap) / SHARES.reduce((sum, share) => sum + share));
  const [room, isNarrow] = [RECURSION_HEIGHT - CAPTION, width < 520];
  let left = (width - 4 * gap - unit * SHARES.reduce((sum, share) => sum + share)) / 2;
  const groups = SHARES.map((share): Box => {
    left += share * unit + gap;
    return [left - share * unit - gap, top + CAPTION + (room - share * unit) / 2, share * unit, share * unit];
  }) as [Box, Box, Box, Box, Box];
  const sized = (side: number): string => (side > 9999 ? `2^${Math.log2(side)} wide` : `${side}×${side}`);
  const captions = [
    [isNarrow ? `#${nodes[0]}` : `node ${nodes[0]}`, sized(place.width)],
    [isNarrow ? "nine" : "its nine squares", sized(place.width / 2)],
    [isNarrow ? "results" : "their results", sized(place.width / 4)],
    [isNarrow ? "four" : "four squares", sized(place.width / 2)],
    [
      isNarrow ? "answer" : "the answer",
      answer === undefined ? sized(place.width / 2) : `${isNarrow ? "#" : "node "}${answer}`,
    ],
  ];
  groups.forEach(([x, , side], i) => {
    const [title = "", size = ""] = captions[i] ?? [];
    pen.write([{ x: x + side / 2, y: top + 7, text: title }], 11.5, { colour: palette.cell });
    pen.write([{ x: x + side / 2, y: top + 21, text: size }], 10, softInk(palette));
    const arrow = [-1, 1, -1].map((along, corner) => ({ x: 3 * along, y: 4 * (corner - 1) }));
    if (i > 0) pen.stamp(arrow, [{ x: x - gap / 2, y: top + CAPTION + room / 2 }], inkOf(palette, "quiet"));
  });

  const targets: Target[] = [];
  const paintSquares = (squares: Square[], [x, , side]: Box): void => {
    const across = Math.sqrt(squares.length);
    const thumb = Math.min(side / across - 4, room / across - NUMBER);
    const north = top + CAPTION + (room - across * (thumb + NUMBER) + NUMBER / 2) / 2;
    squares.forEach(({ node, index }, i) => {
      const west = x + ((i % across) + 0.5) * (side / across) - thumb / 2;
      const box: Box = [west, north + Math.floor(i / across) * (thumb + NUMBER), thumb, thumb];
      const kind = index !== undefined && index <= now ? substeps[index]?.substep.kind : undefined;
      paintNode(plate, explanation, node, box, KIND_SHADES[kind ?? ""]);
      if (node === undefined) return;
      pen.write([{ x: west + thumb / 2, y: box[1] + thumb + 6.5, text: String(node) }], 9, softInk(palette));
      if (index === undefined) return;
      if (index <= now && now < endOf(explanation, index))
        pen.fill(frame([west - 2.5, box[1] - 2.5, thumb + 5, thumb + 5], 2), inkOf(palette, "read"));
      targets.push({ box, label: `Open node ${node}`, index: opening(explanation, index) });
    });
  };
  const paintResults = (squares: Square[], [x, y, side]: Box): void => {
    const across = Math.sqrt(squares.length);
    const tile = side / across;
    squares.forEach(({ result }, i) => {
      const box: Box = [x + (i % across) * tile, y + Math.floor(i / across) * tile, tile, tile];
      paintNode(plate, explanation, result, box, "written");
    });
  };
  paintNode(plate, explanation, nodes[0], groups[0], KIND_SHADES[own.kind]);
  if (own.depth > 0) targets.push({ box: groups[0], label: "Back to the node that this is part of", index: inHand });
  paintSquares(nine, groups[1]);
  paintResults(nine, groups[2]);
  paintSquares(four, groups[3]);
  paintResults(own.kind === "hit" ? [{ result: answer }] : four, groups[4]);
  return targets;
}
