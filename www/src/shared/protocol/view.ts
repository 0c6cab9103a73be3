// How a board is looked at. None of this is part of its document.

import type { Overlay, Point, Rect } from "../../generated/types";
import type { Slow } from "./substeps";

/** The point of the board in the middle of the view, and CSS pixels a cell. */
export interface Camera extends Point {
  zoom: number;
}

/** In device pixels, of which `ratio` make a CSS pixel. */
export interface Size {
  width: number;
  height: number;
  ratio: number;
}

/** Okabe and Ito's orange and blue, which every kind of colour vision tells apart. For light boards, then dark. */
export const TONES = {
  warm: ["#e07b00", "#ffab3d"],
  cool: ["#1479c4", "#56b4e9"],
  quiet: ["#8b909b", "#6f7787"],
} as const;
export type Tone = keyof typeof TONES;

export function isTone(name: unknown): name is Tone {
  return Object.hasOwn(TONES, name as string);
}

/** Among hexagons, rows are this much nearer than columns, and each lies half a cell west of the one above. */
export const HEX_ROW = Math.sqrt(3) / 2;

export const TINTS = ["age", "trails"] as const;
export type Tint = (typeof TINTS)[number];

/** CSS colours. */
export interface Palette {
  background: string;
  cell: string;
  grid: string;
  accent: string;
  dark: boolean;
  /** The rest come only from a viewer script. This has a colour, or `null`, for each state. */
  states?: (string | null)[];
  majorLine?: string | null;
  /** The cells from one bold grid line to the next. With 0 there are none. */
  majorEvery?: number | null;
}

/** Something drawn over the cells, to point at them. */
export interface Mark {
  id?: string;
  shape: "box" | "arrow" | "line" | "fill" | "label";
  /** A whole number is a cell's middle. A box has its first and its last cell. */
  points: Point[];
  label: string;
  /** A tone's name, or a CSS colour. Without one, it has the accent. */
  colour: string | null;
  /** The first and the last generation that it shows in. */
  from?: bigint;
  to?: bigint;
  /** Whether it shows only while it is lit. */
  isHidden?: boolean;
  /** In CSS pixels: a lone label's height, or else the width of its lines. */
  size?: number;
  alpha?: number;
}

export function isMarkShown({ id, from = 0n, to, isHidden }: Mark, generation: bigint, lit: string[]): boolean {
  return from <= generation && generation <= (to ?? generation) && (!isHidden || lit.includes(id as string));
}

export interface Look {
  palette: Palette;
  grid?: boolean;
  /** Whether cells are drawn as hexagons. */
  hex?: boolean;
  overlay?: Overlay | null;
  tint?: Tint | null;
  /** The cell under the pointer, finger or keyboard cursor. */
  probe?: Point | null;
  showsCursor?: boolean;
  /** The generation that `tracks` is asked about. */
  forecast?: bigint;
  /** Where the corner of a selection that is being dragged has got to. */
  heldAt?: Point | null;
  marks?: Mark[];
  /** The ids of the marks that stand out from the rest. */
  lit?: string[];
  /** Whether the overlay's legend is part of the picture. */
  hasLegend?: boolean;
  /** Whether the `nibbles` overlay's table is. */
  hasTable?: boolean;
  /** Whether labels move off the live cells. In a picture that moves, they would jump about. */
  sparesCells?: boolean;
}

/** All that decides what a picture of a board shows. */
export interface Shot {
  size: Size;
  /** What is left out is chosen to fit the pattern. */
  camera: Partial<Camera>;
  /** Cells that a fit must show, besides the pattern. */
  toFit?: Rect | null;
  /** For a board that has another's camera: the frame is to say what it would fit, if it followed as that one does. */
  reportsFit?: Pick<Shot, "follow">;
  /** The generation that `camera` is for. Following the pattern, and a script's drift, move it on from there.
   * Without it, the camera stands still. */
  aimedAt?: bigint;
  /** Keep the pattern in view: by moving, or by zooming too. */
  follow?: { zooms: boolean; eases: boolean } | null;
  /** How long the board has waited at one generation of its script's tour. */
  waited?: { generation: bigint; seconds: number };
  /** Whether that tour has the camera. */
  isToured?: boolean;
  slow?: Slow | null;
  look: Look;
}
