import type { Board, FullBoard } from "../engine/wasm";
import { type Look, type Quads, TONES, type Tone } from "../protocol/index";
import type { Ink, Pen } from "./pen";
import type { View } from "./view";

/** What one picture is painted from, and with. */
export interface Scene<B = Board> {
  board: B;
  /** The visible cells. Use them before the next engine call. */
  cells(): Quads;
  pen: Pen;
  view: View;
  look: Look;
}

/** Paints an overlay, calling `paintCells` at the depth where the cells belong. False if it needs a closer view. */
export type OverlayPainter = (scene: Scene<FullBoard>, paintCells: () => void) => boolean;

export function tone({ look }: Scene, name: Tone, alpha = 1): Ink {
  return { colour: TONES[name][look.palette.dark ? 1 : 0], alpha };
}

/** Gathers marks by a key, so that each ink is set once. */
export class Batches<Key, Mark> extends Map<Key, Mark[]> {
  add(key: Key, ...marks: Mark[]): void {
    const batch = this.get(key);
    if (batch) batch.push(...marks);
    else this.set(key, marks);
  }
}
