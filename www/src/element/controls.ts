// The bar under the board.

import { ENGINES, OVERLAYS } from "../protocol/index";
import { html, iconButton, setText, textButton } from "./dom";
import { ICONS } from "./icons";
import { identify, inWords } from "./identify";
import { brief, grouped } from "./numbers";
import { SPEEDS, type Speed } from "./pace";
import { Pencil } from "./pencil";
import type { Widget } from "./widget";

function speedName(speed: Speed): string {
  if (speed === "max") return "Max";
  const power = Math.log2(speed / 60);
  return power >= 4 && Number.isInteger(power) ? `2^${power} a frame` : `${speed < 10 ? speed : brief(speed)} a second`;
}

function options(values: readonly string[], name = (value: string) => value): HTMLOptionElement[] {
  return values.map((value) => html("option", { value }, name(value)));
}

function figure(label: string, className = ""): [HTMLElement, HTMLElement] {
  const value = html("b");
  return [html("span", { class: className }, html("small", {}, label), " ", value), value];
}

export class Controls {
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #draw: HTMLButtonElement;
  readonly #identify: HTMLButtonElement;
  readonly #selects = { speed: html("select"), engine: html("select"), overlay: html("select") };
  readonly #figures = {
    generation: figure("Generation"),
    population: figure("Population"),
    rate: figure("Running", "full wide"),
  };
  readonly #progress = html("progress", { max: 1, "aria-label": "Progress towards the generation" });
  readonly #seeking = html("span");
  readonly #busy: HTMLElement;
  #identifying: AbortController | null = null;

  constructor(private readonly widget: Widget) {
    const { viewport } = widget;
    const button = (name: string, path: string, key: string | null, action: () => unknown, className = "") =>
      iconButton(name, path, key, action, { class: className, part: "button" });
    this.#play = button("Play", ICONS.play, "Enter", () => widget.togglePlaying(), "play");
    this.#draw = button("Draw", ICONS.draw, null, () => this.#toggleDrawing(), "draw");
    this.#identify = textButton(
      "Identify",
      "Is it a still life, an oscillator or a spaceship?",
      () => this.#toggleIdentifying(),
      { part: "button" },
    );
    this.#busy = html(
      "div",
      { class: "busy", hidden: true },
      this.#seeking,
      this.#progress,
      textButton("Cancel", "Stop at the generation reached", () => widget.byHand(widget.pause())),
    );
    const more = button("More controls", ICONS.more, null, () => this.#showTray(), "full more");
    more.setAttribute("aria-expanded", "false");

    const tray = html(
      "div",
      { class: "tray full" },
      html(
        "div",
        { class: "group" },
        button("Zoom out", ICONS.zoomOut, "[", () => viewport.zoomBy(0.5)),
        button("Zoom in", ICONS.zoomIn, "]", () => viewport.zoomBy(2)),
      ),
      this.#field("speed", "Speed", "Generations a second (+ and -)"),
      this.#field("engine", "Engine", "The algorithm that steps the board"),
      this.#field("overlay", "Overlay", "See the algorithm at work"),
      this.#goTo(),
      this.#identify,
    );
    this.element = html(
      "div",
      { class: "bar", part: "controls", role: "group", "aria-label": "Board controls" },
      html(
        "div",
        { class: "row" },
        this.#play,
        button("Step back", ICONS.back, "B", () => widget.stepByHand(-1n), "full"),
        button("Step", ICONS.step, "Space", () => widget.stepByHand(1n)),
        button("Reset", ICONS.reset, "R", () => widget.byHand(widget.reset())),
        html("div", { class: "figures", part: "status" }, ...Object.values(this.#figures).map(([element]) => element)),
        this.#draw,
        button("Fit", ICONS.fit, "F", () => widget.fit()),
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

  async #choose(name: string, value: string): Promise<void> {
    const { widget } = this;
    widget.host.setAttribute(name, value);
    // On a phone, an overlay needs the room.
    if (name === "overlay" && this.element.offsetWidth < 630 && matchMedia("(hover: none)").matches)
      this.#showTray(false);
    await widget.ready.catch(() => {});
    if (name === "engine" && widget.player.frame && widget.settings.engine === value)
      widget.quietly(() => widget.host.setAttribute(name, widget.loader.named));
  }

  #showTray(isShown?: boolean): void {
    const hadFocus = this.element.querySelector(".tray")?.matches(":focus-within");
    const more = this.element.querySelector(".more") as HTMLElement;
    more.setAttribute("aria-expanded", String(this.element.classList.toggle("open", isShown)));
    if (hadFocus) more.focus();
  }

  #goTo(): HTMLElement {
    const { widget } = this;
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
      widget.byHand(
        widget
          .call("parseGeneration", input.value)
          .then((generation) => widget.pause().then(() => widget.goto(generation))),
      );
    });
    return form;
  }

  #toggleDrawing(): void {
    this.widget.tool = this.widget.tool ? null : new Pencil(this.widget);
    this.widget.shell.update();
  }

  #toggleIdentifying(): void {
    const { widget } = this;
    this.#identifying?.abort();
    if (this.#identifying) return;
    this.#identifying = new AbortController();
    setText(this.#identify, "Cancel");
    const progress = (generations: number): void => setText(this.#identify, `Cancel (${brief(generations)})`);
    const looking = identify(widget, 10_000, this.#identifying.signal, progress).then(
      (identity) => identity && widget.shell.showNotice(inWords(identity)),
    );
    widget.attempt(
      looking.finally(() => {
        this.#identifying = null;
        setText(this.#identify, "Identify");
      }),
    );
  }

  arrange(): void {
    const { settings, gestures } = this.widget;
    this.#draw.hidden = !settings.flag("editable") || gestures.isAlwaysEngaged;
    if (settings.controls !== "full") return;
    const { speed, engine, overlay } = this.#selects;
    // The list skips most of the high powers, which the keys still reach.
    const listed = SPEEDS.filter((step, i) => i < 17 || i % 5 === 1 || step === "max");
    const speeds = [...new Set([...listed, settings.speed])]
      .sort((a, b) => (a === "max" ? 1 : b === "max" ? -1 : a - b))
      .map(String);
    if (speed.dataset.listed !== speeds.join())
      speed.replaceChildren(...options(speeds, (value) => speedName(value === "max" ? value : Number(value))));
    speed.dataset.listed = speeds.join();
    if (engine.length === 0) {
      engine.append(...options(ENGINES));
      overlay.append(...options(["none", ...OVERLAYS]));
    }
    [speed.value, engine.value, overlay.value] = [String(settings.speed), settings.engine, settings.overlay ?? "none"];
  }

  update(): void {
    const { player, tool, settings, viewport } = this.widget;
    const { frame, playing, seeking, pace } = player;
    const name = playing ? "Pause" : "Play";
    if (this.#play.getAttribute("aria-label") !== name) {
      this.#play.setAttribute("aria-label", name);
      this.#play.title = `${name} (Enter)`;
      this.#play.querySelector("path")?.setAttribute("d", playing ? ICONS.pause : ICONS.play);
    }
    if (!this.#draw.hidden) this.#draw.setAttribute("aria-pressed", String(tool !== null));
    if (this.#busy.hidden !== !seeking) this.#busy.hidden = !seeking;
    if (!frame) return;
    if (seeking) {
      setText(this.#seeking, `Going to ${grouped(seeking.goal)}`);
      this.#progress.value = Number(frame.generation - seeking.from) / Number(seeking.goal - seeking.from) || 0;
    }
    const isNarrow = viewport.size.width < 520 * viewport.size.ratio;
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
    setText(rateElement.firstChild as Element, `On ${frame.working}`);
    setText(rate, playing ? `${brief(pace.rate)} gen/s` : seeking ? "seeking" : "paused");
    if (auto) setText(auto, settings.engine === "auto" ? `auto (${frame.working})` : "auto");
  }
}
