// Slow motion: what is asked of the worker, what it answers, and finding one's way among the substeps.

import type { DrawnSubstep, Point, Recording, Rect } from "../../generated/types";

/** Which substeps the buttons and Play stop at. */
export interface Filter {
  skipsDull: boolean;
  /** Only those that are about this cell. */
  only: Point | null;
}

/** How a board is watched in slow motion. */
export interface Slow extends Filter {
  /** The generations in a step of `gosper`. Every other engine's step is one. */
  stride: bigint;
  /** How much of `nibble`'s word its diagram shows. */
  bits: 32 | 64;
  /** The one that a still picture shows. */
  substep: Position;
}

/** A substep's number from 0, or `first`, or `last`, or a kind, which means the first of that kind. */
export type Position = number | string;

/** The substeps of a board's coming step. */
export interface Explanation extends Recording {
  /** No other explanation has it. */
  id: number;
  /** How far the step goes. */
  generations: bigint;
  /** Why there are no substeps, if there are none. */
  fault: string | null;
}

export function holds({ x, y, width, height }: Rect, cell: Point): boolean {
  return x <= cell.x && cell.x < x + width && y <= cell.y && cell.y < y + height;
}

/** The least rectangle that holds them all. */
export function around(areas: Rect[]): Rect | null {
  const join = (one: Rect | null, other: Rect): Rect => {
    if (!one) return other;
    const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
    const east = Math.max(one.x + one.width, other.x + other.width);
    return { x, y, width: east - x, height: Math.max(one.y + one.height, other.y + other.height) - y };
  };
  return areas.reduce(join, null);
}

/** All that a substep reads or writes. */
export function areasOf({ substep: { reads, writes } }: DrawnSubstep): Rect[] {
  return writes ? [...reads, writes] : reads;
}

/** The numbers of the substeps that pass the filter. */
export function shownOf({ substeps }: Recording, { skipsDull, only }: Filter): number[] {
  const isShown = ({ substep: { dull, writes }, place }: DrawnSubstep): boolean =>
    only ? holds(place, only) || (writes !== undefined && holds(writes, only)) : !(skipsDull && dull);
  return substeps.flatMap((substep, index) => (isShown(substep) ? [index] : []));
}

/** `undefined` for a kind that this step does not have. A number past the end means the last. */
export function indexAt(recording: Recording, filter: Filter, position: Position): number | undefined {
  const [{ substeps }, shown] = [recording, shownOf(recording, filter)];
  if (position === "first" || position === "last") return shown.at(position === "first" ? 0 : -1) ?? 0;
  if (Number(position) >= 0) return Math.max(0, Math.min(Math.floor(Number(position)), substeps.length - 1));
  return [...shown, ...substeps.keys()].find((index) => substeps[index]?.substep.kind === position);
}

/** The substep that this one is a part of. */
export function parentOf({ substeps }: Recording, index: number): number | undefined {
  const depth = substeps[index]?.substep.depth ?? 0;
  const parent = substeps.findLastIndex(({ substep }, other) => other < index && substep.depth < depth);
  return parent < 0 ? undefined : parent;
}

/** The number after those of this substep and all its parts. */
export function endOf({ substeps }: Recording, index: number): number {
  let end = index + 1;
  while ((substeps[end]?.substep.depth ?? -1) > (substeps[index]?.substep.depth ?? 0)) end++;
  return end;
}

/** What a reader should be told besides the substep's own sentence. */
export function caveatOf({ extent, fault, substeps }: Explanation): string {
  if (fault) return fault;
  if (extent === "cut") return "this step has too many substeps, so only the first of those in view are shown: zoom in";
  if (extent === "area") return "this step has too many substeps, so only those in view are shown";
  return substeps.length === 0 ? "the engine has nothing to do in this step" : "";
}
