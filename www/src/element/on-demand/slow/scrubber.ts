// The slider through a step's substeps, and the buttons that choose which of them to stop at.

import type { Point } from "../../../generated/types";
import { endOf } from "../../../shared/protocol/substeps";
import type { Actions } from "../../actions";
import type { Controller } from "../../controller/controller";
import { html, setText, textButton } from "../../dom";
import { grouped } from "../../numbers";
import type { Viewport } from "../../viewport";
import type { Diagram } from "./diagram";

export class Scrubber {
  readonly element: HTMLElement;
  readonly #slider = html("input", { type: "range", min: 0, value: 0, "aria-label": "Substep" });
  readonly #count = html("small");
  readonly #buttons: Record<"over" | "skip" | "only" | "bits" | "graph", HTMLButtonElement>;
  /** While the next press on the board will choose the cell to follow. */
  #picking: AbortController | null = null;

  constructor(
    private readonly parts: { controller: Controller; actions: Actions; viewport: Viewport },
    private readonly diagram: Diagram,
  ) {
    const { controller } = parts;
    const { settings, substeps } = controller;
    const toggleGraph = (): void => {
      diagram.isGraph = !diagram.isGraph;
      this.update();
    };
    this.#buttons = {
      over: textButton("Step over", "Go on to the end of this substep's parts", () => this.#stepOver()),
      skip: textButton("Skip dull", "Pass over the substeps that find nothing", () =>
        controller.set("skip", settings.flag("skip") ? null : ""),
      ),
      only: textButton("", "Stop only at the substeps that are about one cell", () => this.#toggleFollowing()),
      bits: textButton("32 bits", "Show the sum in a word of 32 bits", () =>
        controller.set("bits", settings.slow?.bits === 32 ? null : "32"),
      ),
      graph: textButton("Graph", "Show the node's parts, with equal squares as one", toggleGraph),
    };
    this.#slider.addEventListener("input", () => {
      const index = substeps.shown[this.#slider.valueAsNumber];
      if (controller.isPlaying) controller.pause();
      substeps.show(index ?? 0);
    });
    this.#buttons.only.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.#picking && this.#follow(null),
    );
    this.element = html(
      "div",
      { class: "scrubber", part: "scrubber" },
      html("div", {}, this.#slider, this.#count),
      html("div", {}, ...Object.values(this.#buttons)),
    );
  }

  async #stepOver(): Promise<void> {
    const { controller, actions } = this.parts;
    await controller.pause();
    const { explanation, index } = controller.substeps;
    if (explanation) controller.substeps.show(endOf(explanation, index) - 1);
    actions.step(1);
  }

  #toggleFollowing(): void {
    const { controller, viewport } = this.parts;
    const { viewpoint, settings } = controller;
    if (this.#picking || settings.filter.only) return void this.#follow(null);
    if (viewpoint.showsCursor) return void this.#follow(viewpoint.probe);
    this.#picking = new AbortController();
    const pick = (event: PointerEvent): void => {
      // The press must not also draw or pan.
      event.stopPropagation();
      this.#follow(viewpoint.cellAt(viewport.offset(event)));
    };
    viewport.element.parentElement?.addEventListener("pointerdown", pick, {
      capture: true,
      signal: this.#picking.signal,
    });
    this.update();
  }

  #stopPicking(): void {
    this.#picking?.abort();
    this.#picking = null;
  }

  async #follow(cell: Point | null): Promise<void> {
    const { controller } = this.parts;
    this.#stopPicking();
    controller.set("only", cell && `${cell.x} ${cell.y}`);
    this.update();
    // The board shows any failure.
    await Promise.allSettled([controller.ready]);
    if (cell) controller.substeps.show("first");
  }

  update(): void {
    const { settings, substeps, frame } = this.parts.controller;
    if (!settings.slow) this.#stopPicking();
    const [{ shown, index }, { only, skipsDull }] = [substeps, settings.filter];
    const place = shown.findLastIndex((other) => other <= index);
    const count = shown.length > 0 ? `${grouped(place + 1)} of ${grouped(shown.length)}` : "";
    Object.assign(this.#slider, { max: Math.max(0, shown.length - 1), value: Math.max(0, place), disabled: !count });
    this.#slider.setAttribute("aria-valuetext", `${count} ${substeps.current?.substep.text ?? ""}`);
    setText(this.#count, count);

    const buttons = this.#buttons;
    const pressed = {
      skip: skipsDull,
      only: this.#picking ?? only,
      bits: settings.slow?.bits === 32,
      graph: this.diagram.isGraph,
    };
    for (const [name, is] of Object.entries(pressed))
      buttons[name as keyof typeof pressed].setAttribute("aria-pressed", String(Boolean(is)));
    setText(buttons.only, only ? `Following ${only.x}, ${only.y}` : this.#picking ? "Press a cell…" : "Follow a cell");
    buttons.bits.hidden = frame?.working !== "nibble";
    buttons.graph.hidden = frame?.working !== "gosper";
  }
}
