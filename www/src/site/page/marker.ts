// The Mark tool: drags out boxes and arrows, or picks one to change. They are part of the document, and so of undo.

import type { Tool } from "../../element/actions";
import type { Controller } from "../../element/controller/controller";
import { newGesture } from "../../element/controller/remote-board";
import type { Point } from "../../generated/types";
import type { Gesture } from "../../shared/protocol/calls";
import { insteadOf } from "../../shared/protocol/errors";
import { type MarkAttributes, marksIn, readMark } from "../../shared/protocol/marks";
import { isMarkShown, type Mark } from "../../shared/protocol/view";

export type MarkShape = "box" | "arrow";

function placed(shape: MarkShape, from: Point, to: Point): MarkAttributes {
  if (from.x === to.x && from.y === to.y) return { cell: `${to.x} ${to.y}` };
  if (shape === "arrow") return { arrow: `${from.x} ${from.y} ${to.x} ${to.y}` };
  const [west, north] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  return { rect: `${west} ${north} ${Math.abs(to.x - from.x) + 1} ${Math.abs(to.y - from.y) + 1}` };
}

function touches({ shape, points }: Mark, { x, y }: Point): boolean {
  const [from, to] = points as [Point, Point];
  if (shape === "box") return from.x <= x && x <= to.x && from.y <= y && y <= to.y;
  const [east, south] = [to.x - from.x, to.y - from.y];
  const along = Math.min(Math.max(((x - from.x) * east + (y - from.y) * south) / (east ** 2 + south ** 2) || 0, 0), 1);
  return Math.hypot(from.x + along * east - x, from.y + along * south - y) <= 1;
}

/** What a link brought may be faulty. The board says so, and here it counts as `fallback`. */
function unlessFaulty<T>(read: () => T, fallback: T): T {
  try {
    return read();
  } catch (error) {
    return insteadOf(["argument"], fallback, error);
  }
}

/** Sends `change` when the marks do, or the choice among them; and `made` when a new one is finished. */
export class Marker extends EventTarget implements Tool {
  shape: MarkShape = "box";
  /** A place in `marks`. */
  chosen: number | null = null;
  /** Where the press began, and whether it has made a mark yet. */
  #press: { from: Point; hasMade: boolean } | null = null;
  /** The last change. Those that are part of one `step` share a gesture, and so are undone together. */
  #last: { step: unknown; gesture: Gesture } | null = null;
  /** The marks as last asked for, until the document has them. */
  #asked: MarkAttributes[] | null = null;

  constructor(private readonly controller: Controller) {
    super();
    controller.events.on("frame", ({ frame, before }) => frame.id !== before?.id && this.choose(null));
    controller.events.on("setting", (name) => name === "marks" && !this.#asked && this.choose(null));
  }

  get marks(): MarkAttributes[] {
    return this.#asked ?? unlessFaulty(() => marksIn(this.controller.settings.text("marks")), []);
  }

  choose(index: number | null): void {
    [this.chosen, this.#last] = [index, null];
    this.dispatchEvent(new Event("change"));
  }

  #write(marks: MarkAttributes[], step: unknown): void {
    const { controller } = this;
    if (!this.#last || step !== this.#last.step) this.#last = { step, gesture: newGesture() };
    this.#asked = marks;
    const writing = controller.adjust({ marks: marks.length > 0 ? JSON.stringify(marks) : "" }, this.#last.gesture);
    controller.notice.reportIfFails(writing).then(() => {
      if (this.#asked === marks) this.#asked = null;
    });
    this.dispatchEvent(new Event("change"));
  }

  /** Changes the chosen one. An empty value removes the attribute. It throws, and changes nothing, if that is faulty. */
  describe(name: "label" | "gens" | "color", value: string): void {
    if (this.chosen === null) return;
    const mark = { ...this.marks[this.chosen], [name]: value.trim() || undefined };
    readMark(mark);
    this.#write(this.marks.with(this.chosen, mark), name);
  }

  remove(): void {
    if (this.chosen === null) return;
    const marks = this.marks.toSpliced(this.chosen, 1);
    this.choose(null);
    this.#write(marks, {});
  }

  /** Forgets a first end that the keyboard has given, and the choice. */
  letGo(): void {
    this.#press = null;
    this.choose(null);
  }

  down(cell: Point): void {
    this.#press = { from: cell, hasMade: false };
    this.controller.viewpoint.pin();
  }

  drag(cell: Point): void {
    const press = this.#press;
    if (press && (press.hasMade || cell.x !== press.from.x || cell.y !== press.from.y)) this.#makeTo(cell);
  }

  #makeTo(cell: Point): void {
    const press = this.#press as { from: Point; hasMade: boolean };
    const others = press.hasMade ? this.marks.slice(0, -1) : this.marks;
    [press.hasMade, this.chosen] = [true, others.length];
    this.#write([...others, placed(this.shape, press.from, cell)], press);
  }

  up(): void {
    if (!this.#press) return;
    const [{ from, hasMade }, now = 0n] = [this.#press, this.controller.status?.generation];
    const isPressed = (attributes: MarkAttributes): boolean =>
      unlessFaulty(
        () => [readMark(attributes)].some((mark) => isMarkShown(mark, now, []) && touches(mark, from)),
        false,
      );
    const pressed = hasMade ? -1 : this.marks.findLastIndex(isPressed);
    if (pressed >= 0 && pressed !== this.chosen) this.choose(pressed);
    else if (!hasMade) this.#makeTo(from);
    this.#endPress();
  }

  #endPress(): void {
    if (this.#press?.hasMade) this.dispatchEvent(new Event("made"));
    this.#press = null;
  }

  /** By keyboard: one press for each end. */
  press(cell: Point): void {
    const isSecond = this.#press !== null;
    if (!isSecond) this.down(cell);
    this.#makeTo(cell);
    if (isSecond) this.#endPress();
  }
}
