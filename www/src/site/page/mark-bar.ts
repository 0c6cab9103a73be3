// The shape of the next mark, and the words of the chosen one. It shows while the Mark tool is in use.

import { html, iconButton, setText } from "../../element/dom";
import { insteadOf } from "../../shared/protocol/errors";
import type { Editing } from "./editing";
import { PAGE_ICONS } from "./icons";
import type { MarkShape } from "./marker";
import { choice, field } from "./panels/panel";

const COLOURS = { "": "Accent", warm: "Orange", cool: "Blue", quiet: "Grey" };

export function markBar(editing: Editing): HTMLElement {
  const { marker } = editing;
  const shapeButton = (shape: MarkShape, name: string): [MarkShape, HTMLElement] => [
    shape,
    iconButton(name, PAGE_ICONS[shape], null, () => {
      marker.shape = shape;
      marker.choose(null);
    }),
  ];
  const words = (name: "label" | "gens", placeholder: string): HTMLInputElement => {
    const input = html("input", { name, placeholder, autocomplete: "off", "data-yields": true });
    input.addEventListener("input", () => {
      try {
        marker.describe(name, input.value);
        input.removeAttribute("aria-invalid");
      } catch (error) {
        input.setAttribute("aria-invalid", insteadOf(["argument"], "true", error));
      }
    });
    input.addEventListener("keydown", ({ key }) => (key === "Enter" || key === "Escape") && input.blur());
    return input;
  };
  const shapes = [shapeButton("box", "Boxes"), shapeButton("arrow", "Arrows")];
  const [label, gens] = [words("label", "None"), words("gens", "All, or 1-4")];
  const colour = choice(COLOURS, "", (value) => marker.describe("color", value));
  // This also reaches those that are out of view, or for another generation.
  const which = choice({}, "", (value) => marker.choose(value === "" ? null : Number(value)));
  const [hint, list] = [html("small"), field("Mark", which)];
  const forChosen = html(
    "span",
    {},
    field("Label", label),
    field("Generations", gens),
    field("Colour", colour),
    iconButton("Remove the mark", PAGE_ICONS.clear, "Delete", () => marker.remove()),
  );
  const bar = html(
    "div",
    { slot: "over", class: "selection-bar mark-bar", role: "group", "aria-label": "Marks", hidden: true },
    ...shapes.map(([, button]) => button),
    hint,
    list,
    forChosen,
  );

  let shown: number | null = null;
  const show = (): void => {
    const { marks, chosen, shape } = marker;
    const mark = marks[chosen ?? -1];
    [bar.hidden, forChosen.hidden, hint.hidden, list.hidden] = [
      editing.toolName !== "mark",
      !mark,
      Boolean(mark),
      marks.length === 0,
    ];
    for (const [name, button] of shapes) button.setAttribute("aria-pressed", String(name === shape));
    setText(hint, shape === "box" ? "Drag a box, or press a cell" : "Drag from tail to tip");
    const names = marks.map(
      ({ label, rect, cell }, i) => label ?? `${rect ? "Box" : cell ? "Cell" : "Arrow"} ${i + 1}`,
    );
    which.replaceChildren(
      html("option", { value: "" }, "None"),
      ...names.map((name, value) => html("option", { value }, name)),
    );
    [which.value, colour.value] = [String(chosen ?? ""), mark?.color ?? ""];
    // What is being typed is left as it is.
    for (const input of [label, gens].filter((input) => chosen !== shown || !input.matches(":focus"))) {
      input.value = mark?.[input.name as "label" | "gens"] ?? "";
      input.removeAttribute("aria-invalid");
    }
    shown = chosen;
  };
  // What is typed next is its label. On a touch screen, focus would bring up a keyboard over the board.
  marker.addEventListener("made", () => !matchMedia("(pointer: coarse)").matches && label.focus());
  for (const source of [editing, marker]) source.addEventListener("change", show);
  return bar;
}
