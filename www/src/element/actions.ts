// What a reader can do to a board, whether by a button, a key or a pointer.

import type { Point } from "../generated/types";
import type { Controller, PenStroke } from "./controller/controller";
import { progressOf } from "./controller/state";
import { html, setText } from "./dom";
import { grouped } from "./numbers";

/** What a press does, when it does not pan. */
export interface Tool {
  down(cell: Point): void;
  drag(cell: Point): void;
  up(): void;
  /** What the keyboard's cursor does, if that is not a plain press. */
  press?(cell: Point): void;
}

/** Uses a tool at the keyboard's cursor. */
export function pressWith(tool: Tool | null, cell: Point): void {
  if (tool?.press) {
    tool.press(cell);
  } else {
    tool?.down(cell);
    tool?.up();
  }
}

/** With `alive` null, the first cell decides the state of the whole stroke. */
export function pencil(controller: Controller, alive: boolean | null = null, pen?: number): Tool {
  let stroke: { pen: PenStroke; last: Point } | null = null;
  return {
    down(cell) {
      stroke = { pen: controller.putPenDown(cell, alive, pen), last: cell };
    },
    drag(cell) {
      if (!stroke || (cell.x === stroke.last.x && cell.y === stroke.last.y)) return;
      stroke.last = cell;
      stroke.pen.lineTo(cell);
    },
    up() {
      if (stroke) controller.notice.reportIfFails(stroke.pen.lift());
      stroke = null;
    },
  };
}

export class Actions {
  /** For screen readers. It speaks only after something that the reader did, so that a playing board stays quiet. */
  readonly spoken = html("p", { class: "unseen", role: "status" });
  /** A board that is the whole page has the wheel and the keys from the start, and its own way to choose tools. */
  isWholePage = false;
  #tool: Tool | null;
  #afterFrame: string | null = null;

  constructor(
    private readonly controller: Controller,
    private readonly onToolChange: () => void,
  ) {
    this.#tool = pencil(controller);
    controller.events.on("frame", ({ frame }) => {
      if (this.#afterFrame !== null)
        setText(this.spoken, `${this.#afterFrame} ${frame.inspection?.verdict ?? ""}`.trim());
      this.#afterFrame = null;
    });
  }

  /** `null` pans. */
  get tool(): Tool | null {
    return this.#tool;
  }

  set tool(tool: Tool | null) {
    this.#tool = tool;
    this.onToolChange();
  }

  /** The tool, if the board can be edited. */
  get activeTool(): Tool | null {
    return this.controller.settings.flag("editable") && this.controller.frame ? this.#tool : null;
  }

  get hasOverlay(): boolean {
    return this.controller.settings.overlay !== null;
  }

  /** Shows the failure of `action`, or else says where the board has got to. */
  #do(action: Promise<unknown>): void {
    const { notice } = this.controller;
    if (this.controller.frame) notice.clear("failure");
    const announce = (): void => {
      const { generation = 0n, population = 0n } = this.controller.frame ?? {};
      const paused = `Paused at generation ${grouped(generation)}, population ${grouped(population)}.`;
      const { isPlaying, substeps } = this.controller;
      setText(this.spoken, isPlaying ? "Playing." : (substeps.current?.substep.text ?? paused));
    };
    notice.reportIfFails(action.then(announce));
  }

  togglePlaying(): void {
    const { controller } = this;
    const isMoving = controller.isPlaying || progressOf(controller.state);
    this.#do(isMoving ? controller.pause() : controller.play());
  }

  pause(): void {
    this.#do(this.controller.pause());
  }

  step(direction: 1 | -1): void {
    const { controller } = this;
    if (controller.isPlaying) controller.pause();
    this.#do(controller.step(direction));
  }

  #moveBy(by: bigint): Promise<bigint> {
    return this.controller.seek(({ generation, earliest }) =>
      by < 0n && generation + by < earliest ? earliest : generation + by,
    );
  }

  reset(): void {
    this.#do(this.controller.goto(({ start }) => start));
  }

  /** With a sign, it counts from the present. */
  goTo(text: string): void {
    const [{ controller }, [, sign, number = ""]] = [this, /^\s*([+-]?)(.*)/s.exec(text) as string[]];
    const go = async (count: bigint): Promise<unknown> => {
      await controller.pause();
      return sign ? this.#moveBy(sign === "+" ? count : -count) : controller.goto(() => count);
    };
    this.#do(controller.ask("parseGeneration", number).then(go));
  }

  moveCursor(dx: number, dy: number): Point {
    const cell = this.controller.viewpoint.moveCursor(dx, dy);
    // The next frame brings what the inspector has to say of it.
    this.#afterFrame = `Cursor at ${cell.x}, ${cell.y}.`;
    return cell;
  }

  /** Uses the tool at the cursor, as a click would. */
  pressCursor(): void {
    pressWith(this.activeTool, this.moveCursor(0, 0));
  }
}
