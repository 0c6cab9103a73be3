// What an author's engine paints.

import type { Board as FullBoard } from "../../../generated/quadlife-engine";
import { bitAt } from "../../../shared/engine/wasm";
import type { Running } from "../../../shared/guest/program";
import type { EnginePen } from "../../../shared/guest/types";
import { isLifeError } from "../../../shared/protocol/errors";
import { isTone } from "../../../shared/protocol/view";
import { frame, type Ink, type Text } from "../pen";
import { Batches, type OverlayPainter, type Scene, tone } from "../scene";
import { canWriteInCells, paintDigits } from "./counts";

/** A fault in the author's code spoils the overlay, and not the frame. */
export function withGuest<T>(scene: Scene, use: (guest: Running) => T): T | null {
  try {
    const guest = (scene.board as Partial<FullBoard>).guest?.();
    return guest ? use(guest) : null;
  } catch (error) {
    if (!isLifeError(error)) throw error;
    scene.overlayFault ??= error.message;
    return null;
  }
}

export const own: OverlayPainter = (scene, paintCells) => {
  const { pen, view, look } = scene;
  const { area } = view;
  const ink = (colour: unknown, alpha: number): Ink =>
    isTone(colour) ? tone(scene, colour, alpha) : { colour: String(colour) };
  const isSeen = (x: number, y: number, width: number, height: number): boolean =>
    x + width >= area.x && x <= area.x + area.width && y + height >= area.y && y <= area.y + area.height;
  const [plain, coloured] = [[] as Text[], new Batches<string, Text>()];
  const authorsPen: EnginePen = {
    fill(x, y, width, height, colour = "warm") {
      if (isSeen(x, y, width, height)) pen.fill([view.box(x, y, width, height)], ink(colour, 0.35));
    },
    outline(x, y, width, height, colour = "warm") {
      if (isSeen(x, y, width, height)) pen.fill(frame(view.box(x, y, width, height), view.line(1.5)), ink(colour, 1));
    },
    text(x, y, words, colour) {
      if (!isSeen(x, y, 1, 1) || !canWriteInCells(view)) return;
      const text = String(words).slice(0, 80);
      if (colour) coloured.add(colour, { x: view.x(x + 0.5), y: view.y(y + 0.5), text });
      else plain.push({ x, y, text });
    },
  };
  paintCells();
  const seen = { ...area, zoom: view.scale / view.size.ratio, probe: look.probe ?? null, dark: look.palette.dark };
  withGuest(scene, (guest) => guest.paint(authorsPen, seen));
  for (const [colour, texts] of coloured) pen.write(texts, 0.58 * view.scale, ink(colour, 1));
  const cells = scene.cells();
  const digit = ({ x, y, text }: Text) => ({
    x: x - area.x,
    y: y - area.y,
    count: text,
    alive: bitAt(cells, Math.floor(x + 0.5) - cells.x, Math.floor(y + 0.5) - cells.y) === 1,
  });
  paintDigits(scene, plain.map(digit));
  return true;
};
