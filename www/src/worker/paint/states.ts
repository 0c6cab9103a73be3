// Cells in more than two states.

import type { Board } from "../../generated/quadlife-embed";
import type { Palette } from "../../shared/protocol/view";
import type { ToPixel } from "./ages";
import type { Scene } from "./scene";

/** A CSS colour for each state. */
export function stateColours(board: Board, { background, cell, states }: Palette, toPixel: ToPixel): string[] {
  const pixels = board.colours(toPixel(background), toPixel(cell));
  return Array.from(
    pixels,
    (pixel, state) => states?.[state] ?? `rgb(${[0, 8, 16].map((shift) => (pixel >>> shift) & 255)})`,
  );
}

/** Returns false if the rule has only two. */
export function paintStates({ board, status, memory, pen, view, look }: Scene, toPixel: ToPixel): boolean {
  if (status.states === 2) return false;
  const inks = stateColours(board, look.palette, toPixel).map((colour) => ({ colour }));
  const { x, y, width, height } = view.area;
  const lent = board.readStates(x, y, width, height, view.shrink);
  pen.shades(lent, new Uint8Array(memory.buffer, lent.address, 64 * lent.columns * lent.rows), inks, view);
  return true;
}
