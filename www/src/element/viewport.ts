// The canvas, and the camera that looks through it.

import { sharpZoom } from "../protocol/camera";
import type { Camera, Frame, Point, Size } from "../protocol/index";
import { html } from "./dom";

/** Keeps the camera where numbers still mean something. */
const FARTHEST = 2 ** 60;

export class Viewport {
  readonly canvas = html("canvas", { role: "img", part: "canvas" });
  readonly element = html("div", { class: "viewport", part: "board", tabindex: 0, role: "application" }, this.canvas);
  size: Size = { width: 300, height: 150, ratio: 1 };
  /** What is left out, the next frame fits to the pattern. A new object each time it changes. */
  wanted: Partial<Camera> = {};
  /** Whether the reader has made the view their own. */
  isMoved = false;
  #shown: Camera = { x: 0, y: 0, zoom: 1 };
  readonly #context = this.canvas.getContext("bitmaprenderer");

  constructor(private readonly changed: (why: "size" | "pan" | "zoom") => void) {
    const observer = new ResizeObserver(() => this.measure() && changed("size"));
    try {
      // This also notices a move to a screen of another density.
      observer.observe(this.element, { box: "device-pixel-content-box" });
    } catch {
      observer.observe(this.element);
    }
  }

  /** Says whether the size has changed. */
  measure(): boolean {
    const [{ clientWidth, clientHeight }, ratio, before] = [this.element, devicePixelRatio, this.size];
    if (clientWidth === 0 || clientHeight === 0) return false;
    const pixels = (length: number): number => Math.min(Math.ceil(length * ratio), 8192);
    this.size = { width: pixels(clientWidth), height: pixels(clientHeight), ratio };
    return this.size.width !== before.width || this.size.height !== before.height || ratio !== before.ratio;
  }

  get camera(): Camera {
    const { x = this.#shown.x, y = this.#shown.y, zoom = this.#shown.zoom } = this.wanted;
    return { x, y, zoom };
  }

  /** Takes on the frame's camera, unless another has been asked for since `asked`. */
  show({ picture, camera }: Frame, { ratio }: Size, asked: Partial<Camera> | null): void {
    const { width, height } = picture;
    // One pixel of the picture to one of the screen, even where the box is a fraction of a pixel narrower.
    const style = { width: `${width / ratio}px`, height: `${height / ratio}px` };
    if (this.canvas.style.width !== style.width || this.canvas.style.height !== style.height)
      Object.assign(this.canvas.style, style);
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.#context?.transferFromImageBitmap(picture);
    this.#shown = camera;
    if (this.wanted === asked) this.wanted = camera;
  }

  /** From the middle of the view, in CSS pixels. */
  offset({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const [box, { width, height, ratio }] = [this.element.getBoundingClientRect(), this.size];
    // An ancestor may be scaled, as in a slide show.
    const scale = box.width / this.element.offsetWidth || 1;
    return { x: (clientX - box.left) / scale - width / ratio / 2, y: (clientY - box.top) / scale - height / ratio / 2 };
  }

  cellAt(offset: Point): Point {
    const { x, y, zoom } = this.camera;
    return { x: Math.floor(x + offset.x / zoom), y: Math.floor(y + offset.y / zoom) };
  }

  #move({ x, y, zoom }: Camera, why: "pan" | "zoom"): void {
    const within = (value: number): number => Math.min(Math.max(value, -FARTHEST), FARTHEST);
    [this.wanted, this.isMoved] = [{ x: within(x), y: within(y), zoom }, true];
    this.changed(why);
  }

  /** Moves the view east and south, by CSS pixels. */
  pan(dx: number, dy: number): void {
    const { x, y, zoom } = this.camera;
    this.#move({ x: x + dx / zoom, y: y + dy / zoom, zoom }, "pan");
  }

  /** The cell at `about` stays where it is. */
  zoomTo(wanted: number, about: Point = { x: 0, y: 0 }): void {
    const [{ x, y, zoom: before }, zoom] = [this.camera, sharpZoom(wanted, this.size.ratio)];
    this.#move({ x: x + about.x / before - about.x / zoom, y: y + about.y / before - about.y / zoom, zoom }, "zoom");
  }

  /** By about `factor`, and by one sharp step at least. */
  zoomBy(factor: number, about?: Point): void {
    const [{ zoom }, { ratio }] = [this.camera, this.size];
    const oneStepIn = Math.min(2 * zoom, zoom + 1 / ratio);
    this.zoomTo(factor > 1 ? Math.max(zoom * factor, oneStepIn) : zoom * factor, about);
  }

  /** Pans just enough to show a cell. */
  reveal(cell: Point): void {
    const [{ x, y, zoom }, { width, height, ratio }] = [this.camera, this.size];
    const excess = (cells: number, pixels: number): number =>
      Math.sign(cells) * Math.max(0, Math.abs(cells * zoom) + zoom + 8 - pixels / ratio / 2);
    const [dx, dy] = [excess(cell.x + 0.5 - x, width), excess(cell.y + 0.5 - y, height)];
    if (dx || dy) this.pan(dx, dy);
  }
}
