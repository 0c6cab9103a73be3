// An overlay's legend along the foot of a picture, for where there is no inspector beside it.

import { FAINT, legendOf } from "../../shared/protocol/legends";
import { isTone } from "../../shared/protocol/view";
import { frame, type Ink, textWidth } from "./pen";
import { type Scene, tone } from "./scene";

const ALPHAS: Record<string, number> = { tint: 0.5, hues: 0.5, faint: 2 * FAINT };

function swatch(shape: string, x: number, y: number, side: number): number[][] {
  const line = Math.round(side / 6);
  if (shape === "outline") return frame([x, y, side, side], line);
  if (shape === "dot") return [[x + line, y + line, side - 2 * line, side - 2 * line]];
  if (shape === "underline") return [[x, y + side - 2 * line, side, 2 * line]];
  if (shape === "dashes") return [0, 0.6].map((along) => [x + along * side, y + (side - line) / 2, 0.4 * side, line]);
  return [[x, y, side, side]];
}

export function paintLegend(scene: Scene): void {
  const { pen, view, look, status } = scene;
  if (!look.overlay || !look.hasLegend) return;
  const [size, { width, height }] = [view.line(13), view.size];
  const row = Math.round(1.6 * size);
  let [x, y] = [size, 0];
  const entries = legendOf(look.overlay, status).map(([shape, colour, text]) => {
    const length = 1.4 * size + textWidth(text, size);
    if (x > size && x + length > width) [x, y] = [size, y + row];
    x += length + size;
    const ink: Ink = isTone(colour) ? tone(scene, colour, ALPHAS[shape]) : { colour };
    return { shape, ink, text, left: Math.round(x - length - size), y };
  });
  const top = height - y - row - Math.round(size / 3);
  pen.fill([[0, top - size / 3, width, height]], { colour: look.palette.background, alpha: 0.92 });
  for (const { shape, ink, text, left, y } of entries) {
    pen.fill(swatch(shape, left, top + y + Math.round((row - size) / 2), size), ink);
    pen.write([{ text, x: left + 1.4 * size, y: top + y + row / 2 }], size, { colour: look.palette.cell }, "start");
  }
}
