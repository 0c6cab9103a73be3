// quadlife-tray.js: what `controls="full"` adds to the bar.

import { ENGINES, OVERLAYS } from "../../../generated/tables";
import type { Frame } from "../../../shared/protocol/calls";
import type { Actions } from "../../actions";
import type { Controller } from "../../controller/controller";
import { SPEEDS, type Speed } from "../../controller/pace";
import { progressOf } from "../../controller/state";
import { html, iconButton, setText, sheet } from "../../dom";
import { ICONS } from "../../icons";
import { brief } from "../../numbers";
import { identifyButton } from "./identify";
import styles from "./tray.css";

export const release = RELEASE;

/** What the bar lends. */
export interface Parts {
  /** It is to be filled, and is in a shadow root. */
  element: HTMLElement;
  /** The figure for the rate, and its value. */
  rate: [HTMLElement, HTMLElement];
  close(): void;
}

function speedName(speed: Speed): string {
  if (speed === "max") return "Max";
  const power = Math.log2(speed / 60);
  return power >= 4 && Number.isInteger(power) ? `2^${power} a frame` : `${speed < 10 ? speed : brief(speed)} a second`;
}

function list(select: HTMLSelectElement, values: string[], name = (value: string) => value): void {
  if (select.dataset.listed !== values.join())
    select.replaceChildren(...values.map((value) => html("option", { value }, name(value))));
  select.dataset.listed = values.join();
}

export class Tray {
  readonly #selects = { speed: html("select"), engine: html("select"), overlay: html("select") };
  readonly #stride = html("input", {
    type: "number",
    min: 1,
    inputmode: "numeric",
    title: "Generations in a step. Playing shows only these.",
    "aria-label": "Stride",
  });

  constructor(
    private readonly controller: Controller,
    private readonly actions: Actions,
    private readonly ownEngines: ReadonlyMap<string, unknown>,
    private readonly parts: Parts,
  ) {
    const zoom = (name: string, path: string, key: string, factor: number): HTMLElement =>
      iconButton(name, path, key, () => controller.viewpoint.zoomBy(factor), { part: "button" });
    (parts.element.getRootNode() as ShadowRoot).adoptedStyleSheets.push(sheet(styles));
    parts.element.append(
      html("div", { class: "group" }, zoom("Zoom out", ICONS.zoomOut, "[", 0.5), zoom("Zoom in", ICONS.zoomIn, "]", 2)),
      this.#field("speed", "Speed", "Generations a second (+ and -)"),
      html("label", { class: "field stride" }, html("small", {}, "Stride"), this.#stride),
      this.#field("engine", "Engine", "The algorithm that steps the board"),
      this.#field("overlay", "Overlay", "See the algorithm at work"),
      this.#goTo(),
    );
    // The page has Analyse, which tells all that this does.
    if (!actions.isWholePage) parts.element.append(identifyButton(controller));
    this.#stride.addEventListener("change", () => controller.set("stride", this.#stride.value || null));
  }

  #field(name: "speed" | "engine" | "overlay", label: string, title: string): HTMLElement {
    const select = Object.assign(this.#selects[name], { title });
    select.setAttribute("aria-label", label);
    select.addEventListener("change", () => this.#choose(name, select.value));
    return html("label", { class: "field" }, html("small", {}, label), select);
  }

  async #choose(name: "speed" | "engine" | "overlay", value: string): Promise<void> {
    const { controller, parts } = this;
    if (name === "engine") await controller.notice.reportIfFails(controller.setEngine(value));
    else controller.set(name, value);
    this.arrange();
    // On a phone, an overlay needs the room.
    if (name === "overlay" && parts.element.offsetWidth < 630 && matchMedia("(hover: none)").matches) parts.close();
  }

  #goTo(): HTMLElement {
    const input = html("input", {
      placeholder: "1e9, +300",
      title: "Type a generation, or + or - and a number, and press Enter",
      enterkeyhint: "go",
      autocomplete: "off",
      "aria-label": "Go to generation",
    });
    const form = html(
      "form",
      { class: "go" },
      html("label", { class: "field" }, html("small", {}, "Go to generation"), input),
      html("button", { title: "Go to that generation", part: "button" }, "Go"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.actions.goTo(input.value);
    });
    return form;
  }

  arrange(): void {
    const [{ settings }, ownEngines] = [this.controller, this.ownEngines];
    const { speed, engine, overlay } = this.#selects;
    // The list skips most of the high powers, which the keys still reach.
    const listed = SPEEDS.filter((step, i) => i < 17 || i % 5 === 1 || step === "max");
    const speeds = [...new Set([...listed, settings.speed])]
      .sort((a, b) => (a === "max" ? 1 : b === "max" ? -1 : a - b))
      .map(String);
    list(speed, speeds, (value) => speedName(value === "max" ? value : Number(value)));
    list(engine, [...ENGINES.map(({ name }) => name).reverse(), ...ownEngines.keys()]);
    list(overlay, ["none", ...OVERLAYS.filter((name) => name !== "own" || ownEngines.has(settings.engine))]);
    [speed.value, engine.value, overlay.value] = [String(settings.speed), settings.engine, settings.overlay ?? "none"];
    if (!this.#stride.matches(":focus")) this.#stride.value = String(settings.stride);
  }

  update({ counters: { threads }, working }: Frame): void {
    const { settings } = this.controller;
    const [[figure, rate], auto] = [this.parts.rate, this.#selects.engine.options[0]];
    setText(figure.firstChild as Element, `On ${working}${threads > 1 ? `, ${threads} threads` : ""}`);
    setText(
      rate,
      this.controller.isPlaying
        ? `${brief(this.controller.rate)} gen/s`
        : progressOf(this.controller.state)
          ? "seeking"
          : "paused",
    );
    if (auto) setText(auto, settings.engine === "auto" ? `auto (${working})` : "auto");
  }
}
