// quadlife-inspector.js: the panel that goes with an overlay, with its legend, the place under the pointer, and the engine's
// work. An element fetches it when it first has an overlay.

import { ENGINES } from "../../../generated/tables";
import type { Inspection, Overlay } from "../../../generated/types";
import type { Frame } from "../../../shared/protocol/calls";
import { insteadOf } from "../../../shared/protocol/errors";
import { FAINT, type Legend, legendOf } from "../../../shared/protocol/legends";
import { isTone, TONES } from "../../../shared/protocol/view";
import type { Controller } from "../../controller/controller";
import { html, setText, sheet, svg } from "../../dom";
import { brief } from "../../numbers";
import styles from "./inspector.css";

export const release = RELEASE;

const SAMPLES = 60;

/** These show the rule, or an author's own state. What a built-in engine has counted has nothing to do with them. */
const UNCOUNTED: (Overlay | null)[] = ["neighbours", "changes", "tracks", "own"];

function countsOf(engine: string): string | undefined {
  return ENGINES.find(({ name }) => name === engine)?.counts;
}

/** Work done and work saved, as each engine counts them. */
function work({ counters, working }: Frame): { done: number; saved: number; names: [string, string] } {
  const counts = countsOf(working);
  if (counts === "cells")
    return { done: counters.cellsVisited, saved: counters.cellsSkipped, names: ["cells looked at", "passed over"] };
  if (counts === "cache")
    return { done: counters.cacheMisses, saved: counters.cacheHits, names: ["cache misses", "hits"] };
  return { done: counters.quadsStepped, saved: counters.quadsSkipped, names: ["quads stepped", "skipped"] };
}

