// What can be done to the selection, or to the pattern in hand. It shows only while there is one.

import { settled } from "../../element/controller/queue";
import { html, iconButton, setText, textButton } from "../../element/dom";
import { ICONS } from "../../element/icons";
import { brief } from "../../element/numbers";
import type { PasteMode } from "../../generated/types";
import type { Editing } from "./editing";
import { PAGE_ICONS } from "./icons";
import { choice, field, type Panels } from "./panels/panel";
import { prospectLine } from "./prospect";
import type { Studio } from "./studio";
import { throttled } from "./throttled";
import type { Timing } from "./timing";

const PASTE_MODES: Record<PasteMode, string> = { or: "OR", copy: "Copy", xor: "XOR", and: "AND" };

/** The selection's. Counting copies the board, so a playing one is not counted. */
function populationLabel(studio: Studio): HTMLElement {
  const [{ controller }, label] = [studio, html("span")];
  const isWanted = (): boolean => Boolean(studio.tools?.selection) && controller.state.is === "paused";
  const count = async (): Promise<void> => {
    const cells = isWanted() ? await controller.read((call) => call("selectedPopulation")) : null;
    setText(label, cells === null ? "" : `, ${brief(cells)} cell${cells === 1n ? "" : "s"}`);
  };
  // If the engine fails here it fails the next frame too, which shows why.
  const countSoon = throttled(100, () => settled(count()));
  let counted = "";
  const update = (): void => {
    const { id, revision, generation, tools } = controller.status ?? {};
    const key = isWanted() ? [id, revision, generation, ...Object.values(tools?.selection ?? {})].join() : "";
    if (key !== counted) countSoon();
    counted = key;
  };
  studio.onStatus(update);
  controller.events.on("state", update);
  return label;
}

export function selectionBar(studio: Studio, editing: Editing, timing: Timing, panels: Panels): HTMLElement {
  const size = html("span");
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
  const mode = choice(PASTE_MODES, "or", (mode) => editing.pasteBy(mode as PasteMode));
  const pasting = html(
    "span",
    {},
    field("Paste by", mode),
    textButton("In place", "Put it where it was copied from, or where its file puts it (P)", () =>
      editing.placeAtHome(),
    ),
  );
  const whence = textButton("Where from?", "Go to when this object formed (W)", () => timing.goToOrigin());
  const more = html(
    "div",
    { hidden: true },
    iconButton("Rewind", ICONS.back, ",", () => timing.retime(-1)),
    field("Gens", timing.amount),
    iconButton("Advance", ICONS.step, ".", () => timing.retime(1)),
    textButton("Lanes", "Choose among all the ways for this ship to hit (O)", panels.lanes, {
      "aria-haspopup": "dialog",
    }),
    whence,
    pasting,
  );
  const showMore = (): void => opener.setAttribute("aria-expanded", String(!more.toggleAttribute("hidden")));
  const opener = iconButton("Timing and more", PAGE_ICONS.timing, null, showMore, { "aria-expanded": "false" });
  const bar = html(
    "div",
    { slot: "over", class: "selection-bar", role: "group", "aria-label": "Selection", hidden: true },
    prospectLine(studio, editing),
    timing.asker.element,
    more,
    html("small", {}, size, populationLabel(studio)),
    iconButton("Rotate", PAGE_ICONS.clockwise, ">", () => editing.turn("clockwise")),
    iconButton("Flip across", PAGE_ICONS.leftRight, "M", () => editing.turn("leftRight")),
    iconButton("Flip over", PAGE_ICONS.topBottom, "Shift+M", () => editing.turn("topBottom")),
    forSelection,
    forHeld,
    opener,
    iconButton("Let go", ICONS.close, "Escape", () => editing.escape()),
  );
  const show = (): void => {
    const { isHolding } = editing;
    const area = isHolding ? studio.tools?.held?.bounds : studio.tools?.selection;
    if (!area && bar.hidden) return;
    [bar.hidden, forSelection.hidden, forHeld.hidden] = [!area, isHolding, !isHolding];
    [whence.hidden, pasting.hidden] = [isHolding, !isHolding];
    // A mode other than the usual one must not work unseen.
    if (isHolding && more.hidden && studio.tools?.pasteMode !== "or") showMore();
    if (!mode.matches(":focus")) mode.value = studio.tools?.pasteMode ?? "or";
    if (area) setText(size, isHolding ? "Press to place" : `${brief(area.width)} × ${brief(area.height)}`);
  };
  studio.onStatus(show);
  return bar;
}
