import { SHIP_FIELDS } from "../../../generated/tables";
import { areaOf, records } from "../../../shared/engine/wasm";
import type { Tone } from "../../../shared/protocol/view";
import { frame } from "../pen";
import { Batches, type OverlayPainter, tone } from "../scene";

/** Each ship in a box, with its path drawn ahead to what it will hit, or to the edge of the view or of the grid. */
export const tracks: OverlayPainter = (scene, paintCells) => {
  const { board, pen } = scene;
  const { grid } = scene.status;
  const view = scene.view.local;
  const found = board.ships(areaOf(scene.view.area));
  if (!found) return false;
  const [west = 0, north = 0, across = view.size.width, down = view.size.height] = grid
    ? scene.view.box(grid.x, grid.y, grid.width, grid.height)
    : [];
  const room = (from: number, first: number, length: number, step: number): number =>
    step === 0 ? Number.POSITIVE_INFINITY : (first + (step > 0 ? length : 0) - from) / step;
  const boxes = new Batches<Tone, number[]>();
  const paths: number[][] = [];
  const crosses: number[][] = [];
  const ships = records(found, SHIP_FIELDS);
  const ahead = ({ x, y, dx, dy }: (typeof ships)[number]): number => x * dx + y * dy;
  /** How far ahead each lane's path has been drawn. A stream of ships shares the path of the last in line. */
  const lanes = new Map<string, number>();
  for (const ship of ships.sort((a, b) => ahead(a) - ahead(b))) {
    const { x, y, width, height, dx, dy, periods, plotted } = ship;
    const air = Math.max(0.6, view.line(3) / view.scale);
    boxes.add(plotted ? "cool" : "warm", view.box(x - air, y - air, width + 2 * air, height + 2 * air));

    const step = Math.max(Math.abs(dx), Math.abs(dy));
    const lane = (aside: number): string => `${dx} ${dy} ${Math.round((x * dy - y * dx) / step) + aside}`;
    if ([-1, 0, 1].some((aside) => ahead(ship) <= (lanes.get(lane(aside)) ?? Number.NEGATIVE_INFINITY))) continue;
    lanes.set(lane(0), ahead(ship) + periods * (dx * dx + dy * dy));

    const left = view.x(x + width / 2);
    const top = view.y(y + height / 2);
    const along = (pixels: number): [number, number] => [left + (pixels * dx) / step, top + (pixels * dy) / step];
    const clear = ((Math.abs(dx) >= Math.abs(dy) ? width : height) / 2 + air) * view.scale;
    const toEdge = Math.min(room(left, west, across, dx / step), room(top, north, down, dy / step));
    const toHit = periods * step * view.scale;
    if (Math.min(toEdge, toHit) <= clear) continue;
    paths.push([...along(clear), ...along(Math.min(toEdge, toHit))]);
    if (toHit > toEdge) continue;
    const [endX, endY] = along(toHit);
    const arm = view.line(4);
    crosses.push([endX - arm, endY, endX + arm, endY], [endX, endY - arm, endX, endY + arm]);
  }
  pen.lines(paths, view.line(1.5), tone(scene, "cool", 0.75), view.line(5));
  pen.lines(crosses, view.line(2), tone(scene, "warm"));
  for (const [name, shapes] of boxes) {
    pen.fill(shapes, { colour: scene.look.palette.background });
    pen.fill(shapes, tone(scene, name, 0.2));
  }
  paintCells();
  for (const [name, shapes] of boxes)
    pen.fill(
      shapes.flatMap((box) => frame(box, view.line(1.5))),
      tone(scene, name),
    );
  return true;
};
