// The bar under the board.

import { type Actions, pencil } from "./actions";
import type { Controller } from "./controller/controller";
import { progressOf } from "./controller/state";
import { html, iconButton, setText, textButton } from "./dom";
import { ownEngines } from "./engines";
import { onDemand } from "./files";
import { ICONS } from "./icons";
import { brief, grouped } from "./numbers";
import type * as Script from "./on-demand/tray/index";

const script = onDemand<typeof Script>("quadlife-tray.js");

function figure(label: string, className = ""): [HTMLElement, HTMLElement] {
  const value = html("b");
  return [html("span", { class: className }, html("small", {}, label), " ", value), value];
}

export class Controls {
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #draw: HTMLButtonElement;
  readonly #figures = {
    generation: figure("Generation"),
    population: figure("Population"),
    rate: figure("Running", "full wide"),
  };
  readonly #progress = html("progress", { max: 1, "aria-label": "Progress towards the generation" });
  readonly #seeking = html("span");
  readonly #busy: HTMLElement;
  readonly #trayElement = html("div", { class: "tray full" });
  #tray: Script.Tray | null = null;
  #isFetching = false;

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

    this.element = html(
      "div",
      { class: "bar", part: "controls", role: "group", "aria-label": "Board controls" },
      html(
        "div",
        { class: "row" },
        this.#play,
        button("Step back", ICONS.back, "B", () => actions.step(-1), "back"),
        button("Step", ICONS.step, "Space", () => actions.step(1)),
        button("Reset", ICONS.reset, "R", () => actions.reset()),
        html("div", { class: "figures", part: "status" }, ...Object.values(this.#figures).map(([element]) => element)),
        this.#draw,
        button("Fit", ICONS.fit, "F", () => viewpoint.fit()),
        more,
      ),
      this.#trayElement,
      this.#busy,
    );
  }

  #showTray(isShown?: boolean): void {
    const hadFocus = this.#trayElement.matches(":focus-within");
    const more = this.element.querySelector(".more") as HTMLElement;
    more.setAttribute("aria-expanded", String(this.element.classList.toggle("open", isShown)));
    if (hadFocus) more.focus();
  }

  arrange(): void {
    const { settings } = this.controller;
    this.#draw.hidden = !settings.flag("editable") || this.actions.isWholePage;
    if (settings.controls === "full" && !this.#tray && !this.#isFetching) this.#fetchTray();
    this.#tray?.arrange();
  }

  /** After a failure, the next change of a setting tries again. */
  #fetchTray(): void {
    const { controller, actions } = this;
    const start = ({ Tray }: typeof Script): void => {
      const parts = { element: this.#trayElement, rate: this.#figures.rate, close: () => this.#showTray(false) };
      this.#tray = new Tray(controller, actions, ownEngines, parts);
      this.#tray.arrange();
      this.update();
    };
    const fail = (error: unknown): void => {
      this.#isFetching = false;
      controller.notice.report(error);
    };
    this.#isFetching = true;
    script().then(start, fail);
  }

  update(): void {
    const { viewpoint } = this.controller;
    const { frame, isPlaying: playing } = this.controller;
    const seeking = progressOf(this.controller.state);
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
    this.#figures.rate[0].classList.toggle("crowded", digits > 18);
    // Every digit, if there is room. Measuring forces a layout, so a playing board does not.
    const fits = (): boolean =>
      !isNarrow && !playing && 8.5 * digits + 30 < (this.#figures.rate[0].parentElement?.clientWidth ?? 0);
    for (const name of ["generation", "population"] as const) {
      const [[element, value], count] = [this.#figures[name], frame[name]];
      setText(value, count >= (isNarrow ? 1e7 : 1e10) && !fits() ? brief(count) : grouped(count));
      if (!playing) element.title = `${name} ${grouped(count)}`;
    }
    this.#tray?.update(frame);
  }
}