export class Inspector {
  readonly #legend = html("ul", { class: "legend", part: "legend" });
  readonly #title = html("b");
  readonly #verdict = html("p");
  readonly #rows = html("dl");
  readonly #forecast = html("input", {
    value: "1,000,000",
    "aria-label": "Forecast for generation",
    title: "The generation to forecast",
  });
  readonly #areas = [svg("path", { class: "saved" }), svg("path", { class: "done" })] as const;
  readonly #totals = [html("span", { class: "done" }), html("span", { class: "saved" }), html("span")] as const;
  #legendShown = "";
  #last: Frame | null = null;
  /** Work done and saved, a generation. */
  #samples: [number, number][] = [];

  /** Fills `element`, which is in a shadow root. */
  constructor(
    private readonly controller: Controller,
    private readonly element: HTMLElement,
  ) {
    const chart = svg(
      "svg",
      {
        viewBox: `0 0 ${SAMPLES} 1`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": "Work done against work saved, lately",
      },
      ...this.#areas,
    );
    const forecast = html(
      "label",
      { class: "field forecast" },
      html("small", {}, "Forecast for generation"),
      this.#forecast,
    );
    const place = html("div", { class: "place" }, this.#title, this.#verdict, this.#rows, forecast);
    const counters = html("div", { class: "work" }, chart, html("p", {}, ...this.#totals));
    (element.getRootNode() as ShadowRoot).adoptedStyleSheets.push(sheet(styles));
    element.style.setProperty("--faint", `${200 * FAINT}%`);
    // It may scroll, so the keyboard must be able to reach it.
    element.tabIndex = 0;
    element.append(this.#legend, place, counters);
    this.#keepHeight();
    this.#forecast.addEventListener("input", async () => {
      const generation = await controller
        .ask("parseGeneration", this.#forecast.value)
        .catch((error) => insteadOf(["argument", "limit"], null, error));
      this.#forecast.setAttribute("aria-invalid", String(generation === null));
      controller.viewpoint.forecast = generation ?? controller.viewpoint.forecast;
      controller.redraw();
    });
  }

  /** Under the board it is as tall as its words. It does not shrink again, or the board would jump about. */
  #keepHeight(): void {
    const { element } = this;
    let last = "";
    const observer = new ResizeObserver(() => {
      const layout = `${element.offsetWidth} ${this.controller.settings.overlay}`;
      const isBelow = element.offsetWidth === element.parentElement?.offsetWidth;
      const height = isBelow && layout === last ? `${element.offsetHeight}px` : "0px";
      last = layout;
      // Not from within the observer, whose loop guard would raise an error on the host's page.
      requestAnimationFrame(() => element.style.setProperty("--least-height", height));
    });
    observer.observe(element);
  }

  update(): void {
    const [{ overlay }, { frame }] = [this.controller.settings, this.controller];
    if (!overlay) return;
    this.#showLegend(legendOf(overlay, this.controller.status));
    if (!frame || frame === this.#last) return;
    const nothing = frame.tooFar ? "Zoom in to see this overlay." : "This overlay cannot be shown here.";
    this.#showPlace(frame.inspection ?? { title: "", verdict: nothing, rows: [], column: null });
    this.#showWork(frame);
    this.#last = frame;
  }

  #showLegend(entries: Legend): void {
    const shade = this.controller.viewpoint.palette.dark ? 1 : 0;
    if (this.#legendShown === `${entries} ${shade}`) return;
    this.#legendShown = `${entries} ${shade}`;
    for (const [tone, shades] of Object.entries(TONES)) this.element.style.setProperty(`--${tone}`, shades[shade]);
    const item = ([shape, colour, text]: (typeof entries)[number]): HTMLElement => {
      const swatch = html("i", { class: shape });
      swatch.style.color = isTone(colour) ? `var(--${colour})` : colour;
      return html("li", {}, swatch, text);
    };
    this.#legend.replaceChildren(...entries.map(item));
  }

  #showPlace({ title, verdict, rows, column }: Inspection): void {
    setText(this.#title, title);
    setText(this.#verdict, verdict);
    const shape = `${rows.length} ${column !== null}`;
    if (this.#rows.dataset.shape !== shape) {
      this.#rows.dataset.shape = shape;
      const value = (): HTMLElement =>
        html("dd", {}, ...(column === null ? [] : Array.from({ length: 16 }, () => html("span"))));
      this.#rows.replaceChildren(...rows.map(() => html("div", {}, html("dt"), value())));
    }
    rows.forEach(([label = "", value = ""], i) => {
      const [term, definition] = (this.#rows.children[i] as Element).children as unknown as [Element, Element];
      setText(term, label);
      if (column === null) {
        setText(definition, value);
        return;
      }
      // Where the whole word does not fit, the six nibbles around the pointer show, or only four.
      const first = Math.min(Math.max(column - 2, 0), 10);
      const near = Math.min(Math.max(column - 1, first), first + 2);
      value.split(" ").forEach((bits, place) => {
        const span = definition.children[place] as Element;
        const className = [
          (place < near || place >= near + 4) && "aside",
          place === column && "here",
          bits === "0000" && "zero",
          (place < first || place >= first + 6) && "far",
        ]
          .filter(Boolean)
          .join(" ");
        setText(span, bits);
        if (span.className !== className) span.className = className;
      });
    });
  }

  #showWork(frame: Frame): void {
    const [now, last] = [work(frame), this.#last];
    const [before, generations] = [last && work(last), Number(frame.generation - (last?.generation ?? 0n))];
    if (!before || generations < 0 || last?.working !== frame.working || now.done < before.done) this.#samples = [];
    else if (generations > 0)
      this.#samples = [
        ...this.#samples.slice(1 - SAMPLES),
        [(now.done - before.done) / generations, (now.saved - before.saved) / generations],
      ];
    const isUncounted = UNCOUNTED.includes(this.controller.settings.overlay) || now.done + now.saved === 0;
    this.element.classList.toggle("uncounted", isUncounted);
    this.element.classList.toggle("unplayed", this.#samples.length === 0);
    const top = Math.max(1e-30, ...this.#samples.map(([done, saved]) => done + saved));
    const area = (height: (sample: [number, number]) => number): string =>
      `M0 1${this.#samples.map((sample) => `V${(1 - height(sample) / top).toFixed(3)}h1`).join("")}V1z`;
    this.#areas[0].setAttribute(
      "d",
      area(([done, saved]) => done + saved),
    );
    this.#areas[1].setAttribute(
      "d",
      area(([done]) => done),
    );
    setText(this.#totals[0], `${brief(now.done)} ${now.names[0]}`);
    setText(this.#totals[1], `${brief(now.saved)} ${now.names[1]}`);
    setText(this.#totals[2], held(frame));
  }
}

function held({ working, counters: { nodes, quadsAwake, quadsAsleep } }: Frame): string {
  if (countsOf(working) === "cells") return "";
  return nodes ? `${brief(nodes)} nodes` : `${brief(quadsAwake)} of ${brief(quadsAwake + quadsAsleep)} awake`;
}
