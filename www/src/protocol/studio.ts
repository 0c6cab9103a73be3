// What the page can ask beyond an embed.

import type { Calls, Frame, FrameRequest, Palette, Point, Rect, Source } from "./index";

export type Tint = "plain" | "age" | "trails";
export type Turn = "clockwise" | "anticlockwise" | "leftRight" | "topBottom";

export interface LibraryEntry {
  id: string;
  name: string;
  category: string;
  discoverer: string;
  year: string;
  blurb: string;
}

export interface StudioFrame extends Frame {
  selection: Rect | null;
  /** The size of the pattern in hand. */
  held: Rect | null;
  canUndo: boolean;
  canRedo: boolean;
  /** Generations and populations in turn. */
  chart: Float64Array;
}

/** What an export shows. */
export type Shot = Omit<FrameRequest, "goal" | "millis" | "hurried">;

export interface Film {
  frames: number;
  /** Generations a frame. */
  step: bigint;
  hundredths: number;
}

export interface StudioCalls extends Calls {
  library(): LibraryEntry[];
  thumbnail(id: string, palette: Palette, side: number): { picture: ImageBitmap };
  namedRules(): string[][];
  canonicalRule(text: string): string;
  setTint(tint: Tint): void;

  /** Says whether that brought another pattern. */
  travel(direction: "undo" | "redo"): boolean;
  select(area: Rect | null): void;
  selectAll(): void;
  copy(): string;
  clear(): void;
  fill(density: number, seed: bigint): void;
  nudge(by: Point): void;
  turn(turn: Turn): void;
  /** Takes a pattern in hand, or the selection, or drops what is there. Returns warnings. */
  hold(what: Source | "selection" | null): string[];
  /** Shows the pattern in hand at this corner, or else around the probe. */
  pinGhost(corner: Point | null): void;
  /** Puts the pattern in hand down around a cell. */
  place(cell: Point): void;

  /** What a link would start from, as RLE. */
  startAsRle(): string;
  png(shot: Shot): Promise<Blob>;
  svg(shot: Shot): Blob;
  startGif(shot: Shot, film: Film): void;
  /** One slice of work. Returns the file, or else how many frames are done. */
  continueGif(): Blob | number;
  cancelGif(): void;
}
