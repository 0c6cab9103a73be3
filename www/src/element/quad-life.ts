// The public face of <quad-life>.

import type { Counters, Identity } from "../generated/types";
import type { EngineDefinition } from "../shared/guest/types";
import { generations, lifeError, textOrBytes } from "../shared/protocol/errors";
import type { Camera } from "../shared/protocol/view";
import { Base } from "./base";
import { inquire, WITHIN } from "./controller/inquire";
import { toFragment } from "./controller/links";
import { FLAGS, isOn, NAMES, type Name, type VALUES } from "./controller/settings";
import { define } from "./engines";
import { type Places, pageAddress, places } from "./files";
import type { Flight, Inspected } from "./on-demand/figure/types";
import { figureScript, Widget } from "./widget";

/** Each attribute is a property too. */
type Reflected = Record<(typeof FLAGS)[number], boolean> &
  Record<Exclude<(typeof VALUES)[number], "substep">, string | number | bigint | null>;

const ReflectingBase = Base as new () => HTMLElement & Reflected;

/** A live Life board. Its events are `load`, `error`, `play`, `pause`, `generation`, `substep`, `edit` and `mismatch`. */
export class QuadLife extends ReflectingBase {
  static readonly observedAttributes: readonly string[] = NAMES;
  readonly #widget = new Widget(this);
  readonly #controller = this.#widget.controller;

  static {
    for (const name of NAMES.filter((name) => name !== "substep")) {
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

  /** Says where the element's files and the Quadlife page are. Call it before any board loads. */
  static configure(where: Places): void {
    Object.assign(places, where);
  }

  /** The same as the module's `defineEngine`. */
  static defineEngine(name: string, definition: EngineDefinition): void {
    define(name, definition);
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
    this.#widget.attributeChanged(name as Name, before, now);
  }

  /** Resolves once `gen` is reached and drawn, and rejects if the pattern cannot load. Reading it starts a lazy element. */
  get ready(): Promise<void> {
    return this.#controller.ready;
  }

  get playing(): boolean {
    return this.#controller.isPlaying;
  }

  /** As last drawn. */
  get generation(): bigint {
    return this.#controller.frame?.generation ?? 0n;
  }

  /** As last drawn. */
  get population(): bigint {
    return this.#controller.frame?.population ?? 0n;
  }

  /** With `slow`, the number of the one that is shown, from 0. */
  get substep(): number {
    return this.#controller.substeps.index;
  }

  /** A number, or `last`, or a kind of substep. */
  set substep(position: number | string | null) {
    if (position == null) this.removeAttribute("substep");
    else this.setAttribute("substep", String(position));
  }

  /** As last drawn. `x` and `y` are the cell in the middle. */
  get camera(): Readonly<Camera> {
    const { x, y, zoom } = this.#controller.frame?.camera ?? { x: 0.5, y: 0.5, zoom: 1 };
    return { x: x - 0.5, y: y - 0.5, zoom };
  }

  /** The engine's counters, as last drawn. `null` before that. */
  get stats(): (Counters & { engine: string }) | null {
    const { frame } = this.#controller;
    return frame && { engine: frame.working, ...frame.counters };
  }

  /** Resolves on arrival, or when the reader or another flight takes the camera. */
  async flyTo(flight: Flight = {}): Promise<void> {
    return (await figureScript()).fly(this.#controller, { ...flight });
  }

  /** What the inspector would say of a cell. With no overlay, that is what `neighbours` would. */
  async inspect(x: number, y: number): Promise<Inspected> {
    return (await figureScript()).inspect(this.#controller, x, y);
  }

  play(): Promise<void> {
    return this.#controller.play();
  }

  /** Also cancels a running `goto`. */
  pause(): Promise<void> {
    return this.#controller.pause();
  }

  /** A negative count steps back. Resolves to the generation reached. */
  async step(count: number | bigint = 1): Promise<bigint> {
    const by = count < 0 ? -generations(-count, "the count") : generations(count, "the count");
    return this.#controller.seek(({ generation }) => generations(generation + by, "the generation"));
  }

  /** In either direction. Resolves to the generation reached, which is short of the goal if it was cancelled. */
  async goto(generation: number | bigint): Promise<bigint> {
    const goal = generations(generation, "the generation");
    return this.#controller.goto(() => goal);
  }

  /** Back to the cells and generation as loaded, or as last edited. */
  reset(): Promise<bigint> {
    return this.#controller.goto(({ start }) => start);
  }

  /** If the pattern is refused, the board stays as it was. */
  async load(pattern: string | ArrayBuffer | ArrayBufferView): Promise<void> {
    return this.#controller.load(this.#widget.openingFor({ kind: "text", data: textOrBytes(pattern) }));
  }

  async toText(format: "rle" | "cells" | "life106" | "mc" = "rle"): Promise<string> {
    if (typeof format !== "string") throw lifeError("argument", "the format must be rle, cells, life106 or mc");
    return this.#controller.read((call) => call("toText", format));
  }

  /** A link to this board and view, on the page that `configure` names, or else the one beside the script. */
  async toLink(): Promise<string> {
    const fragment = await toFragment(this.#controller);
    if (fragment === null) throw lifeError("limit", "the pattern is too large for a link: save it as a file");
    return `${pageAddress()}#${fragment}`;
  }

  /** Resolves to `null` if `signal` cancels it. */
  async identify(options?: { within?: number; signal?: AbortSignal }): Promise<Identity | null> {
    const { within = WITHIN, signal } = options ?? {};
    const wasConnected = this.isConnected;
    const isCancelled = (): boolean => Boolean(signal?.aborted) || (wasConnected && !this.isConnected);
    return (
      (await inquire(this.#controller, ["identify", generations(within, "within")], isCancelled))?.identity ?? null
    );
  }
}
