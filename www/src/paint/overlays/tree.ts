import { records } from "../../engine/wasm";
import { NODE_FIELDS } from "../../generated/tables";
import { frame } from "../pen";
import { Batches, type OverlayPainter, tone } from "../scene";
import type { View } from "../view";

/** The lowest level whose nodes are large enough to see. */
export function finestLevel(view: View): number {
  return Math.max(4, Math.ceil(Math.log2((22 * view.size.ratio) / view.scale)));
}

/** Equal nodes share a colour, and also a number, which does not depend on telling colours apart. */
export const tree: OverlayPainter = (scene, paintCells) => {
  const { board, pen, view, look } = scene;
  const nodes = records(board.nodes(view.area, finestLevel(view)), NODE_FIELDS);
  const finestSide = nodes.at(-1)?.side ?? 0;
  const finest = nodes.filter(({ side, id }) => side === finestSide && id !== 0);
  const { x: probeX = Number.NaN, y: probeY = Number.NaN } = look.probe ?? {};
  const probed = finest.find(
    ({ x, y, side }) => probeX >= x && probeX < x + side && probeY >= y && probeY < y + side,
  )?.id;

  const places = new Batches<number, number[]>();
  for (const { x, y, side, id } of finest) places.add(id, view.box(x, y, side));
  for (const [id, boxes] of places) {
    const lightness = (look.palette.dark ? 42 : 52) + 9 * (id % 3);
    pen.fill(boxes, { colour: `hsl(${Math.round(id * 137.508) % 360} 68% ${lightness}%)`, alpha: 0.42 });
  }
  paintCells();
  for (const { x, y, side } of nodes) {
    const height = Math.min(3, Math.log2(side / finestSide));
    pen.fill(frame(view.box(x, y, side), view.line(height / 2)), tone(scene, "quiet", 0.3 + 0.12 * height));
  }
  if (finestSide * view.scale >= 36 * view.size.ratio) {
    const size = view.line(9);
    const numbers = finest.map(({ x, y, id }) => ({
      x: view.x(x) + 1.5 * size,
      y: view.y(y) + size,
      text: String(id % 1000),
    }));
    pen.fill(
      numbers.map(({ x, y }) => [x - 1.3 * size, y - 0.7 * size, 2.6 * size, 1.4 * size]),
      { colour: look.palette.background, alpha: 0.9 },
    );
    pen.write(numbers, size, { colour: look.palette.cell });
  }
  pen.fill(
    (places.get(probed ?? 0) ?? []).flatMap((box) => frame(box, view.line(2))),
    { colour: look.palette.cell },
  );
  return true;
};
