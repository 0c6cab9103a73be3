// A board's marks: from its children and its `marks` setting, to the picture and to a screen reader.

import type { Point } from "../../../generated/types";
import { lifeError } from "../../../shared/protocol/errors";
import { MARK_ATTRIBUTES, markAttributes, marksIn, readMark } from "../../../shared/protocol/marks";
import { isMarkShown, isTone, type Mark } from "../../../shared/protocol/view";
import type { Controller } from "../../controller/controller";
import { html } from "../../dom";
import { warnOfTypos } from "../../typos";

function inWords({ shape, points, label }: Pick<Mark, "shape" | "points" | "label">): string {
  const [first, last] = [points[0], points.at(-1)] as [Point, Point];
  const [from, to] = [first, last].map(({ x, y }) => `${x}, ${y}`);
  const box =
    from === to ? `the cell at ${from}` : `${last.x - first.x + 1} by ${last.y - first.y + 1} cells from ${from}`;
  const place =
    { box, arrow: `an arrow from ${from} to ${to}`, label: `at ${from}` }[shape as string] ?? `a shape at ${from}`;
  return label ? `${label}: ${place}` : place;
}

export class Marks {
  readonly #spoken = html("ul", { class: "unseen", "aria-label": "Marks on the board" });
  #said = "";
  /** What they were last read from. */
  #source = "";

  constructor(
    private readonly host: HTMLElement,
    private readonly controller: Controller,
    /** The element's children mark its author's pattern. On another, they show only while they are lit. */
    private readonly isOnAnotherPattern: () => boolean,
  ) {
    new MutationObserver(() => this.#read()).observe(host, { childList: true, subtree: true, attributes: true });
    controller.events.on("frame", () => this.#speak());
    // The pattern may be another one now. And a faulty mark is told of only once there is a board.
    controller.events.on("load", () => this.#read(true));
    this.#read();
  }

  #read(isAfresh = false): void {
    const { viewpoint, settings, notice } = this.controller;
    const children = Array.from(this.host.querySelectorAll("quad-life-mark"), (child) => {
      warnOfTypos(child, MARK_ATTRIBUTES);
      const attributes = Object.fromEntries(Array.from(child.attributes, ({ name, value }) => [name, value]));
      return this.isOnAnotherPattern() ? { ...attributes, hidden: "" } : attributes;
    });
    const source = JSON.stringify([children, settings.text("marks")]);
    if (source === this.#source && !isAfresh) return;
    this.#source = source;
    const attempt = <T>(read: () => T[]): T[] => {
      try {
        return read();
      } catch (error) {
        if (this.controller.frame) notice.tellAuthor(error);
        return [];
      }
    };
    const given = [...attempt(() => marksIn(settings.text("marks"))), ...attempt(() => markAttributes(children))];
    const list = given.flatMap((attributes) => attempt(() => [coloured(readMark(attributes))]));
    viewpoint.marks = { ...viewpoint.marks, list, asText: given.length > 0 ? JSON.stringify(given) : undefined };
    this.controller.redraw();
  }

  light(ids: string[]): void {
    const { viewpoint } = this.controller;
    if (ids.join() === viewpoint.marks.lit.join()) return;
    viewpoint.marks = { ...viewpoint.marks, lit: ids };
    this.controller.redraw();
  }

  #speak(): void {
    const { viewpoint } = this.controller;
    const [{ list, lit }, now = 0n, script] = [
      viewpoint.marks,
      this.controller.status?.generation,
      this.controller.copy?.script,
    ];
    const scripted = script?.annotations.filter(
      ({ label, generations }) => label && (!generations || (generations[0] <= now && now <= generations[1])),
    );
    const caption = script?.tour.findLast(({ generation }) => generation <= now)?.caption;
    const lines = [...list.filter((mark) => isMarkShown(mark, now, lit)), ...(scripted ?? [])]
      .map(inWords)
      .concat(caption ?? []);
    if (lines.join() === this.#said) return;
    this.#said = lines.join();
    this.#spoken.replaceChildren(...lines.map((line) => html("li", {}, line)));
    if (lines.length > 0) this.host.shadowRoot?.querySelector(".frame")?.append(this.#spoken);
    else this.#spoken.remove();
  }
}

function coloured(mark: Mark): Mark {
  if (mark.colour === null || isTone(mark.colour) || CSS.supports("color", mark.colour)) return mark;
  throw lifeError("argument", `a mark's color should be a CSS colour, not “${mark.colour.slice(0, 40)}”`);
}
