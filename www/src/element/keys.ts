// The keys that Golly and LifeViewer share, and a cursor for drawing and inspecting without a pointer.

import { nextSpeed } from "./pace";
import type { Widget } from "./widget";

export const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const KEY_HELP =
  "Enter plays or pauses, Space steps, B steps back, R resets, plus and minus change speed, brackets zoom, F fits, arrows pan. " +
  "Shift and arrows move a cursor, and X flips its cell where the board is editable. Escape leaves the board.";

function actionFor(widget: Widget, { key, shiftKey }: KeyboardEvent): (() => unknown) | undefined {
  const { viewport, settings } = widget;
  const [dx, dy] = ARROWS[key] ?? [];
  if (dx !== undefined && dy !== undefined)
    return () => (shiftKey ? widget.cursor.move(dx, dy) : viewport.pan(48 * dx, 48 * dy));
  const speed = (direction: 1 | -1) => () =>
    widget.host.setAttribute("speed", String(nextSpeed(settings.speed, direction)));
  const actions: Record<string, () => unknown> = {
    enter: () => widget.togglePlaying(),
    " ": () => widget.stepByHand(1n),
    b: () => widget.stepByHand(-1n),
    backspace: () => widget.stepByHand(-1n),
    r: () => widget.byHand(widget.reset()),
    "+": speed(1),
    "=": speed(1),
    "-": speed(-1),
    "]": () => viewport.zoomBy(2),
    "[": () => viewport.zoomBy(0.5),
    f: () => widget.fit(),
    x: () => widget.cursor.press(),
  };
  return actions[key.toLowerCase()];
}

export function handleKey(widget: Widget, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (event.key === "Escape" && !widget.gestures.isAlwaysEngaged) widget.viewport.element.blur();
  const action = actionFor(widget, event);
  if (!action) return;
  event.preventDefault();
  action();
}
