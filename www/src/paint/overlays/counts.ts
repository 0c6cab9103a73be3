import { ALIVE, ALIVE_NEXT } from "../../generated/tables";
import type { FullScene } from "../scene";

export interface Counted {
  /** From the corner of the view. */
  x: number;
  y: number;
  count: number;
  alive: boolean;
  aliveNext: boolean;
}

/** The visible cells that live or have a live neighbour, or `null` unless a cell is at least `least` CSS pixels. */
export function countedCells({ board, view }: FullScene, least: number): Counted[] | null {
  const { area } = view;
  const bytes = view.scale >= least * view.size.ratio && board.neighbours(area);
  if (!bytes) return null;
  const cells: Counted[] = [];
  bytes.forEach((byte, i) => {
    if (byte === 0) return;
    cells.push({
      x: i % area.width,
      y: Math.floor(i / area.width),
      count: byte % ALIVE,
      alive: (byte & ALIVE) > 0,
      aliveNext: (byte & ALIVE_NEXT) > 0,
    });
  });
  return cells;
}
