// The page's selection, and the cells in hand.

import { viewQuads } from "../engine/wasm";
import type { Board } from "../generated/quadlife-studio";
import type { Rect } from "../generated/types";
import { frame } from "./pen";
import type { Scene } from "./scene";

function outline({ pen, view, look }: Scene, { x, y, width, height }: Rect): void {
  const [left = 0, top = 0, across = 0, down = 0] = view.box(x, y, width, height);
  const [line, colour] = [view.line(1.5), look.palette.accent];
  pen.fill([[left, top, across, down]], { colour, alpha: 0.12 });
  pen.fill(frame([left - line, top - line, across + 2 * line, down + 2 * line], line), { colour });
}

export function paintTools(scene: Scene<Board>): void {
  const { board, memory, pen, view, look } = scene;
  const { selection, held } = board.tools();
  if (selection) outline(scene, selection);
  const at = held?.isLifted ? look.heldAt : look.probe;
  if (!held || !at) return;
  const { x, y, width, height } = view.area;
  const cells = viewQuads(board.readHeld(x - at.x, y - at.y, width, height, view.shrink), memory);
  pen.bits({ ...cells, x: cells.x + at.x, y: cells.y + at.y }, view, { colour: look.palette.accent, alpha: 0.75 });
  outline(scene, { ...held.bounds, x: held.bounds.x + at.x, y: held.bounds.y + at.y });
}
