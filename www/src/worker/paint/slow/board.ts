// A substep on the board: what has been settled so far, what the engine knows, and what is being read and written.

import type { DrawnSubstep, Rect, SubstepTag } from "../../../generated/types";
import { bitAt } from "../../../shared/engine/wasm";
import { areasOf, around, holds } from "../../../shared/protocol/substeps";
import { frame, sidesOf } from "../pen";
import type { Sheet } from "../scene";
import { inkOf, type Moment, TAG_SHADES } from "./inks";
import { boxOf, paintComing, veil } from "./shapes";
import { paintNumbers, paintSquares } from "./squares";

/** How strongly each kind of tag is tinted: one that stays, then one of the substep in hand. Dead space hardly is. */
const TINTS: Record<SubstepTag["tone"], [number, number]> = {
  plain: [0, 0],
  listed: [0.26, 0.4],
  active: [0.06, 0.4],
  stable: [0.12, 0.35],
  dead: [0, 0.22],
};

const keyOf = ({ x, y, width, height }: Rect): string => `${x} ${y} ${width} ${height}`;

function paintTints(sheet: Sheet, tags: SubstepTag[]): void {
  const { pen, view, look } = sheet;
  for (const { area, tone, stays } of tags) {
    const isBlock = stays && area.height > 1;
    // A tint that suits a cell is too loud on a block, which has its edges drawn instead.
    const tint = TINTS[isBlock && tone === "listed" ? "active" : tone][stays ? 0 : 1];
    const [box, ink] = [boxOf(sheet, area), inkOf(look.palette, TAG_SHADES[tone], tint)];
    if (tint) pen.fill([box], ink);
    if (isBlock) pen.fill(frame(box, view.line(1)), { ...ink, alpha: tint ? 0.6 : 0.3 });
  }
}

/** A tag with a word for each of its cells has each in its own. */
function paintTexts({ pen, view, look: { palette }, cells }: Sheet, tags: SubstepTag[]): void {
  if (view.scale < view.line(9)) return;
  const quads = cells();
  const words = tags
    .flatMap(({ area: { x, y }, text }) => (text ? text.split(" ").map((text, i) => ({ x: x + i, y, text })) : []))
    .filter((cell) => holds(view.area, cell));
  for (const isAlive of [0, 1]) {
    const texts = words
      .filter(({ x, y }) => bitAt(quads, x - quads.x, y - quads.y) === isAlive)
      .map(({ x, y, text }) => ({ x: view.x(x + 0.5), y: view.y(y + 0.5), text }));
    pen.write(texts, 0.52 * view.scale, { colour: isAlive ? palette.background : palette.cell });
  }
}

/** For an engine that makes one generation, a part at a time. */
function paintProgress(sheet: Sheet, soFar: DrawnSubstep[], current: DrawnSubstep): void {
  const { pen, view, look } = sheet;
  const [staying, settled] = [new Map<string, SubstepTag>(), new Map<string, DrawnSubstep["substep"]>()];
  for (const { tags, substep } of soFar) {
    for (const tag of tags) if (tag.stays) staying.set(keyOf(tag.area), tag);
    if (substep.writes) settled.set(keyOf(substep.writes), substep);
  }
  const passing = current.tags.filter(({ stays }) => !stays);
  const focus = around([current.place, ...areasOf(current)]);
  if (areasOf(current).length > 0) veil(sheet, focus, 0.4);
  // Where whole blocks have their lists' colours, a second tint would only muddy them.
  if (!soFar[0]?.tags.some(({ tone }) => ["active", "stable", "dead"].includes(tone)))
    pen.fill(
      Array.from(settled.values(), ({ writes }) => boxOf(sheet, writes as Rect)),
      inkOf(look.palette, "written", 0.07),
    );
  paintTints(sheet, [...staying.values(), ...passing]);
  const coming = [...settled.values()]
    .flatMap(({ cells = [] }) => cells)
    .filter(([x, y]) => holds(view.area, { x, y }));
  paintComing(
    sheet,
    coming.map(([x, y]) => view.box(x, y, 1)),
  );
  paintTexts(sheet, [...staying.values(), ...passing]);
}

/** Each area moves from the one that had its place in the list before. */
function eased(areas: Rect[], before: Rect[], part: number): Rect[] {
  return areas.map((to, i) => {
    const from = before[i] ?? before[0] ?? to;
    const mixed = (name: keyof Rect): number => from[name] + (to[name] - from[name]) * part;
    return { x: mixed("x"), y: mixed("y"), width: mixed("width"), height: mixed("height") };
  });
}

function paintFocus(sheet: Sheet, { explanation: { substeps }, index, easing }: Moment): void {
  const { pen, view, look } = sheet;
  const [now, before] = [substeps[index], substeps[easing?.from ?? index]] as [DrawnSubstep, DrawnSubstep];
  const part = 1 - (1 - (easing?.part ?? 1)) ** 3;
  const written = ({ substep: { writes } }: DrawnSubstep): Rect[] => (writes ? [writes] : []);
  const reads = eased(now.substep.reads, before.substep.reads, part).map((area) => boxOf(sheet, area));
  const writes = eased(written(now), written(before), part).map((area) => boxOf(sheet, area));
  const line = view.line(2);
  // Nine outlines that overlap look like sixteen boxes. So only the first is drawn, and all are numbered.
  if (now.nodes.length > 2) reads.length = 1;
  const framed = (boxes: number[][], by: number): number[][] =>
    boxes.flatMap(([x = 0, y = 0, width = 0, height = 0]) =>
      frame([x + by, y + by, width - 2 * by, height - 2 * by], line),
    );
  if (now.tags.every(({ tone, stays }) => stays || tone === "plain"))
    pen.fill(reads, inkOf(look.palette, "read", 0.07));
  pen.fill(framed(reads, -line), inkOf(look.palette, "read"));
  if (areasOf(now).length === 0) pen.fill(framed([boxOf(sheet, now.place)], -line), inkOf(look.palette, "quiet"));
  pen.fill(writes, inkOf(look.palette, "written", 0.16));
  pen.lines(
    writes.flatMap((box) => sidesOf(box, 1)),
    view.line(1.5),
    inkOf(look.palette, "written"),
    view.line(3),
  );
}

export function paintSubstep(sheet: Sheet, moment: Moment): void {
  const [{ substeps }, { index }] = [moment.explanation, moment];
  const current = substeps[index];
  if (!current) return;
  if (current.nodes.length > 0) paintSquares(sheet, moment);
  else paintProgress(sheet, substeps.slice(0, index + 1), current);
  paintFocus(sheet, moment);
  if (current.nodes.length > 2) paintNumbers(sheet, current.substep.reads);
}
