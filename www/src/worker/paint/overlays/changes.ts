import { type OverlayPainter, tone } from "../scene";
import { countedCells } from "./counts";

/** The next generation's births and deaths. Close up they differ in shape too, not in colour alone. */
export const changes: OverlayPainter = (scene, paintCells) => {
  const [{ pen, look }, view] = [scene, scene.view.local];
  const cells = countedCells(scene, 1);
  if (!cells) return false;
  const births = cells.filter((cell) => !cell.alive && cell.aliveNext);
  const deaths = cells.filter((cell) => cell.alive && !cell.aliveNext);
  const inset = view.scale >= 7 * view.size.ratio ? 0.24 : 0;
  paintCells();
  pen.fill(
    births.map(({ x, y }) => view.box(x + inset, y + inset, 1 - 2 * inset)),
    tone(scene, "cool"),
  );
  pen.fill(
    deaths.map(({ x, y }) => view.box(x, y, inset ? 1 - 1 / view.scale : 1)),
    tone(scene, "warm"),
  );
  if (inset) {
    const crosses = deaths.flatMap(({ x, y }) => {
      const [left, right, top, bottom] = [view.x(x + 0.28), view.x(x + 0.68), view.y(y + 0.28), view.y(y + 0.68)];
      return [
        [left, top, right, bottom],
        [left, bottom, right, top],
      ];
    });
    pen.lines(crosses, view.scale / 10, { colour: look.palette.background });
  }
  return true;
};
