// quadlife-slow.js: what `slow` adds to a board. An element fetches it when it first has that attribute.
//
//   the board        projector.ts   the worker's picture, with the substep painted over it
//   the sentence
//   the diagram      diagram.ts     lists, a sum, or a node drawn apart
//   the listing      listing.ts     the engine's source, with the substep's line lit
//   the scrubber     scrubber.ts    and the choice of which substeps to stop at

import type { EngineDefinition } from "../../../shared/guest/types";
import { fit, SLOW_ZOOM } from "../../../shared/protocol/camera";
import { sentence } from "../../../shared/protocol/errors";
import { areasOf, around, caveatOf, type Explanation } from "../../../shared/protocol/substeps";
import type { Moment } from "../../../worker/paint/slow/inks";
import { nodeInHand } from "../../../worker/paint/slow/recursion";
import type { Actions } from "../../actions";
import type { Controller } from "../../controller/controller";
import { html, setText, sheet } from "../../dom";
import type { Viewport } from "../../viewport";
import { Diagram } from "./diagram";
import { Listing } from "./listing";
import { Projector } from "./projector";
import { Scrubber } from "./scrubber";
import styles from "./slow.css";

export const release = RELEASE;

/** What the element lends. */
export interface Parts {
  controller: Controller;
  actions: Actions;
  viewport: Viewport;
  /** It is to be filled, and is in a shadow root. */
  element: HTMLElement;
  sourceOfEngine(name: string): EngineDefinition | undefined;
}

/** Milliseconds from one substep's picture to the next one's. */
const EASING = 320;

const NOT_HERE = "nothing in this step is about the cell that is being followed";

export class SlowMotion {
  readonly #controller: Controller;
  readonly #projector: Projector;
  readonly #diagram: Diagram;
  readonly #listing: Listing;
  readonly #scrubber: Scrubber;
  readonly #sentence = html("span");
  readonly #caveat = html("small");
  #shown: { explanation: Explanation | null; index: number } = { explanation: null, index: 0 };
  #easing: { from: number; began: number; millis: number } | null = null;
  #isPaintDue = false;

  constructor(parts: Parts) {
    const { controller, viewport, element } = parts;
    this.#controller = controller;
    this.#projector = new Projector(controller, viewport);
    this.#diagram = new Diagram(controller, () => this.#paint());
    this.#listing = new Listing(parts.sourceOfEngine);
    this.#scrubber = new Scrubber(parts, this.#diagram);
    (element.getRootNode() as ShadowRoot).adoptedStyleSheets.push(sheet(styles));
    element.append(
      html("p", { class: "sentence", part: "sentence" }, this.#sentence, " ", this.#caveat),
      this.#diagram.element,
      this.#listing.element,
      this.#scrubber.element,
    );
    controller.events.on("frame", () => {
      if (controller.substeps.explanation !== this.#shown.explanation) this.#fitNode();
      this.#show();
    });
    controller.events.on("substep", () => {
      this.#fitNode();
      this.#bringIntoView();
      this.#show();
    });
    // A frame that came before this script has been shown as it was, and its picture has gone.
    if (controller.frame) controller.redraw();
  }

  update(): void {
    this.#scrubber.update();
  }

  #show(): void {
    const { substeps, surroundings, settings, isPlaying, frame } = this.#controller;
    const [{ explanation, index, current }, before] = [substeps, this.#shown];
    if (explanation !== before.explanation || surroundings.prefersReducedMotion()) this.#easing = null;
    else if (index !== before.index) {
      const speed = isPlaying ? Number(settings.speed) || Number.POSITIVE_INFINITY : 0;
      this.#easing = { from: before.index, began: performance.now(), millis: Math.min(EASING, 800 / speed) };
    }
    this.#shown = { explanation, index };
    const isMissed = settings.filter.only && substeps.shown.length === 0;
    const caveat = (explanation && (caveatOf(explanation) || (isMissed && NOT_HERE))) || "";
    setText(this.#sentence, current?.substep.text ?? (caveat && sentence(caveat)));
    setText(this.#caveat, current && caveat ? sentence(caveat) : "");
    if (explanation) this.#listing.show(frame?.working ?? "", current?.substep);
    this.#scrubber.update();
    this.#paint();
  }

  #paint(): void {
    const { explanation, index } = this.#shown;
    if (!explanation) return;
    const { from = index, began = 0, millis = 0 } = this.#easing ?? {};
    const part = (performance.now() - began) / millis;
    const moment: Moment = { explanation, index, easing: part < 1 ? { from, part } : undefined };
    this.#projector.paint(moment);
    this.#diagram.paint(moment);
    if (!moment.easing || this.#isPaintDue) return;
    this.#isPaintDue = true;
    requestAnimationFrame(() => {
      this.#isPaintDue = false;
      this.#paint();
    });
  }

  /** A recursion may span twenty sizes of square. Unless someone has placed the camera, it goes down and up with it. */
  #fitNode(): void {
    const { substeps, viewpoint } = this.#controller;
    const { explanation, index, current } = substeps;
    if (explanation?.extent !== "whole" || !current?.nodes.length || !viewpoint.isFitted || viewpoint.isPlaced) return;
    const { place } = explanation.substeps[nodeInHand({ explanation, index })] ?? current;
    const [fitted, { zoom }] = [fit(place, viewpoint.size, SLOW_ZOOM), viewpoint.camera];
    if (zoom > fitted.zoom || 3 * zoom < fitted.zoom) viewpoint.reaim({ wanted: fitted });
  }

  /** A substep that lies wholly outside the view is put in the middle of it. */
  #bringIntoView(): void {
    const { substeps, viewpoint } = this.#controller;
    const area = substeps.current && around(areasOf(substeps.current));
    // Where there are too many substeps, the view decides which there are.
    if (!area || substeps.explanation?.extent !== "whole") return;
    const [{ x, y, zoom }, { width, height, ratio }] = [viewpoint.camera, viewpoint.size];
    const middle = { x: area.x + area.width / 2, y: area.y + area.height / 2 };
    const isOutside = (distance: number, cells: number, pixels: number): boolean =>
      2 * Math.abs(distance) >= cells + pixels / ratio / zoom - 1;
    if (isOutside(middle.x - x, area.width, width) || isOutside(middle.y - y, area.height, height))
      viewpoint.reaim({ wanted: { ...middle, zoom } });
  }
}
