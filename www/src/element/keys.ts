// The keys that Golly and LifeViewer share, and a cursor for drawing and inspecting without a pointer.

import type { Controller } from "../controller/controller";
import { nextSpeed } from "../controller/pace";
import type { Actions } from "./actions";

export const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const KEY_HELP =
  "Enter plays or pauses, Space steps, B steps back, R resets, plus and minus change speed, brackets zoom, F fits, arrows pan. " +
  "Shift and arrows move a cursor, and X flips its cell where the board is editable. Escape leaves the board.";

function actionFor(
  controller: Controller,
  actions: Actions,
  { key, shiftKey }: KeyboardEvent,
): (() => unknown) | undefined {
  const { viewpoint, settings } = controller;
  const [dx, dy] = ARROWS[key] ?? [];
  if (dx !== undefined && dy !== undefined)
    return () => (shiftKey ? actions.moveCursor(dx, dy) : viewpoint.pan(48 * dx, 48 * dy));
  const speed = (direction: 1 | -1) => () => controller.set("speed", String(nextSpeed(settings.speed, direction)));
  const byKey: Record<string, () => unknown> = {
    enter: () => actions.togglePlaying(),
    " ": () => actions.step(1n),
    b: () => actions.step(-1n),
    backspace: () => actions.step(-1n),
    r: () => actions.reset(),
    "+": speed(1),
    "=": speed(1),
    "-": speed(-1),
    "]": () => viewpoint.zoomBy(2),
    "[": () => viewpoint.zoomBy(0.5),
    f: () => viewpoint.fit(),
    x: () => actions.pressCursor(),
  };
  return byKey[key.toLowerCase()];
}

export function handleKey(controller: Controller, actions: Actions, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const action = actionFor(controller, actions, event);
  if (!action) return;
  event.preventDefault();
  action();
}
