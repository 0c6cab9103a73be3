import { ALIVE, ALIVE_NEXT } from "../../../generated/tables";
import { areaOf } from "../../../shared/engine/wasm";
import type { Scene } from "../scene";
import type { View } from "../view";

export interface Counted {
  /** From the corner of the view. */
  x: number;
  y: number;
  count: number;
  alive: boolean;
  aliveNext: boolean;
}

/** The visible cells that live or have a live neighbour, or `null` unless a cell is at least `least` CSS pixels. */
export function countedCells({ board, view }: Scene, least: number): Counted[] | null {
  const { area } = view;
  const bytes = view.scale >= least * view.size.ratio && board.neighbours(areaOf(area));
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

export function canWriteInCells({ scale, size }: View): boolean {
  return scale >= 9 * size.ratio;
}

/** Writes in each cell, in a colour that shows on it. */
export function paintDigits(
  { pen, view, look: { palette } }: Scene,
  cells: { x: number; y: number; count: number | string; alive: boolean | number }[],
): void {
  if (!canWriteInCells(view)) return;
  for (const isAlive of [true, false]) {
    const texts = cells
      .filter(({ alive }) => Boolean(alive) === isAlive)
      .map(({ x, y, count }) => ({ x: view.local.x(x + 0.5), y: view.local.y(y + 0.5), text: String(count) }));
    pen.write(
      texts,
      0.58 * view.scale,
      isAlive ? { colour: palette.background } : { colour: palette.cell, alpha: 0.75 },
    );
  }
}
