import { SHIP_FIELDS } from "../../../generated/tables";
import { areaOf, records } from "../../../shared/engine/wasm";
import { frame } from "../pen";
import { type OverlayPainter, tone } from "../scene";

/** Each ship in a box, with its path drawn ahead to the edge of the view or of the grid. */
export const tracks: OverlayPainter = (scene, paintCells) => {
  const [
    {
      board,
      pen,
      status: { grid },
    },
    view,
  ] = [scene, scene.view.local];
  const found = board.ships(areaOf(scene.view.area));
  if (!found) return false;
  const [west = 0, north = 0, across = view.size.width, down = view.size.height] = grid
    ? scene.view.box(grid.x, grid.y, grid.width, grid.height)
    : [];
  const room = (from: number, first: number, length: number, step: number): number =>
    step === 0 ? Number.POSITIVE_INFINITY : (first + (step > 0 ? length : 0) - from) / step;
  const [boxes, paths]: [number[][], number[][]] = [[], []];
  const ships = records(found, SHIP_FIELDS);
  const ahead = ({ x, y, dx, dy }: (typeof ships)[number]): number => x * dx + y * dy;
  const lanes = new Set<string>();
  for (const { x, y, width, height, dx, dy } of ships.sort((a, b) => ahead(a) - ahead(b))) {
    const [left, top, air] = [view.x(x + width / 2), view.y(y + height / 2), Math.max(0.6, view.line(3) / view.scale)];
    const step = Math.max(Math.abs(dx), Math.abs(dy));
    const clear = ((Math.abs(dx) >= Math.abs(dy) ? width : height) / 2 + air) * view.scale;
    boxes.push(view.box(x - air, y - air, width + 2 * air, height + 2 * air));
    // A stream of ships shares the path of the last in line.
    const lane = (aside: number): string => `${dx} ${dy} ${Math.round((x * dy - y * dx) / step) + aside}`;
    const reach = Math.min(room(left, west, across, dx / step), room(top, north, down, dy / step));
    if (reach <= clear || [-1, 0, 1].some((aside) => lanes.has(lane(aside)))) continue;
    lanes.add(lane(0));
    paths.push([
      left + (clear * dx) / step,
      top + (clear * dy) / step,
      left + (reach * dx) / step,
      top + (reach * dy) / step,
    ]);
  }
  pen.lines(paths, view.line(1.5), tone(scene, "cool", 0.75), view.line(5));
  pen.fill(boxes, { colour: scene.look.palette.background });
  pen.fill(boxes, tone(scene, "warm", 0.2));
  paintCells();
  pen.fill(
    boxes.flatMap((box) => frame(box, view.line(1.5))),
    tone(scene, "warm"),
  );
  return true;
};
