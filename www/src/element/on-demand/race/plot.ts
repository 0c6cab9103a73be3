// Time against size, on log scales. There, time that goes with the area is a line of slope 2.

import { svg } from "../../dom";
import { grouped } from "../../numbers";
import type { Times } from "./saved";

/** Okabe and Ito's, less the yellow. Each line also has its name level with its end. */
const COLOURS = ["#d55e00", "#0f86cc", "#009e73", "#cc79a7", "#c98a00", "#56b4e9", "#8b909b"];

const HEIGHT = 260;
const MARGIN = { left: 52, right: 74, top: 10, bottom: 38 };

/** A time that the clock could not tell from none is drawn as this. */
const LEAST_TIME = 0.01;

function timeName(power: number): string {
  return power >= 3 ? `${10 ** (power - 3)} s` : `${Number(`1e${power}`)} ms`;
}

export function plot(sizes: number[], times: Times, width: number): SVGElement {
  const logs = [...times.values()]
    .flat()
    .flatMap((time) => (time === null ? [] : [Math.log10(Math.max(time, LEAST_TIME))]));
  const [lowest, highest] =
    logs.length > 0 ? [Math.floor(Math.min(...logs)), Math.floor(Math.max(...logs)) + 1] : [-1, 3];
  const [first, last] = [Math.log(sizes[0] as number), Math.log(sizes.at(-1) as number)];
  const [right, bottom] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (size: number): number =>
    MARGIN.left + ((right - MARGIN.left) * (Math.log(size) - first)) / (last - first || 1);
  const y = (power: number): number => bottom - ((bottom - MARGIN.top) * (power - lowest)) / (highest - lowest);
  const text = (x: number, y: number, anchor: string, words: string, more = {}): SVGElement =>
    svg("text", { x, y, dy: "0.35em", "text-anchor": anchor, ...more }, words);

  const parts = [text((MARGIN.left + right) / 2, HEIGHT - 8, "middle", "Side of the square, in cells")];
  for (let power = lowest; power <= highest; power++) {
    parts.push(svg("path", { class: "rule", d: `M${MARGIN.left} ${y(power)}H${right}` }));
    parts.push(text(MARGIN.left - 6, y(power), "end", timeName(power)));
  }
  let labelledTo = 0;
  for (const size of sizes) {
    if (x(size) < labelledTo + 34) continue;
    labelledTo = x(size);
    parts.push(text(labelledTo, bottom + 12, "middle", grouped(size)));
  }

  const ends: { x: number; y: number; engine: string; colour: string }[] = [];
  [...times].forEach(([engine, times], lane) => {
    const colour = COLOURS[lane % COLOURS.length] as string;
    const points = sizes.flatMap((size, i) =>
      times[i] == null ? [] : [{ x: x(size), y: y(Math.log10(Math.max(times[i], LEAST_TIME))) }],
    );
    parts.push(svg("polyline", { stroke: colour, points: points.map(({ x, y }) => `${x},${y}`).join(" ") }));
    parts.push(...points.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 3, fill: colour })));
    ends.push(...points.slice(-1).map((end) => ({ ...end, engine, colour })));
  });
  let free = 0;
  for (const { y, engine, colour } of ends.sort((a, b) => a.y - b.y)) {
    // Lines that end close together take turns.
    free = Math.max(y, free + 12);
    parts.push(svg("path", { d: `M${right + 7} ${free}h7`, stroke: colour, "stroke-width": 4 }));
    parts.push(text(right + 17, free, "start", engine, { class: "name" }));
  }
  const label = "Each engine's time against the soup's size, on log scales. The list below has the numbers.";
  return svg("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, height: HEIGHT, role: "img", "aria-label": label }, ...parts);
}
