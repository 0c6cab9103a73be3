// Boxes, arrows and labels over the cells.

import type { Point } from "../../generated/types";
import { isMarkShown, isTone, type Mark } from "../../shared/protocol/view";
import { type Box, between, overlaps, placeLabel } from "./labels";
import { frame, type Ink, textWidth, wrapped } from "./pen";
import { type Sheet, tone } from "./scene";

/** In CSS pixels. A longer label wraps. */
const WIDEST_LABEL = 260;

/** Returns where its label should go beside. */
function paintShape({ pen, view }: Sheet, mark: Mark, ink: Ink, line: number, isLit: boolean): Box {
  const points = mark.points.map(({ x, y }) => ({ x: view.x(x + 0.5), y: view.y(y + 0.5) }));
  const [first, last] = [points[0], points.at(-1)] as [Point, Point];
  if (mark.shape === "box") {
    const [from, to] = mark.points as [Point, Point];
    const [x = 0, y = 0, width = 0, height = 0] = view.box(from.x, from.y, to.x - from.x + 1, to.y - from.y + 1);
    const box: Box = [x - line, y - line, width + 2 * line, height + 2 * line];
    if (isLit) pen.fill([box], { ...ink, alpha: 0.2 });
    pen.fill(frame(box, line), ink);
    return box;
  }
  if (mark.shape === "fill") pen.stamp(points, [{ x: 0, y: 0 }], ink);
  if (mark.shape === "arrow") {
    const scale = (1.6 * line + view.line(2)) / (Math.hypot(last.x - first.x, last.y - first.y) || 1);
    const [dx, dy] = [(first.x - last.x) * scale, (first.y - last.y) * scale];
    pen.stamp(
      [
        { x: 0, y: 0 },
        { x: 2 * dx - dy, y: 2 * dy + dx },
        { x: 2 * dx + dy, y: 2 * dy - dx },
      ],
      [last],
      ink,
    );
    points[1] = { x: last.x + dx, y: last.y + dy };
  }
  if (mark.shape === "arrow" || mark.shape === "line")
    pen.lines(
      points.slice(1).map(({ x, y }, i) => [points[i]?.x ?? x, points[i]?.y ?? y, x, y]),
      line,
      ink,
    );
  return [first.x, first.y, 0, 0];
}

/** Lines of text on a plate of the background, in the middle of `box`. */
export function paintWords({ pen, look }: Sheet, lines: string[], box: Box, size: number, ink: Ink): void {
  const [x, y, width, height] = box;
  const texts = lines.map((text, i) => ({
    text,
    x: x + width / 2,
    y: y + height / 2 + 1.25 * size * (i - (lines.length - 1) / 2),
  }));
  pen.fill([box], { colour: look.palette.background, alpha: 0.85 * (ink.alpha ?? 1) });
  pen.write(texts, size, ink);
}

export function sizeOfWords(lines: string[], size: number): [width: number, height: number] {
  return [
    Math.ceil(Math.max(...lines.map((text) => textWidth(text, size))) + 0.6 * size),
    Math.ceil((1.25 * lines.length + 0.3) * size),
  ];
}

/** Paints the look's marks, over any `others`. */
export function paintMarks(scene: Sheet, others: Mark[] = []): void {
  const [{ view, look, status }, lit = []] = [scene, scene.look.lit];
  const whole: Box = [0, 0, view.size.width, view.size.height];
  const isLit = ({ id }: Mark): boolean => lit.includes(id as string);
  const marks = [...others, ...(look.marks ?? [])].filter((mark) => isMarkShown(mark, status.generation, lit));
  const isAnyLit = marks.some(isLit);
  const painted = marks.map((mark) => {
    const alpha = (mark.alpha ?? 1) * (isAnyLit && !isLit(mark) ? 0.35 : 1);
    const ink = isTone(mark.colour)
      ? tone(scene, mark.colour, alpha)
      : { colour: mark.colour ?? look.palette.accent, alpha };
    return {
      mark,
      ink,
      beside: paintShape(scene, mark, ink, view.line(mark.size ?? (isLit(mark) ? 3 : 2)), isLit(mark)),
    };
  });
  const taken: Box[] = [];
  for (const { mark, ink, beside } of painted.filter(({ mark }) => mark.label)) {
    const size = view.line(mark.shape === "label" ? (mark.size ?? 16) : 13);
    // A script's own label has its own line breaks.
    const widest =
      mark.shape === "label" ? Number.POSITIVE_INFINITY : Math.min(view.line(WIDEST_LABEL), 0.9 * whole[2]);
    const lines = wrapped(mark.label, size, widest);
    const [[x, y, across, down], [width, height]] = [beside, sizeOfWords(lines, size)];
    const box: Box =
      mark.shape === "label"
        ? [x + (across - width) / 2, y + (down - height) / 2, width, height]
        : placeLabel(scene, mark, beside, [width, height], taken);
    if (!overlaps(mark.shape === "label" ? box : beside, whole)) continue;
    taken.push(box);
    const leader = between(beside, box);
    if (Math.hypot(leader[2] - leader[0], leader[3] - leader[1]) > view.line(8))
      scene.pen.lines([leader], view.line(1), ink);
    paintWords(scene, lines, box, size, ink);
  }
}
