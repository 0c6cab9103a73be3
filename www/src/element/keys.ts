// The keys that Golly and LifeViewer share, and a cursor for drawing and inspecting without a pointer.

import type { Actions } from "./actions";
import type { Controller } from "./controller/controller";
import { nextSpeed } from "./controller/pace";

export const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const KEY_HELP =
  "Enter plays or pauses, Space steps, B steps back, R resets, plus and minus change speed, brackets zoom, F fits, arrows pan. " +
  "Shift and arrows move a cursor, and X flips its cell where the board is editable. Escape leaves the board.";

/** What the keys that have a meaning here type on a US keyboard, without Shift and with it. */
const BY_PLACE: Record<string, string> = {
  BracketLeft: "[{",
  BracketRight: "]}",
  Comma: ",<",
  Period: ".>",
  Minus: "-_",
  Equal: "=+",
};

/**
 * A key's name, whatever the layout. A letter is in the case that Shift gives, whatever Caps Lock says. A key that types
 * no Latin character, such as я, is named for its place.
 */
export function keyName({ key, code, shiftKey }: KeyboardEvent): string {
  const byPlace = /^Key(.)$/.exec(code)?.[1] ?? BY_PLACE[code]?.[Number(shiftKey)];
  const name = /^[ -~]+$/.test(key) ? key : (byPlace ?? key);
  return name.length > 1 ? name : shiftKey ? name.toUpperCase() : name.toLowerCase();
}

/** Whether a key is pressed for its own character. Many layouts need Option, or AltGr, to type a bracket. */
export function isPlain({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return !metaKey && (altKey ? /^[[\]<>]$/.test(key) : !ctrlKey);
}

function actionFor(controller: Controller, actions: Actions, event: KeyboardEvent): (() => unknown) | undefined {
  const [key, { shiftKey }] = [keyName(event), event];
  const [{ viewpoint }, clock] = [controller, controller.leader ?? controller];
  const [dx, dy] = ARROWS[key] ?? [];
  if (dx !== undefined && dy !== undefined)
    return () => (shiftKey ? actions.moveCursor(dx, dy) : viewpoint.pan(48 * dx, 48 * dy));
  const speed = (direction: 1 | -1) => () => clock.set("speed", String(nextSpeed(clock.settings.speed, direction)));
  const byKey: Record<string, () => unknown> = {
    enter: () => actions.togglePlaying(),
    " ": () => actions.step(1),
    b: () => actions.step(-1),
    backspace: () => actions.step(-1),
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
  if (!isPlain(event) || event.defaultPrevented) return;
  const action = actionFor(controller, actions, event);
  if (!action) return;
  event.preventDefault();
  action();
}
