import type { Quads, Size } from "../protocol/index";
import { FONT, type Ink, type Pen, type Text } from "./pen";
import type { View } from "./view";

/** Text as text: markup is escaped, and what XML forbids is dropped. */
function escaped(text: string): string {
  return text
    .replace(/[^\t\n\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "")
    .replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function paint(as: "fill" | "stroke", { colour, alpha = 1 }: Ink): string {
  return `${as}="${escaped(colour)}"${alpha < 1 ? ` ${as}-opacity="${alpha.toFixed(2)}"` : ""}`;
}

/** Paints the same picture as the canvas, as a document. */
export class SvgPen implements Pen {
  readonly #shapes: string[] = [];

  fill(boxes: number[][], ink: Ink): void {
    const path = boxes.map(([x, y, width = 0, height]) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
    if (path) this.#shapes.push(`<path ${paint("fill", ink)} shape-rendering="crispEdges" d="${path}"/>`);
  }

  lines(lines: number[][], width: number, ink: Ink, dash = 0): void {
    const path = lines.map(([x0, y0, x1, y1]) => `M${x0} ${y0}L${x1} ${y1}`).join("");
    if (path)
      this.#shapes.push(
        `<path ${paint("stroke", ink)} stroke-width="${width}" stroke-dasharray="${dash}" d="${path}"/>`,
      );
  }

  write(texts: Text[], size: number, ink: Ink): void {
    const spans = texts.map(({ x, y, text }) => `<text x="${x}" y="${y}" dy=".38em">${escaped(text)}</text>`).join("");
    if (spans)
      this.#shapes.push(
        `<g ${paint("fill", ink)} font-family="${FONT}" font-weight="600" font-size="${size}" text-anchor="middle">${spans}</g>`,
      );
  }

  bits({ x, y, columns, rows, quads }: Quads, view: View, ink: Ink): void {
    const [side, runs]: [number, number[][]] = [2 ** view.shrink, []];
    for (let row = 0; row < 8 * rows; row++) {
      const isSet = (column: number): boolean =>
        column < 8 * columns &&
        (((quads[8 * ((row >> 3) * columns + (column >> 3)) + (row & 7)] as number) >> (column & 7)) & 1) > 0;
      for (let column = 0; column < 8 * columns; column++) {
        const start = column;
        while (isSet(column)) column++;
        if (column > start) runs.push(view.box(x + start * side, y + row * side, (column - start) * side, side));
      }
    }
    this.fill(runs, ink);
  }

  document({ width, height, ratio }: Size, title: string): string {
    const size = `width="${width / ratio}" height="${height / ratio}" viewBox="0 0 ${width} ${height}"`;
    return `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img">\n<title>${escaped(title)}</title>\n${this.#shapes.join("\n")}\n</svg>\n`;
  }
}
