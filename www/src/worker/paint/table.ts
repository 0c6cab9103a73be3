// The `nibbles` overlay's sum along the foot of a picture, for where there is no inspector to show it.

import type { Inspection } from "../../generated/types";
import type { Look, Size } from "../../shared/protocol/view";
import type { Pen } from "./pen";
import { tone } from "./scene";

/** The sum's rows, and one for its title. */
const ROWS = 23;

/** In CSS pixels: the height of a row where there is room, and the least width for all sixteen nibbles. */
const [ROW, WIDE] = [14, 560];

function rowHeight({ height, ratio }: Size): number {
  return Math.min(ROW * ratio, (0.7 * height) / (ROWS + 1));
}

export function tableHeight(size: Size): number {
  return Math.round((ROWS + 1) * rowHeight(size));
}

export function paintTable(pen: Pen, size: Size, look: Look, { title, verdict, rows, column }: Inspection): void {
  const [{ background, cell }, row, top] = [look.palette, rowHeight(size), size.height - tableHeight(size)];
  const [count, here, letters] = [size.width < WIDE * size.ratio ? 6 : 16, column ?? 0, 0.8 * row];
  const first = Math.min(Math.max(here - 2, 0), 16 - count);
  const pitch = Math.min(3.4 * letters, size.width / (count + 3));
  const left = (size.width - pitch * (count - 2.4)) / 2;
  pen.fill([[0, top, size.width, size.height - top]], { colour: background });
  pen.fill([[0, top, size.width, Math.ceil(size.ratio)]], { colour: cell, alpha: 0.16 });
  pen.fill([[left + (here - first) * pitch, top + 1.5 * row, pitch, rows.length * row]], tone({ look }, "warm", 0.26));
  pen.write([{ x: size.width / 2, y: top + 0.8 * row, text: count === 16 ? `${title}. ${verdict}` : title }], letters, {
    colour: cell,
  });
  rows.forEach(([label, value], i) => {
    const y = top + (i + 2) * row;
    const nibbles = value.split(" ").slice(first, first + count);
    const texts = nibbles.map((text, place) => ({ x: left + (place + 0.5) * pitch, y, text }));
    pen.write([{ x: left - 0.2 * pitch, y, text: label }], letters, { colour: cell, alpha: 0.72 }, "end");
    pen.write(
      texts.filter(({ text }) => text === "0000"),
      letters,
      { colour: cell, alpha: 0.35 },
    );
    pen.write(
      texts.filter(({ text }) => text !== "0000"),
      letters,
      { colour: cell },
    );
  });
}
