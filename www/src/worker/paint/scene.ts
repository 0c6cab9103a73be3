import type { Board } from "../../generated/quadlife-embed";
import type { Script } from "../../generated/types";
import type { Quads } from "../../shared/engine/wasm";
import type { Status } from "../../shared/protocol/calls";
import { type Camera, type Look, type Shot, TONES, type Tone } from "../../shared/protocol/view";
import type { Ink, Pen } from "./pen";
import type { View } from "./view";

/** What one picture is painted from, and with. */
export interface Scene<B = Board> {
  board: B;
  status: Status;
  script?: Script;
  camera: Camera;
  waited: Shot["waited"];
  /** The visible cells. Use them before the next engine call. */
  cells(): Quads;
  memory: WebAssembly.Memory;
  pen: Pen;
  view: View;
  look: Look;
  /** Why the overlay could not be painted, if it could not. */
  overlayFault: string | null;
}

/** Paints an overlay, calling `paintCells` at the depth where the cells belong. False if it needs a closer view. */
export type OverlayPainter<B = Board> = (scene: Scene<B>, paintCells: () => void) => boolean;

/** As much of a scene as the page's thread has. It paints substeps, and the marks over them. */
export type Sheet = Pick<Scene, "pen" | "view" | "look" | "cells" | "status">;

export function tone({ look }: Pick<Scene, "look">, name: Tone, alpha = 1): Ink {
  return { colour: TONES[name][look.palette.dark ? 1 : 0], alpha };
}

/** Gathers shapes by a key, so that each ink is set once. */
export class Batches<Key, Shape> extends Map<Key, Shape[]> {
  add(key: Key, ...shapes: Shape[]): void {
    const batch = this.get(key);
    if (batch) batch.push(...shapes);
    else this.set(key, shapes);
  }
}
