// The overlays of `sparse`, `abrash` and `stafford`. In each, the warm tint is on what the next generation will look at.

import { STORED_FIELDS } from "../../../generated/tables";
import { areaOf, records } from "../../../shared/engine/wasm";
import { frame } from "../pen";
import { type OverlayPainter, type Scene, tone } from "../scene";
import { canWriteInCells, paintDigits } from "./counts";

type Stored = Record<(typeof STORED_FIELDS)[number], number>;

function overlay(paintDetail: (scene: Scene, cells: Stored[]) => void): OverlayPainter {
  return (scene, paintCells) => {
    const [{ board, pen }, { area, local: view }] = [scene, scene.view];
    const found = view.scale >= view.size.ratio && board.stored(areaOf(area));
    if (!found) return false;
    const cells = records(found, STORED_FIELDS);
    pen.fill(
      cells.filter(({ visited }) => visited).map(({ x, y }) => view.box(x, y, 1)),
      tone(scene, "warm", 0.3),
    );
    paintCells();
    paintDetail(scene, cells);
    return true;
  };
}

/** With a dot on each cell of the change list. */
export const candidates = overlay((scene, cells) => {
  const view = scene.view.local;
  const inset = view.scale >= 7 * view.size.ratio ? 0.3 : 0;
  const dots = cells.filter(({ change }) => change).map(({ x, y }) => view.box(x + inset, y + inset, 1 - 2 * inset));
  scene.pen.fill(dots, tone(scene, "cool"));
});

/** With each stored count, and what is about to be added to it. */
export const bytes = overlay((scene, cells) => {
  const view = scene.view.local;
  paintDigits(
    scene,
    cells.filter(({ visited }) => visited),
  );
  if (view.scale < 18 * view.size.ratio) return;
  const changes = cells.filter(({ change }) => change);
  scene.pen.fill(
    changes.map(({ x, y }) => view.box(x + 0.58, y, 0.4, 0.3)),
    tone(scene, "cool"),
  );
  const texts = changes.map(({ x, y, change }) => ({
    x: view.x(x + 0.78),
    y: view.y(y + 0.15),
    text: `${change > 0 ? "+" : "−"}${Math.abs(change)}`,
  }));
  scene.pen.write(texts, 0.28 * view.scale, { colour: scene.look.palette.background });
});

/** With each triplet in a frame, and its three stored counts. */
export const triplets = overlay((scene, cells) => {
  const view = scene.view.local;
  if (!canWriteInCells(scene.view)) return;
  for (const [name, visited] of [
    ["quiet", 0],
    ["warm", 1],
  ] as const) {
    const firsts = cells.filter((cell) => cell.place === 0 && cell.visited === visited);
    scene.pen.fill(
      firsts.flatMap(({ x, y }) => frame(view.box(x, y, 3, 1), view.line(1))),
      tone(scene, name),
    );
  }
  paintDigits(scene, cells);
});
