// Mouse, pen and fingers. Until the reader engages with the board, wheel and swipe belong to the article.

import type { Point } from "../generated/types";
import type { Actions, Tool } from "./actions";
import type { Viewpoint } from "./controller/viewpoint";
import type { Viewport } from "./viewport";

/** A finger that travels less than this is tapping. */
const SLOP = 6;

/** A moving finger's tool waits this long, in case a second finger is on its way. It then catches up. */
const WAIT_FOR_PINCH = 300;

/**
 * An iframe hears nothing of a touch on the article around it. It can only find, at the next touch on the board, that it
 * has been scrolled since. That is too late to change `touch-action`, so there a swipe is claimed by cancelling it instead.
 */
const IS_FRAMED = globalThis.top !== globalThis.self;

/** Where the window's own top is on the screen. */
const topOf = ({ screenY, clientY }: PointerEvent): number => screenY - clientY;

export class Gestures {
  readonly #pointers = new Map<number, Point>();
  #using: Tool | null = null;
  /** Where a finger landed, while it may still be a tap. */
  #landed: Point | null = null;
  #mayDraw = false;
  /** The path of a finger whose tool is waiting. */
  #waiting: { path: Point[]; timer: number } | null = null;
  /** The zoom that a pinch or a trackpad has reached, between the sharp steps. */
  #smoothZoom = 0;
  /** In an iframe, how far down the screen that was at the last touch. */
  #lastTop = 0;

  constructor(
    private readonly viewport: Viewport,
    private readonly viewpoint: Viewpoint,
    private readonly actions: Actions,
  ) {
    const { element } = viewport;
    element.classList.toggle("framed", IS_FRAMED);
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", (event) => this.#up(event));
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("contextmenu", (event) => this.actions.activeTool && event.preventDefault());
  }

  get #isEngaged(): boolean {
    return this.actions.isWholePage || this.viewport.element.matches(":focus");
  }

  #engage(): void {
    const { element } = this.viewport;
    element.focus({ preventScroll: true });
    // On a phone, touching plain text does not take focus away.
    const leave = (event: Event): void => {
      if (event.composedPath().includes(element)) return;
      element.blur();
    };
    const listening = new AbortController();
    document.addEventListener("touchstart", leave, { passive: true, signal: listening.signal });
    if (IS_FRAMED)
      element.addEventListener("touchmove", (event) => event.preventDefault(), {
        passive: false,
        signal: listening.signal,
      });
    element.addEventListener("blur", () => listening.abort(), { once: true });
  }

  #down(event: PointerEvent): void {
    const [at, isFinger] = [this.viewport.offset(event), event.pointerType === "touch"];
    if (IS_FRAMED && this.#pointers.size === 0) {
      if (isFinger && Math.abs(topOf(event) - this.#lastTop) > SLOP) this.viewport.element.blur();
      this.#lastTop = topOf(event);
    }
    this.#pointers.set(event.pointerId, at);
    this.#takeWaitingPath();
    this.#stopUsing();
    [this.#landed, this.#mayDraw] = [
      isFinger && this.#pointers.size === 1 ? at : null,
      this.#pointers.size === 1 && event.button === 0,
    ];
    this.#smoothZoom = this.viewpoint.camera.zoom;
    if (isFinger) return;
    this.#engage();
    this.viewport.element.setPointerCapture(event.pointerId);
    if (this.#mayDraw) this.#startUsing(at);
  }

  #startUsing(at: Point): void {
    const cell = this.viewpoint.cellAt(at);
    this.viewpoint.point(cell);
    this.#using = this.actions.activeTool;
    this.#using?.down(cell);
  }

  #takeWaitingPath(): Point[] {
    const { path = [], timer } = this.#waiting ?? {};
    clearTimeout(timer);
    this.#waiting = null;
    return path;
  }

  #catchUp(): void {
    const [first, ...rest] = this.#takeWaitingPath();
    if (first) this.#startUsing(first);
    for (const at of rest) this.#using?.drag(this.viewpoint.cellAt(at));
  }

  /** In an article, a first tap only engages the board. Under an overlay, a tap inspects a cell, and a second flips it. */
  #tap(at: Point): void {
    const [{ viewpoint, actions }, cell] = [this, this.viewpoint.cellAt(at)];
    const isInspected = cell.x === viewpoint.probe?.x && cell.y === viewpoint.probe.y;
    const usesTool = actions.isWholePage || (this.#isEngaged && (isInspected || !actions.hasOverlay));
    this.#engage();
    if (usesTool) this.#startUsing(at);
    else viewpoint.point(cell);
  }

  #stopUsing(): void {
    this.#using?.up();
    this.#using = null;
  }

  #move(event: PointerEvent): void {
    const { viewport, viewpoint } = this;
    const [at, before] = [viewport.offset(event), this.#pointers.get(event.pointerId)];
    if (!before) {
      viewpoint.point(viewpoint.cellAt(at));
      return;
    }
    if (this.#landed) {
      if (Math.hypot(at.x - this.#landed.x, at.y - this.#landed.y) < SLOP) return;
      if (this.#isEngaged && this.#mayDraw && this.actions.activeTool)
        this.#waiting = { path: [this.#landed], timer: setTimeout(() => this.#catchUp(), WAIT_FOR_PINCH) };
      this.#landed = null;
    }
    if (event.pointerType === "touch" && !this.#isEngaged) return;
    this.#pointers.set(event.pointerId, at);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (this.#waiting) {
      this.#waiting.path.push(at);
    } else if (this.#using) {
      for (const part of [...(event.getCoalescedEvents?.() ?? []), event])
        this.#using.drag(viewpoint.cellAt(viewport.offset(part)));
      viewpoint.point(viewpoint.cellAt(at));
    } else if (other) {
      const distance = ({ x, y }: Point): number => Math.hypot(x - other.x, y - other.y) || 1;
      viewpoint.pan((before.x - at.x) / 2, (before.y - at.y) / 2);
      this.#zoomSmoothly(distance(at) / distance(before), { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 });
    } else if (at.x !== before.x || at.y !== before.y) {
      viewpoint.pan(before.x - at.x, before.y - at.y);
    }
  }

  #up(event: PointerEvent): void {
    if (event.type === "pointercancel") this.#takeWaitingPath();
    else if (this.#landed) this.#tap(this.#landed);
    else this.#catchUp();
    this.#stopUsing();
    this.#pointers.delete(event.pointerId);
    this.#landed = null;
  }

  #zoomSmoothly(factor: number, about: Point): void {
    const { zoom } = this.viewpoint.camera;
    this.#smoothZoom = (this.#smoothZoom >= zoom && this.#smoothZoom < 2 * zoom ? this.#smoothZoom : zoom) * factor;
    this.viewpoint.zoomTo(this.#smoothZoom, about);
  }

  #wheel(event: WheelEvent): void {
    if (!this.#isEngaged) return;
    event.preventDefault();
    const [about, pixels] = [this.viewport.offset(event), event.deltaY * (event.deltaMode ? 40 : 1)];
    // A wheel's notch must always show; a trackpad sends many small moves, and marks a pinch with Ctrl.
    if (Math.abs(pixels) >= 50) this.viewpoint.zoomBy(2 ** Math.max(-4, Math.min(4, -pixels / 250)), about);
    else this.#zoomSmoothly(2 ** (-pixels / (event.ctrlKey ? 60 : 200)), about);
  }
}
