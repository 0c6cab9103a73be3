// Trails, and colouring by age. Ages count the frames drawn, so at speed they are coarser than generations.

import { type Quads, TONES } from "../protocol/index";
import type { CanvasPen } from "./canvas";
import type { Scene } from "./scene";

const LONGEST = 48;

/** A pixel `part` of the way from one to another. */
function mix(from: number, to: number, part: number): number {
  return [0, 8, 16, 24].reduce(
    (pixel, shift) =>
      pixel | (Math.round(((from >>> shift) & 255) * (1 - part) + ((to >>> shift) & 255) * part) << shift),
    0,
  );
}

export class Ages {
  /** For each bit in view: how long it has lived, or if negative how long it has been dead. 0 has never lived. */
  #ages = new Int8Array(0);
  #place = { x: 0, y: 0, width: 0, shrink: -1 };
  #generation = -1n;

  /** Keeps what still lies in view. Bits that come into view are taken to be old. */
  #follow({ x, y, columns, rows }: Quads, shrink: number): void {
    const [before, old, width] = [this.#place, this.#ages, 8 * columns];
    if (
      before.x === x &&
      before.y === y &&
      before.width === width &&
      before.shrink === shrink &&
      old.length === 8 * rows * width
    )
      return;
    [this.#ages, this.#place] = [new Int8Array(8 * rows * width), { x, y, width, shrink }];
    const [dx, dy] = [(x - before.x) / 2 ** shrink, (y - before.y) / 2 ** shrink];
    const [west, east] = [Math.max(0, -dx), Math.min(width, before.width - dx)];
    if (before.shrink !== shrink || west >= east) return;
    for (let row = Math.max(0, -dy); row < 8 * rows && (row + dy) * before.width < old.length; row++) {
      const from = (row + dy) * before.width + dx;
      this.#ages.set(old.subarray(from + west, from + east), row * width + west);
    }
  }

  paint({ board, cells, view, look }: Scene, pen: CanvasPen, tint: "age" | "trails"): void {
    const generation = board.generation();
    if (generation < this.#generation) this.#ages.fill(0);
    const tick = Number(generation > this.#generation);
    this.#generation = generation;

    const [cell, accent, warm] = [look.palette.cell, look.palette.accent, TONES.warm[look.palette.dark ? 1 : 0]].map(
      (colour) => pen.pixel(colour),
    ) as [number, number, number];
    const colours = Int32Array.from({ length: 2 * LONGEST + 1 }, (_, i) => {
      const age = i - LONGEST;
      if (age <= 0)
        return tint === "trails" && age < 0 ? mix(accent & 0xffffff, accent, 0.5 * (1 + age / LONGEST) ** 2) : 0;
      if (tint === "trails") return cell;
      return age < 6 ? mix(warm, accent, (age - 1) / 5) : mix(accent, cell, (age - 6) / (LONGEST - 6));
    });

    const visible = cells();
    this.#follow(visible, view.shrink);
    const [ages, { quads, columns, rows }] = [this.#ages, visible];
    pen.pixels(visible, view, { colour: look.palette.cell }, (pixels) => {
      for (let y = 0, at = 0; y < 8 * rows; y++) {
        for (let column = 0; column < columns; column++) {
          const bits = quads[8 * ((y >> 3) * columns + column) + (y & 7)] as number;
          for (let x = 0; x < 8; x++, at++) {
            const age = ages[at] as number;
            // A cell that is erased, with no time passing, leaves no trail.
            const now =
              (bits >> x) & 1
                ? age > 0
                  ? Math.min(age + tick, LONGEST)
                  : 1
                : age > 0
                  ? -tick
                  : age < 0
                    ? (age - tick) % LONGEST
                    : 0;
            ages[at] = now;
            pixels[at] = colours[now + LONGEST] as number;
          }
        }
      }
    });
  }
}
