// A board's canvas, which holds its pixels only while that is worth the memory.
//
// A canvas costs four bytes a pixel, and a long post has hundreds. So those far from view are packed, the longest
// gone first, and unpacked when they come near again or the post is printed. Printing waits for nothing, so that
// must need no worker.

import { settled } from "./controller/queue";
import { html } from "./dom";
import { onDemand } from "./files";
import type * as Script from "./on-demand/far/index";

export const farScript = onDemand<typeof Script>("quadlife-far.js");

/** Canvases that are far from view may hold this many pixels between them: a dozen or so. */
const MOST_FAR_PIXELS = 12e6;

/** With their pixels, and the longest gone first. */
const far = new Set<Picture>();

function farPixels(): number {
  return [...far].reduce((sum, { canvas }) => sum + canvas.width * canvas.height, 0);
}

export class Picture {
  /** Another one after each packing, with the same attributes. */
  canvas = html("canvas", { role: "img", part: "canvas", width: 0, height: 0 });
  /** While it is packed, this gives its pixels back. */
  #unpack: (() => ImageBitmap) | null = null;
  #isNear = false;

  get isBlank(): boolean {
    return this.canvas.width === 0 && !this.#unpack;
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
    this.#unpack = null;
  }

  #pack({ pack, unpack }: typeof Script): void {
    const [old, packed] = [this.canvas, pack(this.canvas)];
    this.#unpack = () => unpack(packed);
    // Chromium keeps the pixels of a canvas that is out of view, even an emptied one, until the canvas itself has gone.
    Object.assign(old, { width: 0, height: 0 });
    this.canvas = old.cloneNode() as HTMLCanvasElement;
    old.replaceWith(this.canvas);
  }

  /** One that is being printed counts as near. */
  setNear(isNear: boolean): void {
    this.#isNear = isNear;
    if (isNear && this.#unpack) this.#put(this.#unpack());
    this.#settle();
  }

  #settle(): void {
    far.delete(this);
    if (this.#isNear || this.canvas.width === 0) return;
    far.add(this);
    // If the script cannot be had, they only cost more memory.
    if (farPixels() > MOST_FAR_PIXELS) settled(farScript().then((script) => this.#packOthers(script)));
  }

  #packOthers(script: typeof Script): void {
    for (const oldest of far) {
      if (farPixels() <= MOST_FAR_PIXELS || oldest === this) break;
      oldest.#pack(script);
      far.delete(oldest);
    }
  }

  /** For an element that has left the document, which must not be kept from being freed. */
  forget(): void {
    this.#isNear = true;
    far.delete(this);
  }
}
