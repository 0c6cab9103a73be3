// The diagram's canvas, with a button over each part of it that leads somewhere.

import { diagramHeight, paintDiagram } from "../../../worker/paint/slow/diagram";
import type { Moment, Target } from "../../../worker/paint/slow/inks";
import type { Controller } from "../../controller/controller";
import { html } from "../../dom";
import { pen } from "./projector";

/** Room for an outline that lies just outside the diagram. */
const MARGIN = 3;

export class Diagram {
  readonly #canvas = html("canvas", { role: "img", "aria-label": "A diagram of this substep" });
  readonly #buttons = html("div");
  readonly element = html("div", { class: "diagram", part: "diagram" }, this.#canvas, this.#buttons);
  #isGraph = false;
  #width = 0;
  #targets = "";

  constructor(
    private readonly controller: Controller,
    private readonly repaint: () => void,
  ) {
    new ResizeObserver(() => {
      if (this.#width === this.element.clientWidth) return;
      this.#width = this.element.clientWidth;
      // Not from within the observer, whose loop guard would raise an error on the host's page.
      requestAnimationFrame(repaint);
    }).observe(this.element);
  }

  get isGraph(): boolean {
    return this.#isGraph;
  }

  set isGraph(isGraph: boolean) {
    this.#isGraph = isGraph;
    this.repaint();
  }

  paint(moment: Moment): void {
    const [{ palette }, { slow }] = [this.controller.shot().look, this.controller.settings];
    const [width, height, ratio] = [this.#width, diagramHeight(moment.explanation) + MARGIN, devicePixelRatio];
    this.element.style.height = `${height}px`;
    if (width === 0 || !slow) return;
    const size = { width: Math.ceil(width * ratio), height: Math.ceil(height * ratio), ratio };
    pen.start(size);
    pen.fill([[0, 0, size.width, size.height]], { colour: palette.background });
    pen.slant([ratio, 0, 0, ratio, MARGIN * ratio, 0], () => {
      const plate = { pen, palette, width: width - 2 * MARGIN };
      this.#offer(paintDiagram(plate, moment, { bits: slow.bits, isGraph: this.#isGraph }));
    });
    Object.assign(this.#canvas, { width: size.width, height: size.height });
    this.#canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(pen.finish());
  }

  #offer(targets: Target[]): void {
    if (JSON.stringify(targets) === this.#targets) return;
    this.#targets = JSON.stringify(targets);
    const hadFocus = this.#buttons.matches(":focus-within");
    const buttons = targets.map(({ box: [x, y, width, height], label, index }) => {
      const button = html("button", { type: "button", "aria-label": label, title: label });
      Object.assign(button.style, {
        left: `${x + MARGIN}px`,
        top: `${y}px`,
        width: `${width}px`,
        height: `${height}px`,
      });
      button.addEventListener("click", () => this.controller.pause().then(() => this.controller.substeps.show(index)));
      return button;
    });
    this.#buttons.replaceChildren(...buttons);
    if (hadFocus) buttons[0]?.focus({ preventScroll: true });
  }
}
