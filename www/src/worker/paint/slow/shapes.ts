// What every engine's substeps are painted with.

import type { Rect } from "../../../generated/types";
import { frame } from "../pen";
import type { Sheet } from "../scene";
import { inkOf } from "./inks";

export function boxOf({ view }: Sheet, { x, y, width, height }: Rect): number[] {
  return view.box(x, y, width, height);
}

/** Fades all that lies outside `area`. */
export function veil(sheet: Sheet, area: Rect | null, alpha: number): void {
  const { pen, view, look } = sheet;
  const [x = 0, y = 0, width = 0, height = 0] = area ? boxOf(sheet, area) : [];
  const far = Math.max(view.size.width, view.size.height) + 32;
  pen.fill(frame([x - far, y - far, width + 2 * far, height + 2 * far], far), {
    colour: look.palette.background,
    alpha,
  });
}

/** A cell that lives in the coming generation is a ring, so that the present one still shows inside it. */
export function paintComing({ pen, view, look }: Sheet, cells: number[][]): void {
  const line = Math.round(view.scale / 6);
  const ring = ([x = 0, y = 0, width = 0, height = 0]: number[]): number[][] =>
    view.scale < view.line(6)
      ? [[x, y, Math.max(1, width), Math.max(1, height)]]
      : frame([x, y, width - view.line(1), height - view.line(1)], line);
  pen.fill(cells.flatMap(ring), inkOf(look.palette, "written"));
}
