// The tools, and what can be done to a selection or to a pattern in hand.

import { pencil, pressWith, type Tool } from "../../element/actions";
import type { Edit, PasteMode, Point, Turn } from "../../generated/types";
import type { Source } from "../../shared/protocol/calls";
import { lifeError } from "../../shared/protocol/errors";
import { writeClipboard } from "./copying";
import { keepGhostAimed } from "./ghost";
import { Marker } from "./marker";
import { holds, Selector } from "./selector";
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
  readonly #selector: Selector;
  /** Whether the selection is a pattern that has been placed since a tool was last chosen. */
  #isPlaced = false;
  /** The tool that the press under way went to. */
  #pressed: Tool | null = null;
  /** While a placed pattern floats, a press on it moves it, and any other goes to the chosen tool. */
  readonly #mover: Tool = {
    down: (cell) => {
      const area = this.studio.tools?.selection;
      this.#pressed = area && holds(area, cell) ? this.#selector : this.#tools[this.toolName];
      this.#pressed?.down(cell);
    },
    drag: (cell) => this.#pressed?.drag(cell),
    up: () => this.#pressed?.up(),
    press: (cell) => pressWith(this.#tools[this.toolName], cell),
  };
  readonly #placer: Tool = { down: () => undefined, drag: () => undefined, up: () => this.#place() };

  constructor(private readonly studio: Studio) {
    super();
    const { controller } = studio;
    this.marker = new Marker(controller);
    this.#selector = new Selector(controller);
    this.#tools = {
      mark: this.marker,
      pan: null,
      draw: pencil(controller),
      erase: pencil(controller, false),
      select: this.#selector,
    };
    studio.onStatus(() => this.#showTool());
    keepGhostAimed(studio, () => this.isHolding);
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
    const { controller, widget, tools } = this.studio;
    this.#isPlaced = this.isHolding || (this.#isPlaced && Boolean(tools?.isFloating));
    const chosen = this.#tools[this.toolName];
    const tool = this.isHolding ? this.#placer : chosen && this.#isPlaced ? this.#mover : chosen;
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
    this.#isPlaced = false;
    this.#selector.letGo();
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
    this.marker.letGo();
    this.#selector.letGo();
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
  copy(needsSelection = false): void {
    const { controller } = this.studio;
    // A selection may be on its way, so this is asked in its turn. A text that fails leaves the clipboard as it was.
    const text = controller.read((call) => {
      if (needsSelection && !this.studio.tools?.selection) throw lifeError("argument", "select the cells to cut first");
      return call("copySelection");
    });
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
    this.copy(true);
    this.#edit("clear");
  }

  canTravel(direction: "undo" | "redo"): boolean {
    return Boolean(this.studio.tools?.[direction === "undo" ? "canUndo" : "canRedo"]);
  }

  travel(direction: "undo" | "redo"): void {
    this.studio.controller.pause();
    this.studio.controller.notice.clear("note");
    this.#edit(direction);
  }
}
