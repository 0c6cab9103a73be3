// The page's selection, the cells in hand, and what would come of them.

import type { Board } from "../../generated/quadlife-engine";
import type { Rect } from "../../generated/types";
import { viewQuads } from "../../shared/engine/wasm";
import { frame } from "./pen";
import { type Scene, tone } from "./scene";

function outline({ pen, view, look }: Scene, { x, y, width, height }: Rect): void {
  const [left = 0, top = 0, across = 0, down = 0] = view.box(x, y, width, height);
  const [line, colour] = [view.line(1.5), look.palette.accent];
  pen.fill([[left, top, across, down]], { colour, alpha: 0.12 });
  pen.fill(frame([left - line, top - line, across + 2 * line, down + 2 * line], line), { colour });
}

export function paintTools(scene: Scene<Board>): void {
  const { board, memory, pen, view, look } = scene;
  const { selection, held } = board.tools() ?? {};
  const at = held?.isLifted ? look.heldAt : look.probe;
  const prospect = board.readProspect(at, view.area, view.shrink);
  if (prospect) pen.bits(viewQuads(prospect, memory), view, tone(scene, "warm", 0.4));
  if (selection) outline(scene, selection);
  if (!held || !at) return;
  const area = { ...view.area, x: view.area.x - at.x, y: view.area.y - at.y };
  // With more states there are two shades, so that History's live cells stand out from their trail.
  for (const isOdd of scene.status.states > 2 ? [false, true] : [true]) {
    const cells = viewQuads(board.readHeld(area, view.shrink, isOdd), memory);
    const ink = { colour: look.palette.accent, alpha: isOdd ? 0.75 : 0.25 };
    pen.bits({ ...cells, x: cells.x + at.x, y: cells.y + at.y }, view, ink);
  }
  outline(scene, { ...held.bounds, x: held.bounds.x + at.x, y: held.bounds.y + at.y });
}
