// Where a pattern in hand is aimed. Its ghost follows the pointer, which must cross the board to reach any button.

import type { Point } from "../../generated/types";
import type { Studio } from "./studio";

/** In milliseconds. A pointer that stays on a cell for this long is aiming, and not just passing. */
const REST = 120;

/** When the pointer leaves the board, the ghost goes back to where it last rested. */
export function keepGhostAimed({ controller, widget }: Studio, isHolding: () => boolean): void {
  const { viewpoint, events } = controller;
  let aim: Point | null = null;
  let latest = { cell: viewpoint.probe, since: 0 };
  const noteRest = (): void => {
    if (performance.now() - latest.since >= REST) aim = latest.cell;
  };
  events.on("probe", () => {
    noteRest();
    latest = { cell: viewpoint.probe, since: viewpoint.showsCursor ? Number.NEGATIVE_INFINITY : performance.now() };
  });
  widget.shell.viewport.element.addEventListener("pointerleave", ({ pointerType }) => {
    noteRest();
    if (aim && pointerType !== "touch" && isHolding()) viewpoint.point(aim);
  });
}
