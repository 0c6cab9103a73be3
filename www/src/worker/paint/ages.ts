// Trails, and colouring by age. Ages count the frames drawn, so at speed they are coarser than generations.

import type { Quads } from "../../shared/engine/wasm";
import { type Palette, type Tint, TONES } from "../../shared/protocol/view";
import type { Ink } from "./pen";
import type { Scene } from "./scene";

/** A bit's shade is 0 if it has not lived lately, its age up to this if it lives, and this plus its time dead if not. */
export const LONGEST = 48;
/** A newborn cell is warm, and has faded to the accent by this age. */
const YOUNG = 6;

/** Any CSS colour, as one pixel of an `ImageData`. */
export type ToPixel = (colour: string) => number;

function inksFor(tint: Tint, { cell, accent, dark }: Palette, toPixel: ToPixel): Ink[] {
  const mix = (from: string, to: string, part: number): Ink => {
    const channel = (shift: number): number =>
      Math.round(((toPixel(from) >>> shift) & 255) * (1 - part) + ((toPixel(to) >>> shift) & 255) * part);
    return { colour: `rgb(${[0, 8, 16].map(channel)})` };
  };
  return Array.from({ length: 2 * LONGEST }, (_, shade) => {
    if (shade > LONGEST) return { colour: accent, alpha: tint === "trails" ? 0.5 * (2 - shade / LONGEST) ** 2 : 0 };
    if (tint === "trails" || shade === 0) return { colour: cell };
    return shade < YOUNG
      ? mix(TONES.warm[dark ? 1 : 0], accent, (shade - 1) / (YOUNG - 1))
      : mix(accent, cell, (shade - YOUNG) / (LONGEST - YOUNG));
  });
}

/** `tick` is 1 if time has passed. A cell that is erased, with none passing, leaves no trail. */
function nextShade(shade: number, isAlive: number, tick: number): number {
  const wasAlive = shade > 0 && shade <= LONGEST;
  if (isAlive) return wasAlive ? Math.min(shade + tick, LONGEST) : 1;
  if (wasAlive) return tick * (LONGEST + 1);
  return shade && (shade + tick) % (2 * LONGEST);
}

export class Ages {
  #shades = new Uint8Array(0);
  #place = { x: 0, y: 0, width: 0, shrink: -1 };
  /** What the shades are of. */
  #last = { id: "", generation: -1n };

  constructor(readonly toPixel: ToPixel) {}

  /** For an export, which looks at another place or time. */
  copy(): Ages {
    const copy = new Ages(this.toPixel);
    [copy.#shades, copy.#place, copy.#last] = [this.#shades.slice(), this.#place, this.#last];
    return copy;
  }

  /** Keeps what still lies in view. Nothing is known of the bits that come into it. */
  #follow({ x, y, columns, rows }: Quads, shrink: number): void {
    const [before, old, width] = [this.#place, this.#shades, 8 * columns];
    const isSamePlace = before.x === x && before.y === y && before.width === width && before.shrink === shrink;
    if (isSamePlace && old.length === 8 * rows * width) return;
    [this.#shades, this.#place] = [new Uint8Array(8 * rows * width), { x, y, width, shrink }];
    const [dx, dy] = [(x - before.x) / 2 ** shrink, (y - before.y) / 2 ** shrink];
    const [west, east] = [Math.max(0, -dx), Math.min(width, before.width - dx)];
    if (before.shrink !== shrink || west >= east) return;
    for (let row = Math.max(0, -dy); row < 8 * rows && (row + dy) * before.width < old.length; row++) {
      const from = (row + dy) * before.width + dx;
      this.#shades.set(old.subarray(from + west, from + east), row * width + west);
    }
  }

  /** Returns false if the look has no tint to paint. An overlay's own colours come first. */
  paint({ status: { id, generation }, cells, pen, view, look }: Scene): boolean {
    const tint = look.overlay ? null : look.tint;
    if (!tint || id !== this.#last.id || generation < this.#last.generation) this.#shades = new Uint8Array(0);
    const tick = Number(generation > this.#last.generation);
    this.#last = { id, generation };
    if (!tint) return false;

    const visible = cells();
    this.#follow(visible, view.shrink);
    const [shades, { quads, columns, rows }] = [this.#shades, visible];
    for (let y = 0, at = 0; y < 8 * rows; y++) {
      for (let column = 0; column < columns; column++) {
        const bits = quads[8 * ((y >> 3) * columns + column) + (y & 7)] as number;
        for (let x = 0; x < 8; x++, at++) shades[at] = nextShade(shades[at] as number, (bits >> x) & 1, tick);
      }
    }
    pen.shades(visible, shades, inksFor(tint, look.palette, this.toPixel), view);
    return true;
  }
}
