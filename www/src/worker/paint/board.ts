// One picture of a board, from the back to the front.

import type { Board } from "../../generated/quadlife-embed";
import { frame } from "./pen";
import type { OverlayPainter, Scene } from "./scene";

/** What a build paints besides plain cells. */
export interface Layers<B> {
  /** Paints the cells in its own way, or returns false to leave them plain. */
  cells?(scene: Scene<B>): boolean;
  overlay?: OverlayPainter<B>;
  marks?(scene: Scene<B>): void;
  /** Over everything else. */
  top?(scene: Scene<B>): void;
}

/** Returns false if the overlay needs a closer view. */
export function paintBoard<B extends Board>(scene: Scene<B>, layers: Layers<B>): boolean {
  const { pen, view, look } = scene;
  pen.fill([[0, 0, view.size.width, view.size.height]], { colour: look.palette.background });
  const cellsAndLines = (): void => {
    if (!layers.cells?.(scene)) pen.bits(scene.cells(), view, { colour: look.palette.cell });
    paintLines(scene);
  };
  const isShown = layers.overlay?.(scene, cellsAndLines) ?? false;
  if (!isShown) cellsAndLines();
  paintBoundary(scene);
  layers.marks?.(scene);
  if (look.probe && look.showsCursor) {
    const [x = 0, y = 0, side = 0] = view.box(look.probe.x, look.probe.y, 1);
    const gap = Math.max(view.line(2), Math.ceil((view.line(10) - side) / 2));
    pen.fill(frame([x - gap, y - gap, side + 2 * gap, side + 2 * gap], view.line(2)), { colour: look.palette.accent });
  }
  layers.top?.(scene);
  return isShown || !look.overlay;
}

/** Close up, cells are parted by a hairline of background even with no grid, so that they can be counted. */
function paintLines({ pen, view, look }: Scene): void {
  const { area, size, local } = view;
  if (look.hex || view.scale < (look.grid ? 4 : 7) * size.ratio) return;
  const width = Math.max(1, Math.floor(size.ratio));
  const lines = (every: number): number[][] => {
    const boxes: number[][] = [];
    for (let i = 0; i <= area.width; i++)
      if (((area.x % every) + i) % every === 0) boxes.push([local.x(i) - width, 0, width, size.height]);
    for (let i = 0; i <= area.height; i++)
      if (((area.y % every) + i) % every === 0) boxes.push([0, local.y(i) - width, size.width, width]);
    return boxes;
  };
  pen.fill(lines(1), look.grid ? { colour: look.palette.grid } : { colour: look.palette.background, alpha: 0.6 });
  const { majorEvery, majorLine, cell } = look.palette;
  const ink = majorLine ? { colour: majorLine } : { colour: cell, alpha: 0.12 };
  if (look.grid && majorEvery !== 0) pen.fill(lines(majorEvery ?? 10), ink);
}

/** Shades what lies outside a bounded grid. */
function paintBoundary({ status: { grid }, pen, view, look }: Scene): void {
  if (!grid) return;
  const [x = 0, y = 0, width = 0, height = 0] = view.box(grid.x, grid.y, grid.width, grid.height);
  const [far, line] = [Math.max(view.size.width, view.size.height) + 32, view.line(1.5)];
  const around = (by: number): number[][] => frame([x - by, y - by, width + 2 * by, height + 2 * by], by);
  pen.fill(around(far), { colour: look.palette.cell, alpha: 0.07 });
  pen.fill(around(line), { colour: look.palette.accent });
}
