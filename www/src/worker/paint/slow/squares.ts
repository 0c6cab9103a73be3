// A substep of `gosper` on the board. A square from the second half of a recursion is of a later generation than the
// board, so it is painted over it.

import type { DrawnSubstep, Rect } from "../../../generated/types";
import { around, type Explanation, parentOf } from "../../../shared/protocol/substeps";
import { frame, sidesOf } from "../pen";
import type { Sheet } from "../scene";
import { inkOf, type Moment } from "./inks";
import { type Picture, pictureOf } from "./nodes";
import { boxOf, paintComing, veil } from "./shapes";

/** The `nine` or the `four` that a substep's square is one of. The root is one of neither. */
function stageOf({ substeps }: Explanation, index: number): DrawnSubstep | undefined {
  const { kind, depth } = (substeps[index] as DrawnSubstep).substep;
  const wanted = ["hit", "miss", "centre"].includes(kind) ? depth : depth - 1;
  return substeps.findLast(({ substep }, at) => at < index && substep.depth === wanted && substep.reads.length > 1);
}

function cellsOf(
  { view }: Sheet,
  explanation: Explanation,
  node: number,
  area: Rect,
): Record<keyof Picture, number[][]> {
  const { x, y, width, height } = view.area;
  const square = pictureOf(explanation, node, [area.x, area.y, area.width, area.height], 1 / view.scale, [
    x,
    y,
    width,
    height,
  ]);
  const placed = (part: keyof Picture): number[][] => square[part].map(([x, y, side]) => view.box(x, y, side));
  return { live: placed("live"), unknown: placed("unknown") };
}

function paintOver(sheet: Sheet, explanation: Explanation, { substep: { reads }, nodes }: DrawnSubstep): void {
  const [{ pen, view }, { palette }] = [sheet, sheet.look];
  const gap = view.scale < view.line(7) ? 0 : view.line(1);
  const parted = ([x = 0, y = 0, side = 0, down = 0]: number[]): number[] => [
    x,
    y,
    Math.max(1, side - gap),
    Math.max(1, down - gap),
  ];
  reads.forEach((area, i) => {
    const { live, unknown } = cellsOf(sheet, explanation, nodes[i] as number, area);
    pen.fill([boxOf(sheet, area)], { colour: palette.background });
    pen.fill(live.map(parted), { colour: palette.cell });
    pen.fill(unknown, inkOf(palette, "quiet", 0.4));
  });
}

/** Each of the nine, or the four, has its number in its middle. */
export function paintNumbers({ pen, view, look }: Sheet, squares: Rect[]): void {
  const side = view.line(14);
  if ((squares[0]?.width ?? 0) * view.scale < 2.2 * side) return;
  const middles = squares.map(({ x, y, width }, i) => ({
    x: view.x(x + width / 2),
    y: view.y(y + width / 2),
    text: String(i + 1),
  }));
  pen.fill(
    middles.map(({ x, y }) => [x - side / 2, y - side / 2, side, side]),
    inkOf(look.palette, "read"),
  );
  pen.write(middles, 0.8 * side, { colour: look.palette.background });
}

export function paintSquares(sheet: Sheet, { explanation, index }: Moment): void {
  const [{ pen, view, look }, { substeps }] = [sheet, explanation];
  const current = substeps[index] as DrawnSubstep;
  const { kind, reads, writes } = current.substep;
  const outer: number[] = [];
  for (let at = parentOf(explanation, index); at !== undefined; at = parentOf(explanation, at)) outer.push(at);

  const stage = stageOf(explanation, index);
  const isAhead = [index, ...outer].some((at) => stageOf(explanation, at)?.substep.kind === "four");
  if (isAhead || kind === "four") {
    veil(sheet, null, 0.7);
    if (stage && isAhead) paintOver(sheet, explanation, stage);
    veil(sheet, null, 0.5);
    paintOver(sheet, explanation, current);
  } else {
    veil(sheet, around(reads), 0.55);
  }
  const outlines = outer.flatMap((at) => frame(boxOf(sheet, (substeps[at] as DrawnSubstep).place), view.line(1)));
  pen.fill(outlines, inkOf(look.palette, "warm", 0.8));
  if (kind === "miss") {
    const { x, y, width } = current.place;
    pen.lines(
      sidesOf(view.box(x + width / 4, y + width / 4, width / 2)),
      view.line(1.5),
      inkOf(look.palette, "written"),
      view.line(3),
    );
  }
  if (!writes) return;
  const { live, unknown } = cellsOf(sheet, explanation, current.nodes[1] as number, writes);
  pen.fill(unknown, inkOf(look.palette, "quiet", 0.3));
  paintComing(sheet, live);
}
