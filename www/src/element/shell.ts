// The element's shadow DOM: how its parts are laid out, its colours, and its messages.

import type { Palette } from "../protocol/index";
import base from "./base.css";
import { Controls } from "./controls";
import { html, iconButton, setText, shadow } from "./dom";
import styles from "./element.css";
import { ICONS } from "./icons";
import { Inspector } from "./inspector";
import inspectorStyles from "./inspector.css";
import { KEY_HELP } from "./keys";
import { grouped, sentence } from "./numbers";
import { isDark, isOnDark } from "./presence";
import type { Widget } from "./widget";

export class Shell {
  palette: Palette = { background: "#fff", cell: "#000", grid: "#ddd", accent: "#06c", dark: false };
  theme = "light";
  /** The last thing that went wrong, while it is shown. */
  failure: Error | null = null;
  readonly controls: Controls;
  readonly #inspector: Inspector;
  readonly #frame: HTMLElement;
  /** Wears the theme's colours, so that they can be read, and so that a change to one sends an event. */
  readonly #swatch = html("i", { class: "swatch" });
  readonly #message = html("p", { role: "alert" });
  readonly #notice = html("div", { class: "notice", part: "message" }, this.#message);
  readonly #spoken = html("p", { class: "unseen", role: "status" });
  #updatedAt = 0;
  #afterFrame: string | null = null;

  constructor(private readonly widget: Widget) {
    [this.controls, this.#inspector] = [new Controls(widget), new Inspector(widget)];
    const { element } = widget.viewport;
    element.setAttribute("aria-label", "Life board");
    element.setAttribute("aria-describedby", "keys");
    this.#notice.append(iconButton("Dismiss", ICONS.close, null, () => this.clearNotice()));
    const stage = html("div", { class: "stage" }, element, html("slot", { name: "over" }), this.#notice);
    const middle = html("div", { class: "middle" }, stage, this.#inspector.element);
    const extras = [this.#spoken, html("p", { id: "keys", hidden: true }, KEY_HELP), this.#swatch];
    this.#frame = html(
      "div",
      { class: "frame", part: "frame" },
      middle,
      html("slot", { name: "timeline" }),
      this.controls.element,
      ...extras,
    );
    this.#swatch.addEventListener("transitionend", () => this.restyle());
    shadow(widget.host, base, styles, inspectorStyles).append(this.#frame);
  }

  /** Follows the attributes. It needs no pattern, so the element has its final shape before one loads. */
  arrange(): void {
    const { settings, viewport, gestures } = this.widget;
    Object.assign(this.#frame.dataset, { controls: settings.controls, overlay: settings.overlay ?? "" });
    this.#frame.classList.toggle("whole-page", gestures.isAlwaysEngaged);
    viewport.canvas.setAttribute("aria-label", settings.text("alt") ?? "A Game of Life pattern");
    this.controls.arrange();
    // Reading a style forces a layout. This way a post's embeds share one.
    queueMicrotask(() => this.restyle());
    this.update();
  }

  restyle(): void {
    const { settings, host, player } = this.widget;
    this.theme = settings.theme ?? (isOnDark(host) ? "dark" : "light");
    if ((this.#frame.dataset.theme ?? "light") !== this.theme) this.#frame.dataset.theme = this.theme;
    const {
      backgroundColor: background,
      color: cell,
      borderTopColor: grid,
      outlineColor: accent,
    } = getComputedStyle(this.#swatch);
    const palette = { background, cell, grid, accent, dark: isDark(background) ?? isDark(cell) === false };
    if (!cell || JSON.stringify(palette) === JSON.stringify(this.palette)) return;
    this.palette = palette;
    player.redraw();
    this.widget.signals.dispatchEvent(new Event("theme"));
  }

  /** New text costs the article a layout, and nobody reads sixty numbers a second. */
  updateForFrame(): void {
    if (this.widget.player.playing && performance.now() - this.#updatedAt < 115) return;
    this.#updatedAt = performance.now();
    this.update();
  }

  update(): void {
    const { player, viewport, activeTool } = this.widget;
    this.#frame.classList.toggle("empty", !player.frame);
    viewport.element.classList.toggle("has-tool", activeTool !== null);
    this.controls.update();
    this.#inspector.update();
  }

  /** After the next frame, which brings what the inspector has to say. */
  announceAfterFrame(text: string): void {
    const speak = (): void => {
      const found = this.widget.player.frame?.inspection;
      setText(this.#spoken, [this.#afterFrame, found?.verdict].join(" ").trim());
      this.#afterFrame = null;
    };
    if (this.#afterFrame === null) this.widget.signals.addEventListener("frame", speak, { once: true });
    this.#afterFrame = text;
  }

  /** Only after something that the reader did, so that a playing board stays quiet. */
  announce(): void {
    const { playing, frame } = this.widget.player;
    if (frame)
      setText(
        this.#spoken,
        playing
          ? "Playing."
          : `Paused at generation ${grouped(frame.generation)}, population ${grouped(frame.population)}.`,
      );
  }

  showFailure(failure: Error): void {
    this.showNotice(sentence(failure.message));
    this.failure = failure;
    this.#notice.classList.add("failure");
  }

  showNotice(text: string): void {
    this.#notice.classList.remove("failure");
    this.failure = null;
    setText(this.#message, text);
  }

  clearNotice(): void {
    this.showNotice("");
  }
}
