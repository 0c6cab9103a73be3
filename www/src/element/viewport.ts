// The canvas, and its size.

import type { Controller } from "../controller/controller";
import type { Point } from "../generated/types";
import type { Size } from "../protocol/view";
import { html } from "./dom";

export class Viewport {
  readonly canvas = html("canvas", { role: "img", part: "canvas" });
  readonly element = html("div", { class: "viewport", part: "board", tabindex: 0, role: "application" }, this.canvas);
  readonly #context = this.canvas.getContext("bitmaprenderer");

  constructor(private readonly controller: Controller) {
    const observer = new ResizeObserver(() => this.#measure());
    try {
      // This also notices a move to a screen of another density.
      observer.observe(this.element, { box: "device-pixel-content-box" });
    } catch {
      // Safari has no such box.
      observer.observe(this.element);
    }
    controller.events.on("frame", ({ frame, size }) => this.#show(frame.picture, size));
    // The observer reports only after the next layout, which may be too late for a first frame.
    controller.events.on("state", (before) => before.is === "fetching" && this.#measure());
  }

  #measure(): void {
    const { viewpoint, machine } = this.controller;
    const [{ clientWidth, clientHeight }, ratio, before] = [this.element, devicePixelRatio, viewpoint.size];
    if (clientWidth === 0 || clientHeight === 0) return;
    const pixels = (length: number): number => Math.min(Math.ceil(length * ratio), 8192);
    const [width, height] = [pixels(clientWidth), pixels(clientHeight)];
    if (width !== before.width || height !== before.height || ratio !== before.ratio)
      viewpoint.resize({ width, height, ratio }, !machine.isPlaying);
  }

  #show(picture: ImageBitmap, { ratio }: Size): void {
    const { width, height } = picture;
    // One pixel of the picture to one of the screen, even where the box is a fraction of a pixel narrower.
    const style = { width: `${width / ratio}px`, height: `${height / ratio}px` };
    if (this.canvas.style.width !== style.width || this.canvas.style.height !== style.height)
      Object.assign(this.canvas.style, style);
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.#context?.transferFromImageBitmap(picture);
  }

  /** From the middle of the view, in CSS pixels. */
  offset({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const [box, { width, height, ratio }] = [this.element.getBoundingClientRect(), this.controller.viewpoint.size];
    // An ancestor may be scaled, as in a slide show.
    const scale = box.width / this.element.offsetWidth || 1;
    return { x: (clientX - box.left) / scale - width / ratio / 2, y: (clientY - box.top) / scale - height / ratio / 2 };
  }
}
