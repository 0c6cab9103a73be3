// What can be done to the selection, or to the pattern in hand. It shows only while there is one.

import { html, iconButton, setText, textButton } from "../element/dom";
import { ICONS } from "../element/icons";
import { brief } from "../element/numbers";
import type { Editing } from "./editing";
import { PAGE_ICONS } from "./icons";
import type { Studio } from "./studio";

export function selectionBar(studio: Studio, editing: Editing): HTMLElement {
  const size = html("small");
  const nudge = (way: "west" | "east" | "north" | "south", name: string, x: number, y: number) =>
    iconButton(`Nudge ${name}`, PAGE_ICONS[way], `Alt+${name}`, () => editing.nudge(x, y));
  const forSelection = html(
    "span",
    {},
    iconButton("Copy", PAGE_ICONS.copy, "Ctrl+C", () => editing.copy()),
    iconButton("Cut", PAGE_ICONS.cut, "Ctrl+X", () => editing.cut()),
    iconButton("Fill at random", PAGE_ICONS.fill, "5", () => editing.fill()),
    iconButton("Clear", PAGE_ICONS.clear, "Delete", () => editing.clear()),
    nudge("west", "left", -1, 0),
    nudge("north", "up", 0, -1),
    nudge("south", "down", 0, 1),
    nudge("east", "right", 1, 0),
  );
  const forHeld = html(
    "span",
    {},
    textButton("Open alone", "Replace the board with this pattern, and its own rule", () => editing.openAlone()),
  );
  const bar = html(
    "div",
    { slot: "over", class: "selection-bar", role: "group", "aria-label": "Selection", hidden: true },
    size,
    iconButton("Rotate", PAGE_ICONS.clockwise, ">", () => editing.turn("clockwise")),
    iconButton("Flip across", PAGE_ICONS.leftRight, "M", () => editing.turn("leftRight")),
    iconButton("Flip over", PAGE_ICONS.topBottom, "Shift+M", () => editing.turn("topBottom")),
    forSelection,
    forHeld,
    iconButton("Let go", ICONS.close, "Escape", () => editing.escape()),
  );
  const show = (): void => {
    const { isHolding } = editing;
    const area = isHolding ? studio.tools?.held?.bounds : studio.tools?.selection;
    if (!area && bar.hidden) return;
    [bar.hidden, forSelection.hidden, forHeld.hidden] = [!area, isHolding, !isHolding];
    if (area) setText(size, isHolding ? "Press to place" : `${brief(area.width)} × ${brief(area.height)}`);
  };
  studio.onStatus(show);
  return bar;
}
