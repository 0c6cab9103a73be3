import { TILE_FIELDS, WILL_STEP } from "../../../generated/tables";
import { areaOf, records } from "../../../shared/engine/wasm";
import { FAINT } from "../../../shared/protocol/legends";
import type { Tone } from "../../../shared/protocol/view";
import { frame, sidesOf } from "../pen";
import { Batches, type OverlayPainter, tone } from "../scene";

/** How strongly an active or stable Quad3's corner, edges and middle are tinted. */
const LIVE_TINTS = [0.64, 0.46, 0.26];

const LISTS: Tone[] = ["warm", "cool", "quiet"];

/** The corner, the two edges and the rest of an even Quad3, in the order of their bits: x, y, width and height. */
const REGIONS = [
  [0, 0, 2, 2],
  [2, 0, 6, 2],
  [0, 2, 2, 6],
  [2, 2, 6, 6],
] as const;

export const regions: OverlayPainter = (scene, paintCells) => {
  const [{ board, pen }, view] = [scene, scene.view.local];
  const found = board.tiles(areaOf(scene.view.area));
  if (!found || view.scale < 0.1) return false;
  const [isOdd, isClose] = [board.generation() % 2n === 1n, view.scale >= 2 * view.size.ratio];
  const [corners, edges, wholes, borders] = [0, 1, 2, 3].map(() => new Batches()) as [Boxes, Boxes, Boxes, Boxes];
  const [stepping, dashes]: [number[][], Boxes] = [[], new Batches()];

  for (const { x, y, side, list, quads, nw, ne, sw, se } of records(found, TILE_FIELDS)) {
    const listTone = LISTS[list] as Tone;
    if (quads && isClose) dashes.add(listTone, ...sidesOf(view.box(x, y, side), view.line(1.5)));
    else if (side * view.scale >= 8) borders.add(listTone, ...frame(view.box(x, y, side), view.line(isClose ? 1 : 0)));
    if (!quads) {
      (list === 0 ? edges : wholes).add(listTone, view.box(x, y, side));
      continue;
    }
    [nw, ne, sw, se].forEach((state, i) => {
      const [west, north] = [x + 8 * (i & 1), y + 4 * (i & 2)];
      const toneOf = (bit: number): Tone => LISTS[((state >> bit) & 1) + ((state >> (bit + 4)) & 1)] as Tone;
      if (!isClose) {
        (toneOf(3) === "quiet" ? wholes : edges).add(toneOf(3), view.box(west, north, 8));
        return;
      }
      REGIONS.forEach(([dx, dy, width, height], bit) => {
        const box = isOdd
          ? view.box(west + 8 - dx - width, north + 8 - dy - height, width, height)
          : view.box(west + dx, north + dy, width, height);
        (bit === 3 ? wholes : bit === 0 ? corners : edges).add(toneOf(bit), box);
      });
      if (state & WILL_STEP)
        stepping.push(...frame(view.box(west, north, 8), view.line(view.scale >= 5 * view.size.ratio ? 2 : 1)));
    });
  }
  const strength = (name: Tone): number => ({ warm: 1, cool: 0.85, quiet: 0.36 })[name];
  [corners, edges, wholes].forEach((regions, i) => {
    for (const [name, boxes] of regions)
      pen.fill(boxes, tone(scene, name, name === "quiet" ? FAINT : (LIVE_TINTS[i] as number) * strength(name)));
  });
  paintCells();
  for (const [name, boxes] of borders) pen.fill(boxes, tone(scene, name, 0.7 * strength(name)));
  for (const [name, sides] of dashes) pen.lines(sides, view.line(1), tone(scene, name, strength(name)), view.line(3));
  pen.fill(stepping, tone(scene, "warm"));
  return true;
};

type Boxes = Batches<Tone, number[]>;
