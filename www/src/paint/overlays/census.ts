import { type FullBoard, fromRect } from "../../engine/wasm";
import type { Scene } from "../scene";

export interface Counted {
  x: number;
  y: number;
  count: number;
  alive: boolean;
  aliveNext: boolean;
}

/** The visible cells that live or have a live neighbour, or `null` unless a cell is at least `least` CSS pixels. */
export function census({ board, view }: Scene<FullBoard>, least: number): Counted[] | null {
  const { area } = view;
  const bytes = view.scale >= least * view.size.ratio && board.census(fromRect(area));
  if (!bytes) return null;
  const cells: Counted[] = [];
  bytes.forEach((byte, i) => {
    if (byte === 0) return;
    cells.push({
      x: area.x + (i % area.width),
      y: area.y + Math.floor(i / area.width),
      count: byte & 15,
      alive: (byte & 16) > 0,
      aliveNext: (byte & 32) > 0,
    });
  });
  return cells;
}
