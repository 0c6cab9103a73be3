// Cells as hexagons.
//
// A hexagonal rule runs on the square grid, with no north-east or south-west neighbour. Leaning the board, so that each
// row lies half a cell west of the one above, puts the other six at equal distances. The painters know nothing of this:
// they paint an upright board, through a pen that leans it.

import type { Point } from "../../generated/types";
import { bitAt, type Quads } from "../../shared/engine/wasm";
import { type Camera, HEX_ROW, type Shot } from "../../shared/protocol/view";
import type { Ink, Matrix, Pen, SlantingPen, Text } from "./pen";
import { Batches } from "./scene";
import { View } from "./view";

/** On the upright board, in thirds of a cell from its middle. */
const CORNERS = [
  [1, 2],
  [2, 1],
  [1, -1],
  [-1, -2],
  [-2, -1],
  [-1, 1],
] as const;

/** In CSS pixels. A smaller cell's shape cannot be seen, and there would be too many to draw one by one. */
const SMALLEST = 5;

/** Drawing more than this one by one would take longer than a frame or two. */
const MOST = 30_000;

/** The grid shows as faint empty hexagons, which need this size. */
const SMALLEST_WITH_GRID = 9;

class HexPen implements Pen {
  constructor(
    private readonly paper: SlantingPen,
    private readonly matrix: Matrix,
  ) {}

  fill(boxes: number[][], ink: Ink): void {
    this.paper.slant(this.matrix, () => this.paper.fill(boxes, ink));
  }

  lines(lines: number[][], width: number, ink: Ink, dash?: number): void {
    this.paper.slant(this.matrix, () => this.paper.lines(lines, width, ink, dash));
  }

  stamp(corners: Point[], places: Point[], ink: Ink): void {
    this.paper.slant(this.matrix, () => this.paper.stamp(corners, places, ink));
  }

  /** Words stay upright. */
  write(texts: Text[], size: number, ink: Ink): void {
    const [, , lean, squash, east, south] = this.matrix;
    const placed = texts.map(({ x, y, text }) => ({ x: x + lean * y + east, y: squash * y + south, text }));
    this.paper.write(placed, size, ink);
  }

  bits(cells: Quads, view: View, ink: Ink): void {
    if (isSmall(view) || liveBits(cells) > MOST) this.paper.slant(this.matrix, () => this.paper.bits(cells, view, ink));
    else this.hexagons(cells, (x, y) => bitAt(cells, x, y), [ink, ink], view);
  }

  shades(place: Omit<Quads, "quads">, shades: Uint8Array, inks: Ink[], view: View): void {
    if (isSmall(view) || shades.filter(Boolean).length > MOST)
      this.paper.slant(this.matrix, () => this.paper.shades(place, shades, inks, view));
    else this.hexagons(place, (x, y) => shades[8 * place.columns * y + x] as number, inks, view);
  }

  hexagons(place: Omit<Quads, "quads">, shadeAt: (x: number, y: number) => number, inks: Ink[], view: View): void {
    const [{ scale, size }, middles] = [view, new Batches<number, Point>()];
    const [left, top] = [view.x(place.x) + scale / 2, view.y(place.y) + scale / 2];
    for (let y = 0; y < 8 * place.rows; y++) {
      for (let x = 0; x < 8 * place.columns; x++) {
        const shade = shadeAt(x, y);
        if (shade !== 0) middles.add(shade, { x: left + x * scale, y: top + y * scale });
      }
    }
    // A hairline is left between them, so that they can be counted.
    const third = (scale - size.ratio * (scale < 8 * size.ratio ? 0.4 : 1)) / 3;
    const corners = CORNERS.map(([x, y]) => ({ x: x * third, y: y * third }));
    this.paper.slant(this.matrix, () => {
      for (const [shade, places] of middles) this.paper.stamp(corners, places, inks[shade] as Ink);
    });
  }
}

function liveBits({ quads }: Quads): number {
  let count = 0;
  for (const row of quads) for (let bits = row; bits !== 0; bits &= bits - 1) count++;
  return count;
}

function isSmall({ scale, size }: View): boolean {
  return scale < SMALLEST * size.ratio;
}

/** A view of enough upright board to cover the picture once it leans, and the pen that leans it. */
export function hexLens(camera: Camera, { size, look }: Shot, paper: SlantingPen): [View, Pen] | null {
  if (!look.hex) return null;
  // A hexagon reaches beyond its own row and column.
  const spare = Math.ceil(camera.zoom * size.ratio);
  const height = Math.ceil(size.height / HEX_ROW) + spare;
  const width = Math.ceil(size.width + height / 2) + spare;
  const matrix: Matrix = [
    1,
    0,
    -0.5,
    HEX_ROW,
    (size.width - width) / 2 + height / 4,
    (size.height - HEX_ROW * height) / 2,
  ];
  return [new View(camera, { ...size, width, height }), new HexPen(paper, matrix)];
}

/** Comes before the cells. */
export function paintHexGrid(pen: Pen, view: View, colour: string): void {
  if (!(pen instanceof HexPen) || view.scale < SMALLEST_WITH_GRID * view.size.ratio) return;
  const { x, y, width, height } = view.area;
  if (width * height > MOST) return;
  const ink = { colour, alpha: 0.5 };
  pen.hexagons({ x, y, columns: Math.ceil(width / 8), rows: Math.ceil(height / 8) }, () => 1, [ink, ink], view);
}
