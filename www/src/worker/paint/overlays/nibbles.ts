import { cellOf } from "../../../shared/engine/wasm";
import { frame } from "../pen";
import { type OverlayPainter, tone } from "../scene";

/** The word under the probe with its counts, between the two words that are added to it. */
export const nibbles: OverlayPainter = (scene, paintCells) => {
  const [{ board, pen, look }, { area, local: view }] = [scene, scene.view];
  const sums = look.probe && board.sums(cellOf(look.probe));
  if (!look.probe || !sums) return false;
  const [x, y] = [Math.floor(look.probe.x / 16) * 16 - area.x, look.probe.y - area.y];
  pen.fill([view.box(x, y - 1, 16, 1), view.box(x, y + 1, 16, 1)], tone(scene, "cool", 0.25));
  pen.fill([view.box(x, y, 16, 1)], tone(scene, "warm", 0.3));
  paintCells();
  pen.fill(frame(view.box(x, y - 1, 16, 3), view.line(1)), tone(scene, "cool"));
  pen.fill(frame(view.box(x, y, 16, 1), view.line(1)), tone(scene, "warm"));
  if (view.scale < 10 * view.size.ratio) return true;
  sums.forEach((sum, i) => {
    if (sum < 0) return;
    const text = { x: view.x(x + i + 0.5), y: view.y(y + 0.5), text: sum >= 8 ? "4+" : String(sum >> 1) };
    pen.write([text], 0.58 * view.scale, { colour: sum & 1 ? look.palette.background : look.palette.cell });
  });
  return true;
};
