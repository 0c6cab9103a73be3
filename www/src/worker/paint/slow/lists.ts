// An engine's lists, each as its name, its length and a row of beads.
//
//            active    5   ■ ■ ■ ■ ■
//            stable    2   ■ ■

import { textWidth } from "../pen";
import { inkOf, type Plate, type Shade, softInk } from "./inks";

export const LIST_ROW = 18;

const SHADES: Record<string, Shade> = { stable: "cool", dead: "quiet" };

/** `longest` is the greatest length in the whole step, so that the scale holds still. */
export function paintLists(
  { pen, palette, width }: Plate,
  top: number,
  lists: [string, number][],
  longest: number,
): void {
  const left = Math.max(...lists.map(([name]) => 0.85 * textWidth(name, 12))) + 52;
  const pitch = Math.min(12, (width - left) / Math.max(1, longest));
  lists.forEach(([name, length], row) => {
    const y = top + (row + 0.5) * LIST_ROW;
    const beads =
      pitch < 4
        ? [[left, y - 5, length * pitch, 10]]
        : Array.from({ length }, (_, i) => [left + i * pitch, y - 5, pitch - 2, 10]);
    pen.write([{ x: 0, y, text: name }], 12, softInk(palette), "start");
    pen.write([{ x: left - 8, y, text: String(length) }], 12, { colour: palette.cell }, "end");
    pen.fill(beads, inkOf(palette, SHADES[name] ?? "warm", 0.85));
  });
}
