// Boxes, arrows and labels over the cells.

import type { Point } from "../../generated/types";
import { isMarkShown, isTone, type Mark } from "../../shared/protocol/view";
import { frame, type Ink, textWidth } from "./pen";
import { type Sheet, tone } from "./scene";

/** x, y, width and height, in pixels. */
type Box = [number, number, number, number];

function overlaps([x, y, width, height]: Box, [left, top, across, down]: Box): boolean {
  return x < left + across && left < x + width && y < top + down && top < y + height;
}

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
    const [lines, size] = [mark.label.split("\n"), view.line(mark.shape === "label" ? (mark.size ?? 16) : 13)];
    const [[x, y, across, down], [width, height], gap] = [beside, sizeOfWords(lines, size), view.line(3)];
    const [middle, level] = [x + (across - width) / 2, y + (down - height) / 2];
    const places: Box[] = [
      [middle, y - gap - height, width, height],
      [middle, y + down + gap, width, height],
      [x - gap - width, level, width, height],
      [x + across + gap, level, width, height],
    ];
    // An arrow's label starts behind its tail.
    const [from, to] = mark.points as [Point, Point];
    if (mark.shape === "arrow")
      places.unshift(
        places[
          Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? (to.x > from.x ? 2 : 3) : to.y > from.y ? 0 : 1
        ] as Box,
      );
    const within = (at: number, length: number, room: number): number => Math.max(0, Math.min(at, room - length));
    const inView = ([x, y]: Box): Box => [within(x, width, whole[2]), within(y, height, whole[3]), width, height];
    const isFree = (place: Box): boolean => !overlaps(place, beside) && !taken.some((other) => overlaps(place, other));
    const box: Box =
      mark.shape === "label"
        ? [middle, level, width, height]
        : (places.map(inView).find(isFree) ?? inView(places[0] as Box));
    if (!overlaps(mark.shape === "label" ? box : beside, whole)) continue;
    taken.push(box);
    paintWords(scene, lines, box, size, ink);
  }
}
