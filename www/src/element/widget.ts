// Joins one <quad-life> to its controller: attributes go in, and events come out.

import type { Source } from "../shared/protocol/calls";
import { Controller } from "./controller/controller";
import type { Opening } from "./controller/loader";
import { settled } from "./controller/queue";
import { NAMES, type Name } from "./controller/settings";
import { restOf } from "./controller/state";
import { definitions, workerFor } from "./engines";
import { onDemand } from "./files";
import type * as FigureScript from "./on-demand/figure/index";
import { farScript } from "./picture";
import { unwatch, watch } from "./presence";
import { Shell } from "./shell";
import { sourceOf, watchText } from "./source";
import { warnOfTypos, warnOnce } from "./typos";
import { sharedWorker } from "./worker";

/** The way in for the site's own pages. Embeds do not export it. */
export const widgets = new WeakMap<Element, Widget>();

export const figureScript = onDemand<typeof FigureScript>("quadlife-figure.js");

const controllerOf = (element: Element): Controller | undefined => widgets.get(element)?.controller;

/**
 * A link may be added at any time, and be pressed before any board has fetched that script. A site's router would take the
 * press for a visit to the link's address, so this hears it first.
 */
export function listenForCues(): void {
  const press = (event: MouseEvent): void => {
    const pressed = (event.composedPath()[0] as Element).closest?.("a[data-life], button[data-life]");
    if (!pressed || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    figureScript().then(({ press }) => press(pressed, controllerOf), console.error);
  };
  addEventListener("click", press, { capture: true });
}

const NO_PATTERN = "This board has no pattern.";

/** Frameworks move an element by removing it and putting it back, so its board is freed only after this long. */
const BEFORE_RELEASE = 100;

/** The boards in view come first. */
const BEFORE_PREVIEW = 2500;

/** A larger pattern file is not downloaded on the chance of printing. */
const LARGEST_PREVIEWED = 2 ** 18;

export class Widget {
  readonly controller: Controller;
  readonly shell: Shell;
  /** How a pattern that is handed to `load` is opened. */
  openingFor = (source: Source): Opening => ({ source });
  /** The one of the two that was set last. */
  #latestSource: "src" | "pattern" = "src";
  /** Whether the load in hand is of markup that names none. */
  #hasNoPattern = false;
  #releaseTimer: number | undefined;
  #previewTimer: number | undefined;
  #connection: AbortController | undefined;

  constructor(readonly host: HTMLElement) {
    const surroundings = {
      worker: sharedWorker,
      workerFor,
      onNextFrame: (callback: () => void) => requestAnimationFrame(callback),
      prefersReducedMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
      beforeFirstFrame: () => this.#fetchScripts(),
    };
    this.controller = new Controller(surroundings, async (signal) => {
      const source = await sourceOf(host, this.#latestSource, signal);
      this.#hasNoPattern = source.kind === "empty";
      warnOfTypos(host, [...NAMES, "rle"]);
      await this.#fetchScripts();
      return { source };
    });
    this.shell = new Shell(host, this.controller);
    const renewPreview = (): unknown => this.shell.viewport.picture.isBlank || this.#previewLater();
    this.controller.events.on("setting", renewPreview);
    watchText(host, () => [this.controller.markupChanged(), renewPreview()]);
    new MutationObserver(() => this.#joinPost()).observe(host, { childList: true, attributeFilter: ["sync", "marks"] });
    this.controller.events.on("document", () => this.#joinPost());
    this.controller.events.on("load", () => this.#sayIfEmpty());
    this.controller.events.on("state", () => {
      const { state } = this.controller;
      if (state.is === "failed") warnOnce(host, state.error.message);
    });
    this.#relayEvents();
    widgets.set(host, this);
  }

  /** The note goes at the first edit or load. */
  #sayIfEmpty(): void {
    const { notice, settings, status } = this.controller;
    if (this.#hasNoPattern && status?.population === 0n && !notice.shown && !this.shell.actions.isWholePage)
      notice.show("answer", settings.flag("editable") ? `${NO_PATTERN} Draw one.` : NO_PATTERN);
    this.#hasNoPattern = false;
  }

  /** So that the first frame has its marks and its substep, and is its partner's generation. */
  #fetchScripts(): Promise<unknown> {
    return Promise.all([this.#joinPost(), this.shell.slowPanel.fetch()]);
  }

  /** Fetches the figure's script, if anything here or in the post calls for it. A failure is shown. */
  async #joinPost(): Promise<void> {
    const { host } = this;
    const { notice } = this.controller;
    const script = this.controller.copy?.script;
    const isFigure =
      script?.tour.length ||
      script?.annotations.length ||
      host.matches("[sync], [marks], :has(quad-life-mark)") ||
      (host.id && (host.getRootNode() as Document).querySelector("[data-life], [data-life-show]"));
    if (isFigure) await notice.reportIfFails(figureScript().then(({ attach }) => attach(host, controllerOf)));
  }

  #relayEvents(): void {
    const { host } = this;
    const { events, settings } = this.controller;
    const emit = (type: string, detail?: unknown): boolean => host.dispatchEvent(new CustomEvent(type, { detail }));
    events.on("load", (detail) => emit("load", detail));
    events.on("edit", (detail) => emit("edit", detail));
    events.on("mismatch", (detail) => emit("mismatch", detail));
    events.on("error", (error) =>
      host.dispatchEvent(Object.assign(new CustomEvent("error", { detail: error }), { error, message: error.message })),
    );
    events.on(
      "frame",
      ({ frame: { generation, population }, before }) =>
        generation !== before?.generation && emit("generation", { generation, population }),
    );
    let told: unknown;
    const tellOfSubstep = (): void => {
      const { current, index } = this.controller.substeps;
      if (current && current !== told) emit("substep", { ...current.substep, index });
      told = current;
    };
    events.on("frame", tellOfSubstep);
    events.on("substep", tellOfSubstep);
    events.on(
      "state",
      (before) =>
        this.controller.isPlaying !== (restOf(before) === "playing") &&
        emit(this.controller.isPlaying ? "play" : "pause"),
    );
    // This comes back to `attributeChanged`, with the value that the controller has already.
    events.on("setting", (name) => {
      const value = settings.given(name);
      if (value === null) host.removeAttribute(name);
      else if (value !== host.getAttribute(name)) host.setAttribute(name, value);
    });
  }

  attributeChanged(name: Name, before: string | null, now: string | null): void {
    if (before !== now && (name === "src" || name === "pattern")) this.#latestSource = name;
    // Naming the same place again is a way back to it.
    this.controller.set(name, now, before === now && ["x", "y", "zoom", "substep"].includes(name));
  }

  connect(): void {
    const { controller, shell } = this;
    clearTimeout(this.#releaseTimer);
    this.#connection = new AbortController();
    const { settings } = controller;
    const restart = (name: string): unknown =>
      name === settings.engine && controller.set("engine", settings.given("engine"), true);
    definitions.on("defined", restart, this.#connection.signal);
    const seen = (isVisible: boolean): void => {
      if (!isVisible && !document.hidden) shell.viewport.element.blur();
      controller.setSeen(isVisible);
    };
    const { picture } = shell.viewport;
    let isNearNow = false;
    const near = (isNear: boolean): void => {
      isNearNow = isNear;
      picture.setNear(isNear);
      if (isNear) void controller.ready;
      else this.#previewLater();
    };
    const print = (isPrinting: boolean): void => {
      picture.setNear(isPrinting || isNearNow);
      // Too late for some browsers, but a print preview may yet be drawn again.
      if (isPrinting && picture.isBlank) void controller.ready;
    };
    watch(this.host, { near, seen, print, restyle: () => shell.restyle() });
    shell.arrange();
    this.#joinPost();
  }

  #previewLater(): void {
    const { host, controller, shell } = this;
    const isWanted = (): boolean =>
      !controller.hasStarted && host.offsetWidth > 0 && !host.querySelector("[slot=picture]");
    const fetch = async (signal: AbortSignal): Promise<Opening> => ({
      source: await sourceOf(host, this.#latestSource, signal, LARGEST_PREVIEWED),
    });
    const draw = async (): Promise<void> => {
      if (!isWanted() || (navigator as { connection?: { saveData: boolean } }).connection?.saveData) return;
      const { preview } = await farScript();
      await preview(
        controller,
        new Controller({ ...controller.surroundings, beforeFirstFrame: undefined }, fetch),
        isWanted,
        (...shown) => shell.viewport.picture.show(...shown),
      );
    };
    clearTimeout(this.#previewTimer);
    // A board that cannot be drawn says why when the reader comes to it.
    if (!controller.hasStarted) this.#previewTimer = setTimeout(() => settled(draw()), BEFORE_PREVIEW);
  }

  disconnect(): void {
    unwatch(this.host);
    this.#connection?.abort();
    this.shell.viewport.picture.forget();
    this.#releaseTimer = setTimeout(() => this.controller.release(() => this.host.isConnected), BEFORE_RELEASE);
  }
}
