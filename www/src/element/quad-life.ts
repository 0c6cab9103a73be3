// The public face of <quad-life>.

import { generations, lifeError, textOrBytes } from "../protocol/errors";
import type { Identity } from "../protocol/index";
import { Base } from "./base";
import { identify } from "./identify";
import { beside, toFragment } from "./links";
import { FLAGS, isOn, type Name, VALUES } from "./settings";
import { Widget } from "./widget";
import { widgets } from "./widgets";

/** Each attribute is a property too. */
type Reflected = Record<(typeof FLAGS)[number], boolean> &
  Record<(typeof VALUES)[number], string | number | bigint | null>;

const ReflectingBase = Base as new () => HTMLElement & Reflected;

/** A live Life board. Its events are `load`, `error`, `play`, `pause`, `generation` and `edit`. */
export class QuadLife extends ReflectingBase {
  static readonly observedAttributes: readonly string[] = [...FLAGS, ...VALUES];
  readonly #widget = new Widget(this);

  static {
    for (const name of [...FLAGS, ...VALUES]) {
      const isFlag = (FLAGS as readonly string[]).includes(name);
      Object.defineProperty(QuadLife.prototype, name, {
        configurable: true,
        get(this: Element): boolean | string | null {
          return isFlag ? isOn(this.getAttribute(name)) : this.getAttribute(name);
        },
        set(this: Element, value: unknown): void {
          if (value == null || value === false) this.removeAttribute(name);
          else this.setAttribute(name, value === true ? "" : String(value));
        },
      });
    }
  }

  constructor() {
    super();
    widgets.set(this, this.#widget);
  }

  connectedCallback(): void {
    // A property set before this script arrived hides the accessor.
    for (const name of QuadLife.observedAttributes.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#widget.connect();
  }

  disconnectedCallback(): void {
    this.#widget.disconnect();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    // Naming the same place again is a way back to it.
    if (before !== now || ["x", "y", "zoom"].includes(name)) this.#widget.attributeChanged(name as Name);
  }

  /** Resolves once `gen` is reached and drawn, and rejects if the pattern cannot load. Reading it starts a lazy element. */
  get ready(): Promise<void> {
    return this.#widget.ready;
  }

  get playing(): boolean {
    return this.#widget.player.playing;
  }

  /** As last drawn. */
  get generation(): bigint {
    return this.#widget.player.generation;
  }

  /** As last drawn. */
  get population(): bigint {
    return this.#widget.player.frame?.population ?? 0n;
  }

  play(): Promise<void> {
    return this.#widget.play();
  }

  /** Also cancels a running `goto`. */
  pause(): Promise<void> {
    return this.#widget.pause();
  }

  /** A negative count steps back. Resolves to the generation reached. */
  async step(count: number | bigint = 1): Promise<bigint> {
    const by = count < 0 ? -generations(-count, "the count") : generations(count, "the count");
    return this.#widget.seek(({ generation }) => generations(generation + by, "the generation"));
  }

  /** In either direction. Resolves to the generation reached, which is short of the goal if it was cancelled. */
  async goto(generation: number | bigint): Promise<bigint> {
    return this.#widget.goto(generations(generation, "the generation"));
  }

  /** Back to the cells and generation as loaded, or as last edited. */
  reset(): Promise<bigint> {
    return this.#widget.reset();
  }

  /** If the pattern is refused, the board stays as it was. */
  async load(pattern: string | ArrayBuffer | ArrayBufferView): Promise<void> {
    return this.#widget.load({ kind: "text", data: textOrBytes(pattern) });
  }

  async toText(format: "rle" | "cells" | "life106" | "mc" = "rle"): Promise<string> {
    if (typeof format !== "string") throw lifeError("argument", "the format must be rle, cells, life106 or mc");
    return this.#widget.read(() => this.#widget.call("toText", format));
  }

  /** A link to this board and view, on the `index.html` beside the script. */
  async toLink(): Promise<string> {
    return `${beside("index.html")}#${await toFragment(this.#widget)}`;
  }

  /** Resolves to `null` if `signal` cancels it. */
  async identify(options?: { within?: number; signal?: AbortSignal }): Promise<Identity | null> {
    const { within = 10_000, signal } = options ?? {};
    return identify(this.#widget, Number(generations(within, "within")), signal);
  }
}
