// Slow motion's colours, and what its painters are given.

import type { SubstepTag } from "../../../generated/types";
import type { Explanation } from "../../../shared/protocol/substeps";
import { type Palette, TONES } from "../../../shared/protocol/view";
import type { Box } from "../labels";
import type { Ink, Pen } from "../pen";

/** Purple and green complete Okabe and Ito's set. For light boards, then dark. */
const SHADES = { ...TONES, read: ["#a8409a", "#e79ad9"], written: ["#00935f", "#3fdca2"] } as const;

export type Shade = keyof typeof SHADES;

export const TAG_SHADES: Record<SubstepTag["tone"], Shade> = {
  plain: "quiet",
  listed: "warm",
  active: "warm",
  stable: "cool",
  dead: "quiet",
};

export function inkOf({ dark }: Palette, shade: Shade, alpha = 1): Ink {
  return { colour: SHADES[shade][dark ? 1 : 0], alpha };
}

/** One moment of slow motion. */
export interface Moment {
  explanation: Explanation;
  index: number;
  /** The substep that the picture is easing from, and how far it has come, from 0 to 1. */
  easing?: { from: number; part: number };
}

/** Where a diagram is painted. Its lengths are in CSS pixels, from its own corner. */
export interface Plate {
  pen: Pen;
  palette: Palette;
  width: number;
}

/** A part of a diagram that leads to a substep. */
export interface Target {
  box: Box;
  label: string;
  index: number;
}

/** For captions and labels. */
export function softInk({ cell }: Palette): Ink {
  return { colour: cell, alpha: 0.72 };
}
