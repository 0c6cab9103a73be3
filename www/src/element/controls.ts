// The bar under the board.

import type { Controller } from "../controller/controller";
import { SPEEDS, type Speed } from "../controller/pace";
import { progressOf } from "../controller/state";
import { ENGINES, OVERLAYS } from "../generated/tables";
import { type Actions, pencil } from "./actions";
import { html, iconButton, setText, textButton } from "./dom";
import { ownEngines } from "./engines";
import { ICONS } from "./icons";
import { identifyButton } from "./identify";
import { brief, grouped } from "./numbers";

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

function figure(label: string, className = ""): [HTMLElement, HTMLElement] {
  const value = html("b");
  return [html("span", { class: className }, html("small", {}, label), " ", value), value];
}

export class Controls {
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #draw: HTMLButtonElement;
  readonly #selects = { speed: html("select"), engine: html("select"), overlay: html("select") };
  readonly #figures = {
    generation: figure("Generation"),
    population: figure("Population"),
    rate: figure("Running", "full wide"),
  };
  readonly #progress = html("progress", { max: 1, "aria-label": "Progress towards the generation" });
  readonly #seeking = html("span");
  readonly #busy: HTMLElement;

  constructor(
    private readonly controller: Controller,
    private readonly actions: Actions,
  ) {
    const { viewpoint } = controller;
    const toggleDrawing = (): void => {
      actions.tool = actions.tool ? null : pencil(controller);
    };
    const button = (name: string, path: string, key: string | null, action: () => unknown, className = "") =>
      iconButton(name, path, key, action, { class: className, part: "button" });
    this.#play = button("Play", ICONS.play, "Enter", () => actions.togglePlaying(), "play");
    this.#draw = button("Draw", ICONS.draw, null, toggleDrawing, "draw");
    this.#busy = html(
      "div",
      { class: "busy", hidden: true },
      this.#seeking,
      this.#progress,
      textButton("Cancel", "Stop at the generation reached", () => actions.pause()),
    );
    const more = button("More controls", ICONS.more, null, () => this.#showTray(), "full more");
    more.setAttribute("aria-expanded", "false");

    const tray = html(
      "div",
      { class: "tray full" },
      html(
        "div",
        { class: "group" },
        button("Zoom out", ICONS.zoomOut, "[", () => viewpoint.zoomBy(0.5)),
        button("Zoom in", ICONS.zoomIn, "]", () => viewpoint.zoomBy(2)),
      ),
      this.#field("speed", "Speed", "Generations a second (+ and -)"),
      this.#field("engine", "Engine", "The algorithm that steps the board"),
      this.#field("overlay", "Overlay", "See the algorithm at work"),
      this.#goTo(),
      identifyButton(controller),
    );
    this.element = html(
      "div",
      { class: "bar", part: "controls", role: "group", "aria-label": "Board controls" },
      html(
        "div",
        { class: "row" },
        this.#play,
        button("Step back", ICONS.back, "B", () => actions.step(-1n), "full"),
        button("Step", ICONS.step, "Space", () => actions.step(1n)),
        button("Reset", ICONS.reset, "R", () => actions.reset()),
        html("div", { class: "figures", part: "status" }, ...Object.values(this.#figures).map(([element]) => element)),
        this.#draw,
        button("Fit", ICONS.fit, "F", () => viewpoint.fit()),
        more,
      ),
      tray,
      this.#busy,
    );
  }

  #field(name: "speed" | "engine" | "overlay", label: string, title: string): HTMLElement {
    const select = Object.assign(this.#selects[name], { title });
    select.setAttribute("aria-label", label);
    select.addEventListener("change", () => this.#choose(name, select.value));
    return html("label", { class: "field" }, html("small", {}, label), select);
  }

  async #choose(name: "speed" | "engine" | "overlay", value: string): Promise<void> {
    const { controller } = this;
    if (name === "engine") await controller.notice.reportIfFails(controller.setEngine(value));
    else controller.set(name, value);
    this.arrange();
    // On a phone, an overlay needs the room.
    if (name === "overlay" && this.element.offsetWidth < 630 && matchMedia("(hover: none)").matches)
      this.#showTray(false);
  }

  #showTray(isShown?: boolean): void {
    const hadFocus = this.element.querySelector(".tray")?.matches(":focus-within");
    const more = this.element.querySelector(".more") as HTMLElement;
    more.setAttribute("aria-expanded", String(this.element.classList.toggle("open", isShown)));
    if (hadFocus) more.focus();
  }

  #goTo(): HTMLElement {
    const input = html("input", {
      placeholder: "1e9, 2^30",
      title: "Type a generation and press Enter",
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
    const { settings } = this.controller;
    this.#draw.hidden = !settings.flag("editable") || this.actions.isWholePage;
    if (settings.controls !== "full") return;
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
  }

  update(): void {
    const { player, machine, settings, viewpoint } = this.controller;
    const [{ frame, pace }, playing, seeking] = [player, machine.isPlaying, progressOf(machine.state)];
    const name = playing ? "Pause" : "Play";
    if (this.#play.getAttribute("aria-label") !== name) {
      this.#play.setAttribute("aria-label", name);
      this.#play.title = `${name} (Enter)`;
      this.#play.querySelector("path")?.setAttribute("d", playing ? ICONS.pause : ICONS.play);
    }
    if (!this.#draw.hidden) this.#draw.setAttribute("aria-pressed", String(this.actions.tool !== null));
    if (this.#busy.hidden !== !seeking) this.#busy.hidden = !seeking;
    if (!frame) return;
    if (seeking) {
      setText(this.#seeking, `Going to ${grouped(seeking.goal)}`);
      this.#progress.value = Number(frame.generation - seeking.from) / Number(seeking.goal - seeking.from) || 0;
    }
    const isNarrow = viewpoint.size.width < 620 * viewpoint.size.ratio;
    const digits = grouped(frame.generation).length + grouped(frame.population).length;
    // Every digit, if there is room. Measuring forces a layout, so a playing board does not.
    const fits = (): boolean =>
      !isNarrow && !playing && 8.5 * digits + 30 < (this.#figures.rate[0].parentElement?.clientWidth ?? 0);
    for (const name of ["generation", "population"] as const) {
      const [[element, value], count] = [this.#figures[name], frame[name]];
      setText(value, count >= (isNarrow ? 1e7 : 1e10) && !fits() ? brief(count) : grouped(count));
      if (!playing) element.title = `${name} ${grouped(count)}`;
    }
    if (settings.controls !== "full") return;
    const [[rateElement, rate], auto] = [this.#figures.rate, this.#selects.engine.options[0]];
    const { threads } = frame.counters;
    setText(rateElement.firstChild as Element, `On ${frame.working}${threads > 1 ? `, ${threads} threads` : ""}`);
    setText(rate, playing ? `${brief(pace.rate)} gen/s` : seeking ? "seeking" : "paused");
    if (auto) setText(auto, settings.engine === "auto" ? `auto (${frame.working})` : "auto");
  }
}
