// The tools, and what can be done to a selection or to a pattern in hand.

import type { Tool } from "../element/gestures";
import { Pencil } from "../element/pencil";
import type { Point, Rect, Source } from "../protocol/index";
import type { Turn } from "../protocol/studio";
import type { Studio } from "./studio";

export type ToolName = "pan" | "draw" | "erase" | "select";

export function freshSeed(): bigint {
  return BigInt(Math.floor(Math.random() * 1e6));
}

/** Drags out a selection, or drags the one that is there. */
class Selector implements Tool {
  #from: Point = { x: 0, y: 0 };
  #to: Point = { x: 0, y: 0 };
  #moving: Rect | null = null;
  #isAnchored = false;

  constructor(private readonly studio: Studio) {}

  down(cell: Point): void {
    const area = this.studio.frame?.selection;
    const isInside =
      area && cell.x >= area.x && cell.x < area.x + area.width && cell.y >= area.y && cell.y < area.y + area.height;
    [this.#from, this.#to, this.#moving, this.#isAnchored] = [cell, cell, isInside ? area : null, false];
    this.#soon(() =>
      isInside
        ? this.studio.call("hold", "selection").then(() => this.studio.call("pinGhost", area))
        : this.studio.call("select", null),
    );
  }

  drag(cell: Point): void {
    if (cell.x === this.#to.x && cell.y === this.#to.y) return;
    this.#to = cell;
    const [{ call }, from, moving] = [this.studio, this.#from, this.#moving];
    if (moving) this.#soon(() => call("pinGhost", { x: moving.x + cell.x - from.x, y: moving.y + cell.y - from.y }));
    else this.#selectTo(cell);
  }

  up(): void {
    const [{ studio }, by] = [this, { x: this.#to.x - this.#from.x, y: this.#to.y - this.#from.y }];
    if (!this.#moving) return;
    this.#soon(() => studio.call("hold", null));
    if (by.x || by.y) studio.edit(() => studio.call("nudge", by));
  }

  /** By keyboard: one press for each corner. */
  press(cell: Point): void {
    if (!this.#isAnchored) this.#from = cell;
    this.#isAnchored = !this.#isAnchored;
    this.#selectTo(cell);
  }

  #selectTo({ x, y }: Point): void {
    const from = this.#from;
    const area = {
      x: Math.min(x, from.x),
      y: Math.min(y, from.y),
      width: Math.abs(x - from.x) + 1,
      height: Math.abs(y - from.y) + 1,
    };
    this.#soon(() => this.studio.call("select", area));
  }

  #soon(change: () => Promise<unknown>): void {
    const { widget } = this.studio;
    widget.attempt(widget.read(change).then(() => widget.player.redraw()));
  }
}

export class Editing extends EventTarget {
  toolName: ToolName = "pan";
  /** The pattern in hand. */
  held: Source | null = null;
  /** For browsers that keep their own clipboard from us. */
  copied: string | null = null;
  readonly #tools: Record<ToolName, Tool | null>;
  readonly #placer: Tool;

  constructor(private readonly studio: Studio) {
    super();
    const { widget } = studio;
    this.#tools = {
      pan: null,
      draw: new Pencil(widget),
      erase: new Pencil(widget, false),
      select: new Selector(studio),
    };
    this.#placer = { down: () => {}, drag: () => {}, up: () => this.place() };
    studio.on("probe", () => this.held && widget.player.redraw());
    studio.on("loading", () => this.held && this.drop());
  }

  #changed(): void {
    const { widget } = this.studio;
    widget.tool = this.held ? this.#placer : this.#tools[this.toolName];
    // Nobody can aim at a board that slides.
    if (widget.tool && widget.settings.flag("follow")) widget.host.setAttribute("follow", "false");
    widget.shell.update();
    this.dispatchEvent(new Event("change"));
  }

  choose(name: ToolName): void {
    this.toolName = name;
    if (name !== "pan") this.studio.ensureBoard();
    if (this.held) this.drop();
    this.#changed();
  }

  /** Shows a ghost of the pattern, to be put down with a press. */
  hold(source: Source): void {
    const { studio } = this;
    studio.ensureBoard();
    studio.adjust(async () => {
      studio.warn(await studio.call("hold", source));
      await studio.call("select", null);
      studio.widget.cursor.cell = studio.widget.viewport.cellAt({ x: 0, y: 0 });
      this.held = source;
      this.#changed();
    });
  }

  place(): void {
    const [{ studio }, { cell: probe }] = [this, this.studio.widget.cursor];
    if (!probe) return;
    studio.widget.viewport.isMoved = true;
    studio.edit(async () => {
      await studio.call("place", probe);
      this.held = null;
      this.#changed();
    });
  }

  drop(): void {
    this.held = null;
    this.#changed();
    this.studio.adjust(() => this.studio.call("hold", null));
  }

  /** Lets go of the pattern in hand, or else of the selection. */
  escape(): void {
    if (this.held) this.drop();
    else if (this.studio.frame?.selection) this.studio.adjust(() => this.studio.call("select", null));
  }

  selectAll(): void {
    this.choose("select");
    this.studio.adjust(() => this.studio.call("selectAll"));
  }

  turn(turn: Turn): void {
    const { studio } = this;
    if (this.held) studio.adjust(() => studio.call("turn", turn));
    else studio.edit(() => studio.call("turn", turn));
  }

  nudge(x: number, y: number): void {
    const { studio } = this;
    if (this.held) studio.widget.cursor.move(x, y);
    else studio.edit(() => studio.call("nudge", { x, y }));
  }

  /** A selection may still be on its way, so look for one only when this edit's turn comes. */
  #editSelection(change: () => Promise<unknown>): void {
    this.studio.edit(async () => this.studio.frame?.selection && change());
  }

  clear(): void {
    this.#editSelection(() => this.studio.call("clear"));
  }

  fill(): void {
    this.#editSelection(() => this.studio.call("fill", 0.4, freshSeed()));
  }

  /** The selection, or else the whole pattern, as RLE. */
  copy(): void {
    const { widget, call } = this.studio;
    const text = widget.whenLoaded(() => call("copy"));
    // Safari allows the write only during the gesture, so it gets a promise.
    const item =
      globalThis.ClipboardItem &&
      new ClipboardItem({ "text/plain": text.then((text) => new Blob([text], { type: "text/plain" })) });
    const written = item ? navigator.clipboard.write([item]) : text.then((text) => navigator.clipboard.writeText(text));
    written.catch(() =>
      widget.shell.showNotice("Copied for this page only: the browser does not allow its clipboard to be used."),
    );
    widget.attempt(
      text.then((text) => {
        this.copied = text;
      }),
    );
  }

  cut(): void {
    this.copy();
    this.clear();
  }

  travel(direction: "undo" | "redo"): void {
    const { studio } = this;
    const { widget } = studio;
    widget.pause();
    studio.edit(async () => {
      const isAnother = await studio.call("travel", direction);
      await widget.loader.chooseEngine().catch((error) => widget.report(error));
      await studio.readAbout();
      // Another pattern has come back, and it may lie anywhere.
      if (!isAnother) return;
      widget.fit();
      widget.signals.dispatchEvent(new Event("replaced"));
    });
  }
}
