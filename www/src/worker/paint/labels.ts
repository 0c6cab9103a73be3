// Finding a place for a mark's label.

import type { Point } from "../../generated/types";
import { bitAt, type Quads } from "../../shared/engine/wasm";
import type { Mark } from "../../shared/protocol/view";
import type { Sheet } from "./scene";

/** x, y, width and height, in pixels. */
export type Box = [number, number, number, number];

/** In CSS pixels: how far from its mark a label may go to keep off the cells, and by what steps. */
const [FURTHEST, STEP] = [240, 12];

/** With more labels than this there would be no room, and the search would slow the frame. */
const MOST_MOVED = 24;

export function overlaps([x, y, width, height]: Box, [left, top, across, down]: Box): boolean {
  return x < left + across && left < x + width && y < top + down && top < y + height;
}

const within = (at: number, least: number, most: number): number => Math.max(least, Math.min(at, most));

/** A short line from one box to the other: x and y, then x and y. */
export function between([x, y, width, height]: Box, [left, top, across, down]: Box): Box {
  const [fromX, fromY] = [within(left + across / 2, x, x + width), within(top + down / 2, y, y + height)];
  return [fromX, fromY, within(fromX, left, left + across), within(fromY, top, top + down)];
}

function coversCells({ view }: Sheet, quads: Quads, [x, y, width, height]: Box): boolean {
  const pixels = view.scale * 2 ** view.shrink;
  const [left, top] = [view.x(quads.x), view.y(quads.y)];
  const [columns, rows] = [
    Math.min(8 * quads.columns, (x + width - left) / pixels),
    Math.min(8 * quads.rows, (y + height - top) / pixels),
  ];
  for (let row = Math.max(0, Math.floor((y - top) / pixels)); row < rows; row++)
    for (let column = Math.max(0, Math.floor((x - left) / pixels)); column < columns; column++)
      if (bitAt(quads, column, row)) return true;
  return false;
}

/** Above, below, left and right of `beside`, in the order of preference. An arrow's label starts behind its tail. */
function placesAround(mark: Mark, [x, y, across, down]: Box, [width, height]: [number, number], gap: number): Box[] {
  const [middle, level] = [x + (across - width) / 2, y + (down - height) / 2];
  const places: Box[] = [
    [middle, y - gap - height, width, height],
    [middle, y + down + gap, width, height],
    [x - gap - width, level, width, height],
    [x + across + gap, level, width, height],
  ];
  if (mark.shape !== "arrow") return places;
  const [from, to] = mark.points as [Point, Point];
  const behind = Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? (to.x > from.x ? 2 : 3) : to.y > from.y ? 0 : 1;
  return [places[behind] as Box, ...places];
}

/** It keeps in view, off its own mark and off the labels that are `taken`, and if the look asks, off the cells. */
export function placeLabel(sheet: Sheet, mark: Mark, beside: Box, size: [number, number], taken: Box[]): Box {
  const { view, look } = sheet;
  const inView = ([x, y, width, height]: Box): Box => [
    within(x, 0, view.size.width - width),
    within(y, 0, view.size.height - height),
    width,
    height,
  ];
  const at = (distance: number): Box[] => placesAround(mark, beside, size, view.line(3 + distance)).map(inView);
  const isFree = (place: Box): boolean => ![beside, ...taken].some((other) => overlaps(place, other));
  const nearest = at(0).find(isFree) ?? (at(0)[0] as Box);
  if (!look.sparesCells || taken.length >= MOST_MOVED) return nearest;
  const [quads, places] = [sheet.cells(), Array.from({ length: FURTHEST / STEP }, (_, i) => at(i * STEP)).flat()];
  return places.find((place) => isFree(place) && !coversCells(sheet, quads, place)) ?? nearest;
}
