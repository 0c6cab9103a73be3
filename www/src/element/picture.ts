// A board's canvas, which holds its pixels only while that is worth the memory.
//
// A canvas costs four bytes a pixel, and a long post has hundreds. So those far from view are packed, the longest
// gone first, and unpacked when they come near again or the post is printed. Printing waits for nothing, so that
// must need no worker.

import { html } from "./dom";

/** Canvases that are far from view may hold this many pixels between them: a dozen or so. */
const MOST_FAR_PIXELS = 12e6;

/** With their pixels, and the longest gone first. */
const far = new Set<Picture>();

/** Runs of pixels, each as its difference from the row above and its length. Cells make long ones. */
interface Packed {
  width: number;
  height: number;
  runs: Int32Array;
}

function pack(picture: HTMLCanvasElement): Packed {
  const { width, height } = picture;
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(picture, 0, 0);
  const [pixels, runs] = [new Int32Array(context.getImageData(0, 0, width, height).data.buffer), [] as number[]];
  context.canvas.width = 0;
  const difference = (at: number): number => (pixels[at] as number) ^ (at < width ? 0 : (pixels[at - width] as number));
  for (let at = 0; at < pixels.length; ) {
    const [start, value] = [at, difference(at)];
    while (at < pixels.length && difference(at) === value) at++;
    runs.push(value, at - start);
  }
  return { width, height, runs: Int32Array.from(runs) };
}

function unpack({ width, height, runs }: Packed): ImageBitmap {
  const [image, canvas] = [new ImageData(width, height), new OffscreenCanvas(width, height)];
  const pixels = new Int32Array(image.data.buffer);
  for (let run = 0, at = 0; run < runs.length; run += 2) {
    for (const end = at + (runs[run + 1] as number); at < end; at++)
      pixels[at] = (runs[run] as number) ^ (at < width ? 0 : (pixels[at - width] as number));
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.transferToImageBitmap();
}

export class Picture {
  /** Another one after each packing, with the same attributes. */
  canvas = html("canvas", { role: "img", part: "canvas", width: 0, height: 0 });
  #packed: Packed | null = null;
  #isNear = false;

  get isBlank(): boolean {
    return this.canvas.width === 0 && !this.#packed;
  }

  /** `ratio` is how many of its pixels make a CSS pixel. */
  show(picture: ImageBitmap, ratio: number): void {
    // One pixel of the picture to one of the screen, even where the box is a fraction of a pixel narrower.
    const style = { width: `${picture.width / ratio}px`, height: `${picture.height / ratio}px` };
    if (this.canvas.style.width !== style.width || this.canvas.style.height !== style.height)
      Object.assign(this.canvas.style, style);
    this.#put(picture);
    this.#settle();
  }

  #put(picture: ImageBitmap): void {
    const { width, height } = picture;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
    this.#packed = null;
  }

  #pack(): void {
    const old = this.canvas;
    this.#packed = pack(old);
    // Chromium keeps the pixels of a canvas that is out of view, even an emptied one, until the canvas itself has gone.
    Object.assign(old, { width: 0, height: 0 });
    this.canvas = old.cloneNode() as HTMLCanvasElement;
    old.replaceWith(this.canvas);
  }

  /** One that is being printed counts as near. */
  setNear(isNear: boolean): void {
    this.#isNear = isNear;
    if (isNear && this.#packed) this.#put(unpack(this.#packed));
    this.#settle();
  }

  #settle(): void {
    far.delete(this);
    if (this.#isNear || this.canvas.width === 0) return;
    far.add(this);
    let pixels = [...far].reduce((sum, { canvas }) => sum + canvas.width * canvas.height, 0);
    for (const oldest of far) {
      if (pixels <= MOST_FAR_PIXELS || oldest === this) break;
      pixels -= oldest.canvas.width * oldest.canvas.height;
      oldest.#pack();
      far.delete(oldest);
    }
  }

  /** For an element that has left the document, which must not be kept from being freed. */
  forget(): void {
    this.#isNear = true;
    far.delete(this);
  }
}
