import { NODE_FIELDS } from "../../../generated/tables";
import { areaOf, records } from "../../../shared/engine/wasm";
import { frame } from "../pen";
import { Batches, type OverlayPainter, tone } from "../scene";
import type { View } from "../view";

/** The lowest level whose nodes are large enough to see. */
export function finestLevel(view: View): number {
  return Math.max(4, Math.ceil(Math.log2((22 * view.size.ratio) / view.scale)));
}

/** Far enough apart to be told from each other as tints, on a light board and on a dark one. */
const COLOURS = ["#f03030", "#1f5fff", "#ffe000", "#00a030", "#ff40e0", "#00e0f0", "#ff8c00", "#7020d0", "#a0f000"];

/** Equal nodes share a number, which does not depend on telling colours apart. The commonest also have a colour. */
export const tree: OverlayPainter = (scene, paintCells) => {
  const [{ board, pen, look }, { area, local: view }] = [scene, scene.view];
  const nodes = records(board.nodes(areaOf(area), finestLevel(scene.view), COLOURS.length), NODE_FIELDS);
  const finestLevelShown = nodes.at(-1)?.level ?? 0;
  const finest = nodes.filter(({ number }) => number > 0);
  const boxOf = ({ x, y, width, height }: (typeof nodes)[number]): number[] => view.box(x, y, width, height);
  const [probeX, probeY] = [(look.probe?.x ?? Number.NaN) - area.x, (look.probe?.y ?? Number.NaN) - area.y];
  const probed = finest.find(
    ({ x, y, width, height }) => probeX >= x && probeX < x + width && probeY >= y && probeY < y + height,
  );

  // The rest get no tint at all, since one that they shared would say that they are one node.
  const tints = new Batches<string, number[]>();
  for (const node of finest) if (node.colour > 0) tints.add(COLOURS[node.colour - 1] as string, boxOf(node));
  for (const [colour, boxes] of tints) pen.fill(boxes, { colour, alpha: 0.45 });
  paintCells();
  for (const node of nodes) {
    const height = Math.min(3, node.level - finestLevelShown);
    pen.fill(frame(boxOf(node), view.line(height / 2)), tone(scene, "quiet", 0.3 + 0.12 * height));
  }
  if (2 ** finestLevelShown * view.scale >= 36 * view.size.ratio) {
    const size = view.line(9);
    const tags = finest.map(({ x, y, number }) => {
      const text = String(number);
      return {
        text,
        left: view.x(x) + 0.2 * size,
        top: view.y(y) + 0.3 * size,
        width: (0.6 + 0.7 * text.length) * size,
      };
    });
    pen.fill(
      tags.map(({ left, top, width }) => [left, top, width, 1.4 * size]),
      { colour: look.palette.background, alpha: 0.9 },
    );
    pen.write(
      tags.map(({ text, left, top, width }) => ({ text, x: left + width / 2, y: top + 0.7 * size })),
      size,
      { colour: look.palette.cell },
    );
  }
  pen.fill(
    finest.filter(({ number }) => number === probed?.number).flatMap((node) => frame(boxOf(node), view.line(2))),
    { colour: look.palette.cell },
  );
  return true;
};
