// A node and all its parts as a graph, a row for each size. Equal squares are one node, so several lines may end at one.

import type { Box } from "../labels";
import { inkOf, type Moment, type Plate, softInk, type Target } from "./inks";
import { nodeOf } from "./nodes";
import { nodeInHand, paintNode, RECURSION_HEIGHT } from "./recursion";

const [ROWS, THUMB, LEAST_PITCH, LEFT] = [4, 22, 46, 48];

export function paintGraph(plate: Plate, top: number, moment: Moment): Target[] {
  const [{ pen, palette, width }, { explanation, index }] = [plate, moment];
  const { substeps } = explanation;
  const most = Math.floor((width - LEFT) / LEAST_PITCH);
  const boxes = new Map<number, Box>();
  const partsOf = (node: number): number[] => nodeOf(explanation, node)?.quarters.filter((part) => part > 1) ?? [];

  let nodes = substeps[nodeInHand(moment)]?.nodes.slice(0, 1) ?? [];
  for (let row = 0; row < ROWS && nodes.length > 0; row++) {
    const y = top + 2 + (row * (RECURSION_HEIGHT - THUMB - 4)) / (ROWS - 1);
    const shown = nodes.length > most ? nodes.slice(0, most - 1) : nodes;
    const pitch = Math.min(2 * LEAST_PITCH, (width - LEFT) / Math.min(most, nodes.length));
    const placeOf = (i: number): number =>
      (LEFT + width - pitch * Math.min(most, nodes.length)) / 2 + (i + 0.3) * pitch;
    for (const [i, node] of shown.entries()) boxes.set(node, [placeOf(i) - THUMB / 2, y, THUMB, THUMB]);
    const level = nodeOf(explanation, nodes[0] as number)?.level ?? 0;
    const size = { x: 0, y: y + THUMB / 2, text: level > 6 ? `2^${level}` : `${2 ** level}×${2 ** level}` };
    const more = { ...size, x: placeOf(shown.length) - THUMB / 2, text: `+${nodes.length - shown.length}` };
    pen.write(shown === nodes ? [size] : [size, more], 10, softInk(palette), "start");
    nodes = [...new Set(shown.flatMap(partsOf))];
  }

  const lines = [...boxes].flatMap(([node, [x, y]]) =>
    partsOf(node).flatMap((part, quarter) => {
      const [endX, endY] = boxes.get(part) ?? [];
      return endX === undefined
        ? []
        : [[x + (THUMB * (quarter + 0.5)) / 4, y + THUMB, endX + THUMB / 2, endY as number]];
    }),
  );
  pen.lines(lines, 0.75, inkOf(palette, "quiet", 0.7));
  return [...boxes].flatMap(([node, box]): Target[] => {
    paintNode(plate, explanation, node, box, substeps[index]?.nodes[0] === node ? "read" : undefined);
    pen.write([{ x: box[0] + THUMB + 2, y: box[1] + THUMB / 2, text: String(node) }], 9, softInk(palette), "start");
    const first = substeps.findIndex(
      ({ substep, nodes }) => nodes[0] === node && ["hit", "miss"].includes(substep.kind),
    );
    return first < 0 ? [] : [{ box, label: `Go to node ${node}`, index: first }];
  });
}
