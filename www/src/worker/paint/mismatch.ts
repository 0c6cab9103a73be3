import { frame } from "./pen";
import { type Scene, tone } from "./scene";

const RED = "#d9483b";

/** Where a check has stopped the board: a box around each cell that is missing, and a cross on each that is extra. */
export function paintMismatch(scene: Scene): void {
  const [{ pen, view, look }, { mismatch }] = [scene, scene.status];
  if (!mismatch) return;
  // However far out the view is, a mark can be seen.
  const spare = Math.max(0, view.line(9) / view.scale - 1) / 2;
  const boxes = (cells: [number, number][]): number[][] =>
    cells.map(([x, y]) => view.box(x - spare, y - spare, 1 + 2 * spare));
  const [missing, extra] = [boxes(mismatch.missing), boxes(mismatch.extra)];
  const line = Math.max(view.line(1.5), Math.round(view.scale / 9));
  // A few marks in a crowd are hard to find.
  const halo = view.line(7);
  const halos = [...missing, ...extra].map(([x = 0, y = 0, side = 0]) => [
    x - halo,
    y - halo,
    side + 2 * halo,
    side + 2 * halo,
  ]);
  if (halos.length <= 8 && spare > 0)
    pen.fill(
      halos.flatMap((box) => frame(box, view.line(2))),
      { colour: RED },
    );
  pen.fill(missing, tone(scene, "cool", 0.25));
  pen.fill(
    missing.flatMap((box) => frame(box, line)),
    tone(scene, "cool"),
  );
  pen.fill(extra, { colour: RED });
  const crosses = extra.flatMap(([x = 0, y = 0, side = 0]) => {
    const [near, far] = [0.25 * side, 0.75 * side];
    return [
      [x + near, y + near, x + far, y + far],
      [x + near, y + far, x + far, y + near],
    ];
  });
  pen.lines(crosses, line, { colour: look.palette.background });
}
