// The part of the element that shows the board, and its size.

import type { Point } from "../generated/types";
import type { Frame } from "../shared/protocol/calls";
import type { Size } from "../shared/protocol/view";
import type { Controller } from "./controller/controller";
import { html } from "./dom";
import { Picture } from "./picture";

export class Viewport {
  readonly picture = new Picture();
  readonly element = html(
    "div",
    { class: "viewport", part: "board", tabindex: 0, role: "application" },
    this.picture.canvas,
  );
  /** Slow motion puts itself here. It is given each frame, and says whether it has shown it. */
  projector: ((frame: Frame, size: Size) => boolean) | null = null;

  constructor(private readonly controller: Controller) {
    const observer = new ResizeObserver(() => this.#measure());
    try {
      // This also notices a move to a screen of another density.
      observer.observe(this.element, { box: "device-pixel-content-box" });
    } catch {
      // Safari has no such box.
      observer.observe(this.element);
    }
    controller.events.on("frame", ({ frame, size }) => {
      if (!this.projector?.(frame, size)) this.picture.show(frame.picture, size.ratio);
    });
    // The observer reports only after the next layout, which may be too late for a first frame.
    controller.events.on("state", (before) => before.is === "fetching" && this.#measure());
  }

  #measure(): void {
    const { viewpoint } = this.controller;
    const [{ clientWidth, clientHeight }, ratio, before] = [this.element, devicePixelRatio, viewpoint.size];
    if (clientWidth === 0 || clientHeight === 0) return;
    const pixels = (length: number): number => Math.min(Math.ceil(length * ratio), 8192);
    const [width, height] = [pixels(clientWidth), pixels(clientHeight)];
    if (width !== before.width || height !== before.height || ratio !== before.ratio)
      viewpoint.resize({ width, height, ratio }, !this.controller.isPlaying);
  }

  /** From the middle of the view, in CSS pixels. */
  offset({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const [box, { width, height, ratio }] = [this.element.getBoundingClientRect(), this.controller.viewpoint.size];
    // An ancestor may be scaled, as in a slide show.
    const scale = box.width / this.element.offsetWidth || 1;
    return { x: (clientX - box.left) / scale - width / ratio / 2, y: (clientY - box.top) / scale - height / ratio / 2 };
  }
}
