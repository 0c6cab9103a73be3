import type { Point } from "../../generated/types";
import type { Quads } from "../../shared/engine/wasm";
import type { Size } from "../../shared/protocol/view";
import { type Anchor, FONT, type Ink, type Matrix, type SlantingPen, type Text } from "./pen";
import type { View } from "./view";

type Context = OffscreenCanvasRenderingContext2D;

function context(options?: CanvasRenderingContext2DSettings): Context {
  return new OffscreenCanvas(1, 1).getContext("2d", options) as Context;
}

function resize({ canvas }: Context, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** Paints on a canvas. One serves every board in turn. */
export class CanvasPen implements SlantingPen {
  readonly context = context();
  /** One pixel a bit, for the main canvas to scale. */
  readonly #layer = context();
  readonly #swatch = context({ willReadFrequently: true });
  readonly #known = new Map<string, number>();
  #image = new ImageData(1, 1);

  start({ width, height }: Size): void {
    resize(this.context, width, height);
    this.context.clearRect(0, 0, width, height);
    Object.assign(this.context, { imageSmoothingEnabled: false, textBaseline: "middle" });
  }

  /** Takes the picture, and leaves the canvas blank. */
  finish(): ImageBitmap {
    return this.context.canvas.transferToImageBitmap();
  }

  #use({ colour, alpha = 1 }: Ink): Context {
    return Object.assign(this.context, { fillStyle: colour, strokeStyle: colour, globalAlpha: alpha });
  }

  fill(boxes: number[][], ink: Ink): void {
    const context = this.#use(ink);
    for (const [x = 0, y = 0, width = 0, height = 0] of boxes) context.fillRect(x, y, width, height);
  }

  lines(lines: number[][], width: number, ink: Ink, dash = 0): void {
    const context = this.#use(ink);
    context.lineWidth = width;
    context.setLineDash(dash ? [dash] : []);
    context.beginPath();
    for (const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] of lines) {
      context.moveTo(x0, y0);
      context.lineTo(x1, y1);
    }
    context.stroke();
  }

  slant(matrix: Matrix, paint: () => void): void {
    this.context.setTransform(...matrix);
    try {
      paint();
    } finally {
      this.context.resetTransform();
    }
  }

  stamp(corners: Point[], places: Point[], ink: Ink): void {
    const context = this.#use(ink);
    for (const { x, y } of places) {
      context.beginPath();
      for (const corner of corners) context.lineTo(x + corner.x, y + corner.y);
      context.fill();
    }
  }

  write(texts: Text[], size: number, ink: Ink, anchor: Anchor = "middle"): void {
    const context = this.#use(ink);
    context.textAlign = ({ start: "left", middle: "center", end: "right" } as const)[anchor];
    context.font = `600 ${size}px ${FONT}`;
    for (const { x, y, text } of texts) context.fillText(text, x, y + size * 0.05);
  }

  /** Any CSS colour, as one pixel of an `ImageData`. */
  pixel(colour: string): number {
    let pixel = this.#known.get(colour);
    if (pixel === undefined) {
      this.#swatch.clearRect(0, 0, 1, 1);
      this.#swatch.fillStyle = colour;
      this.#swatch.fillRect(0, 0, 1, 1);
      pixel = new Uint32Array(this.#swatch.getImageData(0, 0, 1, 1).data.buffer)[0] ?? 0;
      this.#known.set(colour, pixel);
    }
    return pixel;
  }

  bits(cells: Quads, view: View, ink: Ink): void {
    const { quads, columns, rows } = cells;
    const [pixel, width] = [this.pixel(ink.colour) | 0, 8 * columns];
    this.#pixels(cells, view, ink.alpha ?? 1, (pixels) => {
      pixels.fill(0);
      // Half a quad: four rows.
      const halves = new DataView(quads.buffer, quads.byteOffset, quads.length);
      for (let row = 0, half = 0; row < rows; row++) {
        for (let column = 0; column < 2 * columns; column++) {
          const corner = (8 * row + 4 * (column & 1)) * width + 8 * (column >> 1);
          for (let bits = halves.getInt32(4 * half++, true); bits !== 0; bits &= bits - 1) {
            const bit = 31 - Math.clz32(bits & -bits);
            pixels[corner + (bit >> 3) * width + (bit & 7)] = pixel;
          }
        }
      }
    });
  }

  shades(place: Omit<Quads, "quads">, shades: Uint8Array, inks: Ink[], view: View): void {
    const palette = Int32Array.from(inks, ({ colour, alpha = 1 }, shade) =>
      shade === 0 ? 0 : (this.pixel(colour) & 0xffffff) | (Math.round(255 * alpha) << 24),
    );
    this.#pixels(place, view, 1, (pixels) => {
      for (let at = 0; at < shades.length; at++) pixels[at] = palette[shades[at] as number] as number;
    });
  }

  /** Lets `colour` set a pixel for each bit, in reading order, and draws them to scale. */
  #pixels(
    { x, y, columns, rows }: Omit<Quads, "quads">,
    view: View,
    alpha: number,
    colour: (pixels: Int32Array) => void,
  ): void {
    const [width, height, side] = [8 * columns, 8 * rows, 2 ** view.shrink];
    if (width === 0 || height === 0) return;
    if (this.#image.width !== width || this.#image.height !== height) this.#image = new ImageData(width, height);
    colour(new Int32Array(this.#image.data.buffer));
    resize(this.#layer, width, height);
    this.#layer.putImageData(this.#image, 0, 0);
    const [left, top] = [view.x(x), view.y(y)];
    this.context.globalAlpha = alpha;
    this.context.drawImage(
      this.#layer.canvas,
      left,
      top,
      Math.round(width * side * view.scale),
      Math.round(height * side * view.scale),
    );
  }
}
