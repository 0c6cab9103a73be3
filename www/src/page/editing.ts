// The tools, and what can be done to a selection or to a pattern in hand.

import { pencil, type Tool } from "../element/actions";
import type { Edit, PasteMode, Point, Turn } from "../generated/types";
import type { Source } from "../protocol/calls";
import { writeClipboard } from "./copying";
import { Marker } from "./marker";
import { Selector } from "./selector";
import { freshSeed } from "./soups";
import type { Studio } from "./studio";

export type ToolName = "pan" | "draw" | "erase" | "select" | "mark";

export class Editing extends EventTarget {
  toolName: ToolName = "pan";
  readonly marker: Marker;
  /** A state, or `MARKER`. Without one, drawing brings cells to life. */
  pen: number | undefined;
  /** For browsers that keep their own clipboard from us. */
  copied: string | null = null;
  /** Where the pattern that was last taken in hand came from. */
  #heldSource: Source | null = null;
  readonly #tools: Record<ToolName, Tool | null>;
  readonly #placer: Tool = { down: () => undefined, drag: () => undefined, up: () => this.#place() };

  constructor(private readonly studio: Studio) {
    super();
    const { controller } = studio;
    this.marker = new Marker(controller);
    this.#tools = {
      mark: this.marker,
      pan: null,
      draw: pencil(controller),
      erase: pencil(controller, false),
      select: new Selector(controller),
    };
    studio.onStatus(() => this.#showTool());
  }

  /** Whether there is a pattern in hand, waiting to be placed. */
  get isHolding(): boolean {
    return this.studio.tools?.held?.isLifted === false;
  }

  /** Where the cells in hand are, if there are any. */
  get heldAt(): Point | null {
    const [held, { viewpoint }] = [this.studio.tools?.held, this.studio.controller];
    return held ? (held.isLifted ? viewpoint.heldAt : viewpoint.probe) : null;
  }

  #showTool(): void {
    const [{ controller, widget }, tool] = [this.studio, this.isHolding ? this.#placer : this.#tools[this.toolName]];
    if (tool === widget.shell.actions.tool) return;
    widget.shell.actions.tool = tool;
    // Nobody can aim at a board that slides.
    if (tool && controller.settings.flag("follow")) controller.set("follow", "false");
  }

  #edit(edit: Edit): void {
    this.studio.controller.notice.reportIfFails(this.studio.controller.edit(edit));
  }

  #adjust(edit: Edit): void {
    this.studio.controller.notice.reportIfFails(this.studio.controller.adjust(edit));
  }

  choose(name: ToolName): void {
    this.toolName = name;
    if (name !== "pan") this.studio.ensureBoard();
    if (this.isHolding) this.#adjust("release");
    if (name === "mark" && this.studio.tools?.selection) this.#adjust("deselect");
    this.#showTool();
    this.dispatchEvent(new Event("change"));
  }

  choosePen(pen: number | undefined): void {
    [this.pen, this.#tools.draw] = [pen, pencil(this.studio.controller, null, pen)];
    this.#showTool();
    this.dispatchEvent(new Event("change"));
  }

  /** Shows a ghost of the pattern, to be put down with a press. */
  hold(source: Source): void {
    const { controller, ruleFiles } = this.studio;
    this.studio.ensureBoard();
    const showGhost = (): void => {
      this.#heldSource = source;
      ruleFiles.reading(null);
      controller.viewpoint.point(controller.viewpoint.cellAt({ x: 0, y: 0 }));
    };
    ruleFiles.reading(() => this.hold(source));
    controller.notice.reportIfFails(controller.hold(source).then(showGhost));
  }

  #place(): void {
    const { viewpoint } = this.studio.controller;
    viewpoint.pin();
    if (viewpoint.probe) this.#edit({ place: viewpoint.probe });
  }

  placeAtHome(): void {
    if (this.isHolding) this.#edit("placeAtHome");
  }

  pasteBy(mode: PasteMode): void {
    this.#adjust({ pasteBy: mode });
  }

  /** Replaces the board with the pattern in hand. */
  openAlone(): void {
    if (this.#heldSource) this.studio.open(this.#heldSource);
  }

  /** Lets go of the pattern in hand, or else of the selection. */
  escape(): void {
    this.marker.choose(null);
    if (this.studio.tools) this.#adjust(this.isHolding ? "release" : "deselect");
  }

  selectAll(): void {
    this.choose("select");
    this.#adjust("selectAll");
  }

  turn(turn: Turn): void {
    if (this.isHolding) this.#adjust({ turn });
    else this.#edit({ turn });
  }

  nudge(x: number, y: number): void {
    if (this.isHolding) this.studio.widget.shell.actions.moveCursor(x, y);
    else this.#edit({ nudge: { x, y } });
  }

  clear(): void {
    if (this.toolName === "mark") this.marker.remove();
    else this.#edit("clear");
  }

  fill(): void {
    this.#edit({ fill: { density: 0.4, seed: freshSeed() } });
  }

  /** The selection, or else the whole pattern, as RLE. */
  copy(): void {
    const { controller } = this.studio;
    const text = controller.read((call) => call("copySelection"));
    const keep = async (): Promise<void> => {
      const [copied, isWritten] = await Promise.all([text, writeClipboard(text)]);
      this.copied = copied;
      if (!isWritten)
        controller.notice.show(
          "note",
          "Copied for this page only: the browser does not allow its clipboard to be used.",
        );
    };
    controller.notice.reportIfFails(keep());
  }

  cut(): void {
    this.copy();
    this.clear();
  }

  /** With the Mark tool in hand, changes to the marks come first. */
  #isForMarks(direction: "undo" | "redo"): boolean {
    return this.toolName === "mark" && this.marker.canTravel(direction);
  }

  canTravel(direction: "undo" | "redo"): boolean {
    return this.#isForMarks(direction) || Boolean(this.studio.tools?.[direction === "undo" ? "canUndo" : "canRedo"]);
  }

  travel(direction: "undo" | "redo"): void {
    if (this.#isForMarks(direction)) {
      this.marker.travel(direction);
      return;
    }
    this.studio.controller.pause();
    this.studio.controller.notice.clear("note");
    this.#edit(direction);
  }
}
