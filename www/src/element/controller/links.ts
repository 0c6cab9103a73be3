// A board's settings as a link's keys and values, and a link as a board.

import type { Pairs } from "../../generated/types";
import type { Source } from "../../shared/protocol/calls";
import { lifeError } from "../../shared/protocol/errors";
import type { Controller } from "./controller";
import type { Opening } from "./loader";
import { isBuiltIn, NAMES, type Name } from "./settings";

/** What a link carries just as it was given. The rule travels with the cells. */
const CARRIED: Name[] = [
  "speed",
  "stride",
  "overlay",
  "tint",
  "stop",
  "loop",
  "theme",
  "follow",
  "grid",
  "hex",
  "inspector",
  "probe",
  "slow",
  "skip",
  "only",
  "bits",
];

/** The keys that say where the camera is. With `fitted`, nobody chose the zoom, and a figure should fit itself. */
export const CAMERA_KEYS = ["x", "y", "zoom", "fitted"];

/** What brings back the present generation and view, when it is opened with the board's pattern. */
export function linkSettings(controller: Controller): Pairs {
  const { status, copy, settings, stops, substeps, viewpoint, isPlaying } = controller;
  if (!status) return [];
  const { generation, start, engine } = status;
  const { x, y, zoom } = viewpoint.camera;
  // To a tenth of a pixel.
  const place = (value: number): string =>
    String(Number((value - 0.5).toFixed(Math.min(Math.max(Math.ceil(Math.log10(zoom)) + 1, 1), 6))));
  const pairs: Pairs = generation === start ? [] : [["gen", String(generation)]];
  pairs.push(["x", place(x)], ["y", place(y)], ["zoom", String(Number(zoom.toPrecision(12)))]);
  const isOnTour = viewpoint.isToured && (copy?.script?.tour.length ?? 0) > 1;
  if (viewpoint.isFitted || isOnTour) pairs.push(["fitted", viewpoint.isPlaced && !isOnTour ? "zoom" : "true"]);
  const marks = viewpoint.marks.asText ?? settings.text("marks");
  if (marks) pairs.push(["marks", marks]);
  // An author's engine is code, and stays behind with its overlay.
  for (const [name, value] of settings.pairs(CARRIED))
    if (name !== "overlay" || settings.overlay !== "own") pairs.push([name, value.trim() || "true"]);
  if (substeps.index > 0) pairs.push(["substep", String(substeps.index)]);
  // By itself, `gen` would also be where playing starts again.
  const home = stops.home(start);
  if (stops.end(generation, start) && home !== generation) pairs.push(["restart", String(home)]);
  if (engine !== "auto" && isBuiltIn(engine)) pairs.push(["engine", engine]);
  if (isPlaying) pairs.push(["autoplay", "true"]);
  return pairs;
}

/** `null` if the pattern is too large for a link. */
export function toFragment(controller: Controller): Promise<string | null> {
  return controller.read((call) => call("toFragment", linkSettings(controller)));
}

export async function fromFragment(
  controller: Controller,
  fragment: string,
  download: (address: string) => Promise<Source>,
): Promise<Opening> {
  const settings = await controller.ask("parseFragment", fragment);
  const given = new Map(settings);
  const [packed, data, name, src] = ["p", "rle", "pattern", "src"].map((key) => given.get(key));
  if (packed !== undefined) return { settings, source: { kind: "linked", packed } };
  if (data !== undefined) return { settings, source: { kind: "text", data } };
  if (name !== undefined) return { settings, source: { kind: "named", name } };
  if (src !== undefined) return { settings, source: await download(src) };
  if (!NAMES.some((name) => given.has(name)))
    throw lifeError("format", "this link names no pattern: it may have been cut or damaged");
  return { settings, source: { kind: "empty" } };
}
