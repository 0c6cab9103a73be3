// What each overlay's colours mean. The inspector shows this, and so can a picture.

import type { Overlay } from "../../generated/types";
import type { Status } from "./calls";
import { isTone, type Tone } from "./view";

/** The colour is a tone's name, or else any of CSS's. */
export type Legend = [shape: string, colour: string, text: string][];

/** How strongly dead space is tinted: just enough to show that it is stored. */
export const FAINT = 0.08;

/** An author's engine brings its own. */
const LEGENDS: Record<Exclude<Overlay, "own"> | "tiles", [shape: string, tone: Tone, text: string][]> = {
  candidates: [
    ["dot", "cool", "just changed"],
    ["tint", "warm", "looked at next"],
  ],
  bytes: [
    ["tint", "warm", "not zero, with its count"],
    ["solid", "cool", "about to be added"],
  ],
  triplets: [
    ["tint", "warm", "on the change list"],
    ["outline", "quiet", "left alone"],
  ],
  regions: [
    ["tint", "warm", "active"],
    ["tint", "cool", "stable"],
    ["faint", "quiet", "dead"],
    ["outline", "warm", "stepped next"],
    ["dashes", "warm", "active list"],
    ["dashes", "cool", "stable list"],
    ["dashes", "quiet", "dead list"],
  ],
  tiles: [
    ["tint", "warm", "awake"],
    ["tint", "cool", "asleep"],
  ],
  nibbles: [
    ["tint", "warm", "the word"],
    ["tint", "cool", "rows added to it"],
  ],
  tree: [["hues", "quiet", "equal nodes share a number, and the commonest a colour"]],
  streams: [
    ["solid", "cool", "drifting north or due west"],
    ["solid", "warm", "all else"],
  ],
  neighbours: [
    ["tint", "cool", "will be born"],
    ["underline", "warm", "will die"],
  ],
  changes: [
    ["dot", "cool", "will be born"],
    ["solid", "warm", "will die"],
  ],
  tracks: [
    ["outline", "warm", "spaceship"],
    ["outline", "cool", "plotted glider"],
    ["dashes", "cool", "its path"],
  ],
};

export function legendOf(overlay: Overlay, status: Status | null): Legend {
  if (overlay !== "own") return LEGENDS[overlay === "regions" && status?.working === "simd" ? "tiles" : overlay];
  return (status?.guest?.legend ?? []).map(([colour, text]) => [isTone(colour) ? "tint" : "solid", colour, text]);
}
