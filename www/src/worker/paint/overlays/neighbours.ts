import { type OverlayPainter, tone } from "../scene";
import { type Counted, countedCells } from "./counts";

/** Each cell's count, on a tint where that count means life. */
export const neighbours: OverlayPainter = (scene, paintCells) => {
  const [{ pen, look }, view] = [scene, scene.view.local];
  const cells = countedCells(scene, 9);
  if (!cells) return false;
  const digits = (test: (cell: Counted) => boolean) =>
    cells.filter(test).map(({ x, y, count }) => ({ x: view.x(x + 0.5), y: view.y(y + 0.5), text: String(count) }));
  pen.fill(
    cells.filter((cell) => !cell.alive && cell.aliveNext).map(({ x, y }) => view.box(x, y, 1)),
    tone(scene, "cool", 0.4),
  );
  paintCells();
  pen.fill(
    cells.filter((cell) => cell.alive && !cell.aliveNext).map(({ x, y }) => view.box(x + 0.1, y + 0.8, 0.76, 0.12)),
    tone(scene, "warm"),
  );
  const size = 0.58 * view.scale;
  pen.write(
    digits((cell) => cell.alive),
    size,
    { colour: look.palette.background },
  );
  pen.write(
    digits((cell) => !cell.alive && cell.aliveNext),
    size,
    { colour: look.palette.cell },
  );
  pen.write(
    digits((cell) => !cell.alive && !cell.aliveNext),
    size,
    { colour: look.palette.cell, alpha: 0.5 },
  );
  return true;
};
