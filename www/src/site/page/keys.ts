// The page's keys, on top of the element's own.

import { ARROWS, handleKey, isPlain, keyName } from "../../element/keys";
import type { Editing } from "./editing";
import type { Panels } from "./panels/panel";
import { nextSoup } from "./soups";
import type { Studio } from "./studio";
import type { Timing } from "./timing";

/** There, the key marked “delete” is Backspace. */
const IS_APPLE = /^(Mac|iP)/.test(navigator.platform);

const MENU_KEYS = /^(Arrow|Page|Home|End|Enter|Tab| )/;

export const KEY_GROUPS: Record<string, [keys: string, does: string][]> = {
  Run: [
    ["Enter", "Play or pause"],
    ["Space", "Step"],
    ["B or Backspace", "Step back"],
    ["R", "Reset"],
    ["+ -", "Faster, slower"],
  ],
  Look: [
    ["] [", "Zoom in, zoom out"],
    ["F", "Fit the pattern"],
    ["Arrows", "Pan"],
    ["G", "Grid lines"],
    ["L", "Patterns"],
    ["?", "This sheet"],
  ],
  Edit: [
    ["H D E S", "Pan, draw, erase, select"],
    ["K", "Mark: boxes, arrows and labels"],
    ["Shift+Arrows", "Move the cursor"],
    ["X", "Use the tool at the cursor"],
    ["Ctrl+Z", "Undo"],
    ["Ctrl+Y", "Redo"],
    ["Ctrl+A", "Select all"],
    ["Ctrl+X Ctrl+C Ctrl+V", "Cut, copy and paste, as RLE"],
    ["< >", "Rotate"],
    ["M Shift+M", "Flip across, flip over"],
    ["Alt+Arrows", "Nudge the selection"],
    ["5", "Fill the selection at random"],
    ["Delete", "Clear the selection"],
    [", .", "Rewind, advance the selection"],
    ["P", "Paste in place"],
    ["Escape", "Let go"],
  ],
  Ask: [
    ["A", "Analyse"],
    ["N", "The next soup"],
    ["W", "Where did the selection come from?"],
    ["O", "A ship's outcomes, lane by lane"],
  ],
};

function target(event: Event): Element | null {
  const [first] = event.composedPath();
  return first instanceof Element ? first : null;
}

export function isTyping(event: Event): boolean {
  return target(event)?.matches("textarea, input:not([type=range], [type=checkbox], [type=file])") ?? false;
}

/** A field that was given the focus unasked leaves undo and Delete to the page, for as long as it is empty. */
function isYielded(event: KeyboardEvent): boolean {
  const isForPage = isPlain(event) ? event.key === "Delete" : /^[zZy]$/.test(keyName(event));
  return isForPage && (target(event)?.matches("[data-yields]:placeholder-shown") ?? false);
}

export function listenForKeys(studio: Studio, editing: Editing, timing: Timing, panels: Panels): void {
  const { controller, widget } = studio;
  const withCommand: Record<string, () => unknown> = {
    z: () => editing.travel("undo"),
    Z: () => editing.travel("redo"),
    y: () => editing.travel("redo"),
    a: () => editing.selectAll(),
    c: () => editing.copy(),
    x: () => editing.cut(),
  };
  const plain: Record<string, () => unknown> = {
    h: () => editing.choose("pan"),
    d: () => editing.choose("draw"),
    e: () => editing.choose("erase"),
    s: () => editing.choose("select"),
    k: () => editing.choose("mark"),
    g: () => controller.set("grid", String(!controller.settings.flag("grid"))),
    l: panels.patterns,
    a: panels.analyse,
    n: () => nextSoup(studio),
    w: () => timing.goToOrigin(),
    o: panels.lanes,
    ".": () => timing.retime(1),
    ",": () => timing.retime(-1),
    p: () => editing.placeAtHome(),
    "?": panels.help,
    ">": () => editing.turn("clockwise"),
    "<": () => editing.turn("anticlockwise"),
    m: () => editing.turn("leftRight"),
    M: () => editing.turn("topBottom"),
    5: () => editing.fill(),
    Delete: () => editing.clear(),
    Escape: () => editing.escape(),
  };
  const actionFor = (event: KeyboardEvent): (() => unknown) | undefined => {
    const [name, arrow, hasSelection] = [keyName(event), ARROWS[event.key], Boolean(studio.tools?.selection)];
    if (isPlain(event)) return plain[name === "Backspace" && IS_APPLE && hasSelection ? "Delete" : name];
    if (!event.altKey) return withCommand[name];
    return arrow && (editing.isHolding || hasSelection) ? () => editing.nudge(...arrow) : undefined;
  };

  const press = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || (isTyping(event) && !isYielded(event)) || document.querySelector("dialog[open]"))
      return;
    const [action, focused] = [actionFor(event), target(event)];
    // A menu would take a letter as the start of one of its items. It gets only the keys that move through it.
    const isInMenu = focused?.matches("select");
    if (isInMenu && MENU_KEYS.test(event.key)) return;
    if (action) {
      event.preventDefault();
      action();
    } else if (
      !(focused?.matches("button, a") && [" ", "Enter"].includes(event.key)) &&
      !(focused?.matches("input, .inspector") && ARROWS[event.key])
    ) {
      handleKey(controller, widget.shell.actions, event);
      if (isInMenu && isPlain(event) && event.key.length === 1) event.preventDefault();
    }
  };
  // Captured, so that where the page and the element have a use for one key, the page's comes first.
  addEventListener("keydown", press, true);
  // After a click, Enter and Space go back to playing and stepping, and do not press that button again.
  addEventListener("click", (event) => {
    const button = target(event)?.closest("button");
    if (event.detail > 0 && button && !document.querySelector("dialog[open]")) button.blur();
  });
  // Likewise after a menu's item is chosen with the pointer.
  let isPointing = false;
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (isPointing = type === "pointerdown"), true);
  for (const root of [document, widget.host.shadowRoot])
    root?.addEventListener("change", (event) => {
      if (isPointing && !document.querySelector("dialog[open]")) target(event)?.closest("select")?.blur();
    });
}
