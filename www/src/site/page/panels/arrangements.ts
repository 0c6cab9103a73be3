// An isotropic rule as pictures of neighbourhoods, each of which can be switched on or off.

import { html, textButton } from "../../../element/dom";
import type { Arrangement, RuleParts } from "../../../generated/types";
import { row } from "./panel";

/** Bits of an arrangement's `cells`. */
const CENTRE = 1 << 4;
const HEXAGONAL = 0b110_101_011;

export type Rearrange = (places: number[], isBirth: boolean, gives: boolean) => void;

function diagram(cells: number, neighbours: number): HTMLElement {
  const dot = (_: unknown, place: number): HTMLElement => {
    const bit = 256 >> place;
    const kind = bit === CENTRE ? "centre" : bit & neighbours ? "" : "unread";
    return html("i", { class: `${kind} ${bit & cells ? "live" : ""}`.trim() });
  };
  return html(
    "span",
    { class: neighbours === HEXAGONAL ? "diagram hex" : "diagram" },
    ...Array.from({ length: 9 }, dot),
  );
}

export class Arrangements {
  readonly #lines = html("div", { class: "arrangements" });
  readonly #sides = [true, false].map((isBirth) =>
    textButton(
      isBirth ? "A dead cell is born" : "A live cell survives",
      isBirth ? "Choose the neighbours that give birth" : "Choose the neighbours with which a cell survives",
      () => {
        this.#isBirth = isBirth;
        this.#draw();
      },
    ),
  );
  readonly element = html(
    "details",
    { hidden: true },
    html("summary", { title: "Switch each arrangement of neighbours on or off" }, "Neighbourhoods"),
    row(...this.#sides),
    this.#lines,
  );
  #parts: RuleParts | null = null;
  #isBirth = true;

  constructor(private readonly rearrange: Rearrange) {}

  show(parts: RuleParts): void {
    [this.#parts, this.element.hidden] = [parts, parts.arrangements.length === 0];
    this.#draw();
  }

  #draw(): void {
    const [{ arrangements = [], neighbours = 0 } = {}, isBirth] = [this.#parts ?? undefined, this.#isBirth];
    const gives = (each: Arrangement): boolean => (isBirth ? each.givesBirth : each.givesSurvival);
    const toggle = (label: string, title: string, group: Arrangement[]): HTMLElement => {
      const isOn = group.every(gives);
      const places = group.map((each) => arrangements.indexOf(each));
      return textButton("", title, () => this.rearrange(places, isBirth, !isOn), {
        "aria-label": `${isBirth ? "B" : "S"}${label}`,
        "aria-pressed": isOn || !group.some(gives) ? String(isOn) : "mixed",
      });
    };
    const line = (count: number): HTMLElement => {
      const group = arrangements.filter((each) => each.count === count);
      const whole = toggle(`${count}, all`, `Any ${count} neighbours`, group);
      whole.append(String(count));
      const pictures = group.map((each) => {
        const button = toggle(each.name, `${each.name}, however it is turned or mirrored`, [each]);
        button.append(diagram(each.cells | (isBirth ? 0 : CENTRE), neighbours), html("small", {}, each.name));
        return button;
      });
      return html("div", {}, whole, html("div", {}, ...pictures));
    };
    // The buttons are made afresh, and the keyboard must not lose its place.
    const buttons = (): HTMLElement[] => [...this.#lines.querySelectorAll("button")];
    const focused = buttons().findIndex((button) => button.matches(":focus"));
    this.#lines.replaceChildren(...[...new Set(arrangements.map(({ count }) => count))].map(line));
    buttons()[focused]?.focus();
    for (const [place, side] of this.#sides.entries())
      side.setAttribute("aria-pressed", String(isBirth === (place === 0)));
  }
}
