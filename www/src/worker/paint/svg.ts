import type { Point } from "../../generated/types";
import { bitAt, type Quads } from "../../shared/engine/wasm";
import type { Size } from "../../shared/protocol/view";
import { type Anchor, FONT, type Ink, type Matrix, type SlantingPen, type Text } from "./pen";
import { Batches } from "./scene";
import type { View } from "./view";

/** Text as text: markup is escaped, and what XML forbids is dropped. */
function escaped(text: string): string {
  return text
    .replace(/[^\t\n\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "")
    .replace(/[<>&"']/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
}

function paint(as: "fill" | "stroke", { colour, alpha = 1 }: Ink): string {
  return `${as}="${escaped(colour)}"${alpha < 1 ? ` ${as}-opacity="${alpha.toFixed(2)}"` : ""}`;
}

/** Paints the same picture as the canvas, as a document. */
export class SvgPen implements SlantingPen {
  readonly #shapes: string[] = [];

  fill(boxes: number[][], ink: Ink): void {
    const path = boxes.map(([x, y, width = 0, height]) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
    if (path && ink.alpha !== 0)
      this.#shapes.push(`<path ${paint("fill", ink)} shape-rendering="crispEdges" d="${path}"/>`);
  }

  lines(lines: number[][], width: number, ink: Ink, dash = 0): void {
    const path = lines.map(([x0, y0, x1, y1]) => `M${x0} ${y0}L${x1} ${y1}`).join("");
    if (path)
      this.#shapes.push(
        `<path ${paint("stroke", ink)} stroke-width="${width}" stroke-dasharray="${dash}" d="${path}"/>`,
      );
  }

  slant(matrix: Matrix, paint: () => void): void {
    this.#shapes.push(`<g transform="matrix(${matrix.join(" ")})">`);
    paint();
    this.#shapes.push("</g>");
  }

  stamp(corners: Point[], places: Point[], ink: Ink): void {
    const polygon = ({ x, y }: Point): string =>
      `M${corners.map((corner) => `${(x + corner.x).toFixed(1)} ${(y + corner.y).toFixed(1)}`).join(" ")}z`;
    if (places.length > 0) this.#shapes.push(`<path ${paint("fill", ink)} d="${places.map(polygon).join("")}"/>`);
  }

  write(texts: Text[], size: number, ink: Ink, anchor: Anchor = "middle"): void {
    const spans = texts.map(({ x, y, text }) => `<text x="${x}" y="${y}" dy=".38em">${escaped(text)}</text>`).join("");
    if (spans)
      this.#shapes.push(
        `<g ${paint("fill", ink)} font-family="${FONT}" font-weight="600" font-size="${size}" text-anchor="${anchor}">${spans}</g>`,
      );
  }

  bits(cells: Quads, view: View, ink: Ink): void {
    this.#fillRuns(cells, (x, y) => bitAt(cells, x, y), [ink, ink], view);
  }

  shades(place: Omit<Quads, "quads">, shades: Uint8Array, inks: Ink[], view: View): void {
    this.#fillRuns(place, (x, y) => shades[8 * place.columns * y + x] as number, inks, view);
  }

  /** One path for each shade but 0, with a box for each run of it. */
  #fillRuns(
    { x, y, columns, rows }: Omit<Quads, "quads">,
    shadeAt: (x: number, y: number) => number,
    inks: Ink[],
    view: View,
  ): void {
    const [side, runs] = [2 ** view.shrink, new Batches<number, number[]>()];
    for (let row = 0; row < 8 * rows; row++) {
      for (let column = 0; column < 8 * columns; ) {
        const [start, shade] = [column, shadeAt(column, row)];
        while (column < 8 * columns && shadeAt(column, row) === shade) column++;
        if (shade !== 0) runs.add(shade, view.box(x + start * side, y + row * side, (column - start) * side, side));
      }
    }
    for (const [shade, boxes] of runs) this.fill(boxes, inks[shade] as Ink);
  }

  document({ width, height, ratio }: Size, title: string): string {
    const size = `width="${width / ratio}" height="${height / ratio}" viewBox="0 0 ${width} ${height}"`;
    return `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img">\n<title>${escaped(title)}</title>\n${this.#shapes.join("\n")}\n</svg>\n`;
  }
}
