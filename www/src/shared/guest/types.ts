// What an author's own engine is. These types are public.

import type { EngineRule, Point, Rect } from "../../generated/types";

export type { EngineRule };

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

export interface Engine {
  /** One generation. */
  step(): void;
  /** The live ones, in any order. */
  cells(): Iterable<Cell | readonly number[]>;
  paint?(pen: EnginePen, view: EngineView): void;
  inspect?(x: number, y: number): EngineInspection | null | undefined;
  /** Called when it is no longer needed, for one that holds wasm memory. */
  free?(): void;
}

export interface EngineClass {
  new (cells: [x: number, y: number][], rule: EngineRule): Engine;
  /** What the colours that it paints in mean. */
  legend?: readonly (readonly [colour: EngineColour, text: string] | readonly string[])[];
}

/** A module whose default export is an `EngineClass`: its address, or its text. */
export type EngineDefinition = { src: string | URL; code?: undefined } | { code: string; src?: undefined };
