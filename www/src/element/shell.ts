// The element's shadow DOM: how its parts are laid out, its colours, and its messages.

import { Actions } from "./actions";
import base from "./base.css";
import type { Controller } from "./controller/controller";
import { Controls } from "./controls";
import { html, iconButton, keepKeys, setText, shadow, textButton } from "./dom";
import styles from "./element.css";
import { Gestures } from "./gestures";
import { ICONS } from "./icons";
import { handleKey, KEY_HELP } from "./keys";
import { updateSlot } from "./numbers";
import { inspectedOverlay, inspectorPanel, type Panel, slowPanel } from "./panels";
import { isDark, isOnDark } from "./presence";
import { Viewport } from "./viewport";

/** A load that takes longer than this gets a note, and a way to cancel it. */
const PATIENCE = 700;

export class Shell {
  readonly actions: Actions;
  readonly viewport: Viewport;
  readonly slowPanel: Panel;
  /** The one in use, whether it was named or follows the host. */
  theme = "light";
  onTheme: () => void = () => undefined;
  readonly #controls: Controls;
  readonly #inspector: Panel;
  readonly #frame: HTMLElement;
  /** Wears the theme's colours, so that they can be read, and so that a change to one sends an event. */
  readonly #swatch = html("i", { class: "swatch" });
  readonly #message = html("p", { role: "alert" });
  readonly #notice = html("div", { class: "notice", part: "message" }, this.#message);
  readonly #loading = html("div", { class: "busy loading", hidden: true }, html("span", {}, "Loading…"));
  #loadingTimer: number | undefined;
  #updatedAt = 0;

  constructor(
    private readonly host: HTMLElement,
    private readonly controller: Controller,
  ) {
    const { events, notice, viewpoint } = controller;
    const actions = new Actions(controller, () => this.#update());
    [this.actions, this.viewport] = [actions, new Viewport(controller)];
    [this.#controls, this.#inspector] = [new Controls(controller, actions), inspectorPanel(controller)];
    this.slowPanel = slowPanel(controller, actions, this.viewport);
    const { element } = this.viewport;
    new Gestures(this.viewport, viewpoint, actions);
    element.setAttribute("aria-label", "Life board");
    element.setAttribute("aria-describedby", "keys");
    element.addEventListener("keydown", (event) =>
      event.key === "Escape" && !actions.isWholePage ? element.blur() : handleKey(controller, actions, event),
    );
    this.#notice.append(iconButton("Dismiss", ICONS.close, null, () => notice.clear()));
    this.#loading.append(textButton("Cancel", "Stop loading", () => controller.cancelLoad()));
    const stage = html("div", { class: "stage" }, element, html("slot", { name: "over" }), this.#notice, this.#loading);
    const middle = html(
      "div",
      { class: "middle" },
      stage,
      this.#inspector.element,
      this.slowPanel.element,
      html("slot", { name: "picture" }),
    );
    const extras = [actions.spoken, html("p", { id: "keys", hidden: true }, KEY_HELP), this.#swatch];
    this.#frame = html(
      "div",
      { class: "frame", part: "frame" },
      middle,
      html("slot", { name: "timeline" }),
      this.#controls.element,
      ...extras,
    );
    this.#swatch.addEventListener("transitionend", () => this.restyle());
    keepKeys(this.#frame);
    shadow(host, base, styles).append(this.#frame);

    events.on("setting", () => host.isConnected && this.arrange());
    // A pattern's script may have brought other settings.
    events.on("document", () => this.arrange());
    // An author's engine may have brought an overlay.
    events.on("status", () => this.arrange());
    events.on("notice", () => {
      this.#notice.classList.toggle("failure", notice.shown?.kind === "failure");
      setText(this.#message, notice.shown?.text ?? "");
    });
    events.on("state", (before) => {
      if ((before.is === "fetching") !== (controller.state.is === "fetching")) this.#showLoading();
      if (before.is === "fetching") this.arrange();
      this.#update();
    });
    events.on("frame", () => {
      if (controller.isPlaying && updateSlot() === this.#updatedAt) return;
      this.#updatedAt = updateSlot();
      this.#update();
    });
  }

  #showLoading(): void {
    clearTimeout(this.#loadingTimer);
    this.#loading.hidden = true;
    const showsPicture = !this.controller.frame && this.host.querySelector("[slot=picture]");
    if (this.controller.state.is !== "fetching" || showsPicture) return;
    this.#loadingTimer = setTimeout(() => this.#loading.toggleAttribute("hidden", false), PATIENCE);
  }

  /** Follows the settings. It needs no pattern, so the element has its final shape before one loads. */
  arrange(): void {
    const { settings } = this.controller;
    Object.assign(this.#frame.dataset, {
      controls: settings.controls,
      overlay: inspectedOverlay(this.controller) ?? "",
      inspector: settings.inspector,
    });
    this.#frame.classList.toggle("slowed", settings.flag("slow"));
    this.#frame.classList.toggle("whole-page", this.actions.isWholePage);
    this.viewport.picture.canvas.setAttribute("aria-label", settings.text("alt") ?? "A Game of Life pattern");
    this.#controls.arrange();
    // Reading a style forces a layout. This way a post's embeds share one.
    queueMicrotask(() => this.restyle());
    this.#update();
  }

  restyle(): void {
    const { settings, viewpoint } = this.controller;
    this.theme = settings.theme ?? (isOnDark(this.host) ? "dark" : "light");
    if ((this.#frame.dataset.theme ?? "light") !== this.theme) this.#frame.dataset.theme = this.theme;
    const {
      backgroundColor: background,
      color: cell,
      borderTopColor: grid,
      outlineColor: accent,
    } = getComputedStyle(this.#swatch);
    const palette = { background, cell, grid, accent, dark: isDark(background) ?? isDark(cell) === false };
    if (!cell || JSON.stringify(palette) === JSON.stringify(viewpoint.palette)) return;
    viewpoint.palette = palette;
    this.controller.redraw();
    this.onTheme();
  }

  #update(): void {
    this.#frame.classList.toggle("empty", !this.controller.frame);
    this.viewport.element.classList.toggle("has-tool", this.actions.activeTool !== null);
    this.#controls.update();
    this.#inspector.update();
    this.slowPanel.update();
  }
}
