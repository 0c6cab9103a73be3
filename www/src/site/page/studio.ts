// The page's hold on its board.

import type { Controller } from "../../element/controller/controller";
import type { Opening } from "../../element/controller/loader";
import type { Name } from "../../element/controller/settings";
import { fly } from "../../element/on-demand/figure/flight";
import type { Widget } from "../../element/widget";
import type { Pairs, Rect, Tools } from "../../generated/types";
import type { Source } from "../../shared/protocol/calls";
import { fit, MOST_ZOOM } from "../../shared/protocol/camera";
import { isRuleFile, RuleFiles } from "./rule-files";

/** The page needs these as they are, whatever a link says. */
const FIXED: Name[] = ["controls", "editable", "alt", "check", "sync", "sticky", "inspector"];

/** These say how to look at any board. The other settings describe one pattern, and go with it. */
const STAYING: Name[] = ["speed", "engine", "overlay", "tint", "theme", "grid", "slow", "skip"];

/** An eighth of the device's memory, within bounds. Only Chromium tells that, and elsewhere a touch screen suggests little. */
function memoryLimit(): number {
  const { deviceMemory = matchMedia("(pointer: coarse)").matches ? 2 : 8 } = navigator as { deviceMemory?: number };
  return Math.min(Math.max(deviceMemory, 2), 8) * 2 ** 27;
}

export class Studio {
  readonly controller: Controller;
  readonly ruleFiles: RuleFiles;
  /** The two differ for an object that lies across a joined edge, whose selection spans the grid. */
  #visited?: { place: Rect; selection: Rect | null | undefined };

  constructor(readonly widget: Widget) {
    const { controller, shell } = widget;
    this.controller = controller;
    controller.fillPage(memoryLimit(), FIXED);
    controller.events.on("load", ({ warnings }) => controller.notice.warn(warnings));
    this.ruleFiles = new RuleFiles(controller);
    widget.openingFor = (source) => this.#opening(source, []);
    [shell.actions.isWholePage, shell.actions.tool] = [true, null];
    shell.arrange();
  }

  get tools(): Tools | undefined {
    return this.controller.status?.tools;
  }

  get rule(): string {
    return this.controller.status?.rule ?? "B3/S23";
  }

  get name(): string {
    return this.controller.copy?.name ?? "";
  }

  /** Calls `listener` whenever the status may have changed. */
  onStatus(listener: () => void): void {
    this.controller.events.on("status", listener);
    this.controller.events.on("frame", listener);
  }

  /**
   * Flies near enough to see an object, but not so near as to hide what is around it. It is selected, or if the visit
   * `keepsSelection`, the cursor goes to its middle.
   */
  async visit(place: Rect, keepsSelection = false): Promise<void> {
    const middle = { x: place.x + Math.floor(place.width / 2), y: place.y + Math.floor(place.height / 2) };
    if (keepsSelection) this.controller.viewpoint.point(middle, true);
    else {
      await this.controller.adjust({ selectObject: place });
      this.#visited = { place, selection: this.tools?.selection };
    }
    this.flyTo((!keepsSelection && this.tools?.selection) || place, Math.max(this.controller.viewpoint.camera.zoom, 8));
  }

  /** The place of the object that `visit` selected, while that is still the selection. */
  get visited(): Rect | undefined {
    const isStill = JSON.stringify(this.#visited?.selection) === JSON.stringify(this.tools?.selection);
    return isStill ? this.#visited?.place : undefined;
  }

  /** Fits `area` into the part of the board that a sheet at its side leaves. */
  flyTo(area: Rect, mostZoom = MOST_ZOOM): void {
    const [{ controller }, sheet] = [this, document.querySelector("dialog[open]")?.getBoundingClientRect()];
    const [{ size }, covered] = [controller.viewpoint, sheet?.left ? innerWidth - sheet.left : 0];
    const fitted = fit(area, { ...size, width: size.width - covered * size.ratio });
    const zoom = Math.min(fitted.zoom, mostZoom);
    // A flight's place is a cell, and it aims for that cell's middle.
    const flight = { x: fitted.x - 0.5 + covered / 2 / zoom, y: fitted.y - 0.5, zoom, ms: 500 };
    controller.notice.reportIfFails(fly(controller, flight));
  }

  /** After a link that could not be opened there is no board, until someone starts to build. */
  ensureBoard(): void {
    if (this.controller.hasFailed) this.open({ kind: "empty" });
  }

  #opening(source: Source, settings: Pairs): Opening {
    return { source, settings: [...this.controller.settings.pairs(STAYING), ...settings] };
  }

  /** Replaces the board, paused unless `settings` say otherwise. A failure is shown on the board. */
  open(source: Source | ((signal: AbortSignal) => Promise<Source>), settings: Pairs = []): void {
    const fetch = async (signal: AbortSignal): Promise<Opening> =>
      this.#opening(typeof source === "function" ? await source(signal) : source, settings);
    this.controller.fetch(fetch);
  }

  /** For rule files that come with no pattern. They go to one that is waiting for them, or else to the board. */
  async useRules(files: string[]): Promise<void> {
    await this.ruleFiles.learn(files);
    if (this.ruleFiles.supply(files)) return;
    this.ensureBoard();
    await this.controller.setRule(files[0] as string);
  }

  /** Says whether `text` was a rule file and nothing else. */
  takeIfRuleFile(text: string): boolean {
    const isAlone = isRuleFile(text);
    if (isAlone) this.controller.notice.reportIfFails(this.useRules([text]));
    return isAlone;
  }
}
