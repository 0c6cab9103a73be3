import type { Point } from "../protocol/index";
import type { Tool } from "./gestures";
import type { Widget } from "./widget";

/** Draws a stroke without gaps. The first cell decides the state for all of it, unless one is given. */
export class Pencil implements Tool {
  #last: Point = { x: 0, y: 0 };
  #stroke: { alive: boolean | null; failed: boolean } = { alive: null, failed: false };

  constructor(
    private readonly widget: Widget,
    private readonly state: boolean | null = null,
  ) {}

  down(cell: Point): void {
    [this.#last, this.#stroke] = [cell, { alive: this.state, failed: false }];
    this.widget.player.cancel();
    this.widget.viewport.isMoved = true;
    this.widget.attempt(this.widget.player.enqueue(() => this.widget.call("begin")));
    this.#line(cell);
  }

  drag(cell: Point): void {
    if (cell.x !== this.#last.x || cell.y !== this.#last.y) this.#line(cell);
  }

  #line(to: Point): void {
    const [{ player }, from, stroke] = [this.widget, this.#last, this.#stroke];
    this.#last = to;
    const draw = async (): Promise<void> => {
      if (stroke.failed) return;
      stroke.failed = true;
      stroke.alive = await this.widget.call("draw", from, to, stroke.alive);
      stroke.failed = false;
      player.redraw();
    };
    this.widget.attempt(player.enqueue(draw));
  }

  up(): void {
    this.widget.attempt(this.widget.edit(async () => {}));
  }
}
