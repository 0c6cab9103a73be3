import type { Rect } from "../generated/types";
import type { Camera, Size } from "../protocol/view";

/** Where cells fall on the picture, in device pixels. */
export class View {
  /** Device pixels a cell. */
  readonly scale: number;
  /** A bit stands for 2^shrink cells a side, and covers at least a pixel, so that no cell is ever lost. */
  readonly shrink: number;
  /** The cells that can be seen. */
  readonly area: Rect;
  readonly #left: number;
  readonly #top: number;

  constructor(
    camera: Camera,
    readonly size: Size,
  ) {
    this.scale = camera.zoom * size.ratio;
    this.shrink = Math.max(0, Math.ceil(-Math.log2(this.scale) - 1e-6));
    // On whole pixels, or cells would shimmer as the camera moves.
    const edge = (middle: number, pixels: number): number => Math.round(middle * this.scale - pixels / 2) / this.scale;
    [this.#left, this.#top] = [edge(camera.x, size.width), edge(camera.y, size.height)];
    const [x, y] = [Math.floor(this.#left), Math.floor(this.#top)];
    this.area = {
      x,
      y,
      width: Math.ceil(this.#left - x + size.width / this.scale),
      height: Math.ceil(this.#top - y + size.height / this.scale),
    };
  }

  x(cell: number): number {
    return Math.round((cell - this.#left) * this.scale);
  }

  y(cell: number): number {
    return Math.round((cell - this.#top) * this.scale);
  }

  /** x, y, width and height in pixels, cut to just outside the picture so that vast boxes stay exact. */
  box(x: number, y: number, width: number, height = width): number[] {
    const cut = (pixel: number, end: number): number => Math.min(Math.max(pixel, -16), end + 16);
    const [left, top] = [cut(this.x(x), this.size.width), cut(this.y(y), this.size.height)];
    return [left, top, cut(this.x(x + width), this.size.width) - left, cut(this.y(y + height), this.size.height) - top];
  }

  /** The width of a line that is about this many CSS pixels. */
  line(pixels: number): number {
    return Math.max(1, Math.round(pixels * this.size.ratio));
  }
}
