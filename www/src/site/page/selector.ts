import type { Tool } from "../../element/actions";
import type { Controller } from "../../element/controller/controller";
import type { Edit, Point, Rect } from "../../generated/types";

export function holds({ x, y, width, height }: Rect, cell: Point): boolean {
  return cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height;
}

/** Drags out a selection, or drags the one that is there. */
export class Selector implements Tool {
  #from: Point = { x: 0, y: 0 };
  #to: Point = { x: 0, y: 0 };
  /** The selection that is being dragged, where it was. */
  #moving: Rect | null = null;
  /** Whether the keyboard has given one corner. */
  #isAnchored = false;

  constructor(private readonly controller: Controller) {}

  #adjust(edit: Edit): void {
    this.controller.notice.reportIfFails(this.controller.adjust(edit));
  }

  down(cell: Point): void {
    const area = this.controller.status?.tools?.selection;
    [this.#from, this.#to, this.#moving, this.#isAnchored] = [
      cell,
      cell,
      area && holds(area, cell) ? area : null,
      false,
    ];
    this.controller.viewpoint.heldAt = this.#moving;
    this.#adjust(this.#moving ? "lift" : "deselect");
  }

  drag(cell: Point): void {
    if (cell.x === this.#to.x && cell.y === this.#to.y) return;
    const [{ viewpoint }, from, moving] = [this.controller, this.#from, this.#moving];
    this.#to = cell;
    if (moving) {
      viewpoint.heldAt = { x: moving.x + cell.x - from.x, y: moving.y + cell.y - from.y };
      this.controller.redraw();
    } else {
      this.#selectTo(cell);
    }
  }

  up(): void {
    const [{ controller }, by] = [this, { x: this.#to.x - this.#from.x, y: this.#to.y - this.#from.y }];
    if (!this.#moving) return;
    this.#adjust("release");
    if (by.x || by.y) controller.notice.reportIfFails(controller.edit({ nudge: by }));
  }

  /** By keyboard: one press for each corner. */
  press(cell: Point): void {
    if (!this.#isAnchored) this.#from = cell;
    this.#isAnchored = !this.#isAnchored;
    this.#selectTo(cell);
  }

  /** Forgets a first corner that the keyboard has given. */
  letGo(): void {
    this.#isAnchored = false;
  }

  #selectTo({ x, y }: Point): void {
    const from = this.#from;
    const corner = { x: Math.min(x, from.x), y: Math.min(y, from.y) };
    this.#adjust({ select: { ...corner, width: Math.abs(x - from.x) + 1, height: Math.abs(y - from.y) + 1 } });
  }
}
