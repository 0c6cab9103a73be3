import type { Point } from "../../generated/types";
import type { Quads } from "../../shared/engine/wasm";
import type { View } from "./view";

export interface Ink {
  colour: string;
  alpha?: number;
}

export interface Text {
  x: number;
  y: number;
  text: string;
}

export type Anchor = "start" | "middle" | "end";

/** All that painting needs, so that one painter serves the canvas and SVG. Lengths are in device pixels. */
export interface Pen {
  /** Each box is x, y, width and height. */
  fill(boxes: number[][], ink: Ink): void;
  /** Each line is x and y, then x and y. */
  lines(lines: number[][], width: number, ink: Ink, dash?: number): void;
  /** Fills one polygon at each of many places. */
  stamp(corners: Point[], places: Point[], ink: Ink): void;
  /** Each point is halfway up its text, and by default halfway along. */
  write(texts: Text[], size: number, ink: Ink, anchor?: Anchor): void;
  /** Must neither keep `quads` nor call the engine, since they are a view on its memory. */
  bits(quads: Quads, view: View, ink: Ink): void;
  /** Paints each bit of `place` in its own ink. `shades` has a place in `inks` for each, in reading order; 0 is none. */
  shades(place: Omit<Quads, "quads">, shades: Uint8Array, inks: Ink[], view: View): void;
}

/** One that can paint a leaning board. */
export interface SlantingPen extends Pen {
  /** Transforms all that `paint` paints, by a canvas's six numbers. */
  slant(matrix: Matrix, paint: () => void): void;
}

export type Matrix = [number, number, number, number, number, number];

/** The four sides of a box, just inside it, as boxes. */
export function frame([x = 0, y = 0, width = 0, height = 0]: number[], line: number): number[][] {
  const between = Math.max(0, height - 2 * line);
  return [
    [x, y, width, line],
    [x, y + height - line, width, line],
    [x, y + line, line, between],
    [x + width - line, y + line, line, between],
  ];
}

/** The four sides of a box as lines, drawn in by `gap`. */
export function sidesOf([x = 0, y = 0, width = 0, height = 0]: number[], gap = 0): number[][] {
  const [west, north, east, south] = [x + gap, y + gap, x + width - gap, y + height - gap];
  return [
    [west, north, east, north],
    [east, north, east, south],
    [west, south, east, south],
    [west, north, west, south],
  ];
}

/** About how wide a line of text is. It is reckoned and not measured, so that every pen lays a picture out alike. */
export function textWidth(text: string, size: number): number {
  const ems = (letter: string): number => (/[ .,:;'!|ijlrtf()]/.test(letter) ? 0.42 : /[ -~]/.test(letter) ? 0.7 : 1);
  return size * [...text].reduce((sum, letter) => sum + ems(letter), 0);
}

function pieces(word: string, size: number, width: number): string[] {
  const found = [""];
  for (const letter of word) {
    if (found.at(-1) && textWidth(found.at(-1) + letter, size) > width) found.push("");
    found[found.length - 1] += letter;
  }
  return found;
}

/** Breaks text at its spaces, into lines that are no wider than `width`. A word that is wider is broken anywhere. */
export function wrapped(text: string, size: number, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(" ").flatMap((word) => pieces(word, size, width))) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && textWidth(longer, size) <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  });
}

export const FONT = "system-ui, sans-serif";
