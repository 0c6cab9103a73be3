import type { Point } from "../protocol/index";
import type { Widget } from "./widget";

/** The cell under the pointer, or the one that the keyboard has moved to. */
export class Cursor {
  cell: Point | null = null;
  /** Only the keyboard's is drawn. */
  isShown = false;

  constructor(private readonly widget: Widget) {}

  point(cell: Point, byKeyboard: boolean): void {
    if (cell.x === this.cell?.x && cell.y === this.cell.y && byKeyboard === this.isShown) return;
    const { loader, player, signals } = this.widget;
    if (loader.overlay || byKeyboard || this.isShown) player.redraw();
    [this.cell, this.isShown] = [cell, byKeyboard];
    signals.dispatchEvent(new Event("probe"));
  }

  move(dx: number, dy: number): Point {
    const { viewport, shell } = this.widget;
    const { x, y } = this.cell ?? viewport.cellAt({ x: 0, y: 0 });
    const cell = { x: x + dx, y: y + dy };
    this.point(cell, true);
    viewport.reveal(cell);
    shell.announceAfterFrame(`Cursor at ${cell.x}, ${cell.y}.`);
    return cell;
  }

  /** Uses the tool, as a click would. */
  press(): void {
    const [tool, cell] = [this.widget.activeTool, this.move(0, 0)];
    if (tool?.press) {
      tool.press(cell);
    } else {
      tool?.down(cell);
      tool?.up();
    }
  }
}
