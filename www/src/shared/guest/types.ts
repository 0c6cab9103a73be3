// What an author's own engine is. These types are public.

import type { EngineGrid, EngineRule, Point, Rect } from "../../generated/types";

export type { EngineGrid, EngineRule };

export type Cell = readonly [x: number, y: number];

/** Any CSS colour, or one of the three that the built-in overlays use, which suit both light and dark. */
export type EngineColour = "warm" | "cool" | "quiet" | (string & {});

/** Paints over the cells. Places and sizes are in cells, and need not be whole. */
export interface EnginePen {
  /** In one of the three named colours, it lets the cells show through. */
  fill(x: number, y: number, width: number, height: number, colour?: EngineColour): void;
  outline(x: number, y: number, width: number, height: number, colour?: EngineColour): void;
  /** In the middle of a cell, if cells are large enough to write in. */
  text(x: number, y: number, text: unknown, colour?: EngineColour): void;
}

/** The cells that can be seen. */
export interface EngineView extends Rect {
  /** CSS pixels a cell. */
  zoom: number;
  /** The cell that the inspector is on. */
  probe: Point | null;
  dark: boolean;
}

export interface EngineInspection {
  title?: string;
  text?: string;
  rows?: Iterable<readonly [name: string, value: unknown]>;
}

/** One thing that an author's engine does within a generation. Only `text` is needed. */
export interface EngineSubstep {
  /** What is done, and why. */
  text: string;
  /** A word of the engine's own. */
  kind?: string;
  /** How deep it lies in a recursion. */
  depth?: number;
  /** The cells that it looks at. */
  reads?: readonly Rect[];
  /** The cells that it settles. */
  writes?: Rect;
  /** Those of them that live. */
  cells?: Iterable<Cell | readonly number[]>;
  /** The one that they belong to, if that is not the next. */
  generation?: number | bigint;
  /** The line of the module to light. By default it is the first that has `kind` in quotes. */
  source?: { file?: string; line: number };
  /** Whether `skip` passes over it. */
  dull?: boolean;
}

export interface Engine {
  /** One generation. */
  step(): void;
  /** Many generations at once. It is used wherever more than one is wanted. */
  advance?(generations: number): void;
  /** For slow motion: makes one generation as `step` does, and tells of it as it goes. */
  substeps?(): Iterable<EngineSubstep>;
  /** The live ones, in any order. */
  cells(): Iterable<Cell | readonly number[]>;
  paint?(pen: EnginePen, view: EngineView): void;
  inspect?(x: number, y: number): EngineInspection | null | undefined;
  /** Called when it is no longer needed, for one that holds wasm memory. */
  free?(): void;
}

export interface EngineClass {
  new (cells: [x: number, y: number][], rule: EngineRule): Engine;
  /** The grids that it can run: any of `unbounded`, which is the default, `torus` and `plane`. */
  grids?: readonly string[];
  /** What the colours that it paints in mean. */
  legend?: readonly (readonly [colour: EngineColour, text: string] | readonly string[])[];
}

/** A module whose default export is an `EngineClass`: its address, or its text. */
export type EngineDefinition = { src: string | URL; code?: undefined } | { code: string; src?: undefined };
