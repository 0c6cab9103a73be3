// Pictures of a board, by the element's own settings and painters, with no browser.

import { engineNamed, NAMES, type Name, Settings } from "../../element/controller/settings";
import { Board, Pattern, parseColour, parseGeneration } from "../../generated/quadlife-engine";
import type { Source } from "../../shared/protocol/calls";
import { lifeError, textOrBytes } from "../../shared/protocol/errors";
import { MARK_ATTRIBUTES, markAttributes, marksIn, readMark } from "../../shared/protocol/marks";
import { isTone, type Mark, type Shot, type Size } from "../../shared/protocol/view";
import { COLUMN } from "../../shared/snippet/markup";
import { boardPainter } from "../../worker/capabilities/overlays";
import { readAny } from "../../worker/capabilities/text";
import { Ages, LONGEST } from "../../worker/paint/ages";
import { SvgPen } from "../../worker/paint/svg";
import type { Painted } from "../../worker/picture";
import { Reel, sweptBy } from "../../worker/reel";
import { paletteOf } from "./themes";
import type { RenderOptions } from "./types";

const OWN_OPTIONS = [
  "text",
  "rle",
  "rules",
  "colors",
  "fonts",
  "width",
  "height",
  "ratio",
  "format",
  "frames",
  "onWarning",
];
const MEMORY_LIMIT = 2 ** 30;
const LONGEST_SIDE = 8192;

function toPixel(colour: string): number {
  const pixel = parseColour(colour);
  if (pixel === undefined) throw lifeError("argument", `“${colour.slice(0, 40)}” is not a CSS colour`);
  return pixel;
}

/** In a form that every SVG reader knows, which `oklch()` and its like are not. */
function plainly(colour: string): string {
  const [red, green, blue, alpha = 0] = [0, 8, 16, 24].map((shift) => (toPixel(colour) >>> shift) & 255);
  return alpha === 255 ? `rgb(${red},${green},${blue})` : `rgba(${red},${green},${blue},${(alpha / 255).toFixed(2)})`;
}

/** Throws if it is faulty. */
export function markFrom(attributes: Parameters<typeof readMark>[0]): Mark {
  const mark = readMark(attributes);
  return mark.colour === null || isTone(mark.colour) ? mark : { ...mark, colour: plainly(mark.colour) };
}

function refuseOthers(given: object, known: readonly string[], refusal: string): void {
  const other = Object.keys(given).find((name) => !known.includes(name));
  if (other !== undefined) throw lifeError("argument", `${refusal} “${other.slice(0, 40)}”`);
}

function sizeOf({ width = COLUMN, slow, height = slow ? 560 : 360, ratio = 1 }: RenderOptions): Size {
  const [across = 0, down = 0] = [width, height].map((length) => Math.round(length * ratio));
  if (!(ratio > 0 && [across, down].every((pixels) => pixels >= 1 && pixels <= LONGEST_SIDE)))
    throw lifeError("argument", `width and height, times ratio, must each be from 1 to ${LONGEST_SIDE}`);
  return { width: across, height: down, ratio: Number(ratio) };
}

function takeSettings(options: RenderOptions, settings: Settings): void {
  refuseOthers(options, [...NAMES, ...OWN_OPTIONS], "there is no option");
  for (const [name, value] of Object.entries(options)) {
    if (OWN_OPTIONS.includes(name) || name === "marks" || value == null) continue;
    settings.put(name as Name, value === true ? "" : String(value));
    const fault = settings.fault(name as Name);
    if (fault) throw fault;
    if (name === "stop" || name === "restart" || (name === "loop" && /\d/.test(String(value))))
      parseGeneration(String(value));
  }
}

function sourceOf({ rle, text = rle, pattern, rules = [] }: RenderOptions): Source {
  const ruleFiles = [...rules];
  if (text != null && pattern != null) throw lifeError("argument", "give either pattern or text, and not both");
  if (text != null) return { kind: "text", data: textOrBytes(text), ruleFiles };
  if (pattern != null) return { kind: "named", name: String(pattern), ruleFiles };
  throw lifeError("argument", "a picture needs one of pattern, text and src");
}

function shotOf(options: RenderOptions, settings: Settings): Shot {
  const { marks = [], colors = {} } = options;
  refuseOthers(colors, ["background", "cell", "accent", "grid"], "colors has no key");
  for (const mark of Array.isArray(marks) ? marks : [])
    refuseOthers(Object(mark), MARK_ATTRIBUTES, "a mark has no attribute");
  const own = Object.fromEntries(
    Object.entries(colors).flatMap(([name, colour]) => (colour ? [[name, plainly(colour)]] : [])),
  );
  return {
    size: sizeOf(options),
    camera: settings.camera,
    isToured: (["x", "y", "zoom"] as const).every((part) => settings.given(part) === null),
    slow: settings.slow,
    follow: settings.flag("follow") ? { zooms: settings.camera.zoom === undefined, eases: false } : null,
    look: {
      palette: settings.recoloured(paletteOf(settings.theme, own, toPixel)),
      grid: settings.flag("grid"),
      hex: settings.flag("hex"),
      overlay: settings.overlay,
      tint: settings.tint,
      probe: settings.probe,
      marks: (typeof marks === "string" ? marksIn(marks) : markAttributes(marks)).map(markFrom),
      hasLegend: settings.inspector !== "none",
      hasTable: settings.inspector === "full",
      sparesCells: options.format !== "gif",
    },
  };
}

/** What is done with each picture, which is SVG. */
export type Take = (svg: string, settings: Settings) => void;

interface Job {
  options: RenderOptions;
  frames: number;
  warn(text: string): void;
  take: Take;
}

function paint(board: Board, memory: WebAssembly.Memory, { options, frames, warn, take }: Job): void {
  const script = board.script();
  const settings = new Settings(
    () => script,
    () => false,
    () => undefined,
  );
  takeSettings(options, settings);
  const [shot, painter, start] = [shotOf(options, settings), boardPainter(new Ages(toPixel)), board.generation()];
  const goal = parseGeneration(settings.text("gen") ?? String(start));
  // A script's place is for the start, and drifts on from there. One that was given is for `gen`.
  const aimedAt = script.drift && (settings.given("x") ?? settings.given("y")) !== null ? goal : start;
  const [subject, step] = [{ board, status: board.status(), script, memory }, BigInt(settings.stride)];
  const next = (reel: Reel, pen = new SvgPen()): Painted<Board> => {
    while (!reel.wind(1000));
    return reel.paint(pen);
  };

  board.watch(shot.look.overlay, Boolean(shot.slow), false);
  let first: Shot = { ...shot, aimedAt };
  if (frames > 1 && !shot.follow && !shot.slow) {
    while (!board.seek(0, goal, 1000));
    first.toFit = sweptBy(board, frames, step);
  }
  if (shot.look.tint && !shot.slow) {
    // Ages and trails come of the frames before, seen from where the camera ends up.
    const { camera } = next(new Reel(subject, painter, first, 1n, goal)).scene;
    first = { ...shot, camera, isToured: false, aimedAt: goal };
    const from = goal - BigInt(LONGEST) > start ? goal - BigInt(LONGEST) : start;
    const before = new Reel(subject, painter, { ...first, follow: null, aimedAt: undefined }, 1n, from);
    for (let generation = from; generation < goal; generation++) next(before);
  }
  const reel = new Reel(subject, painter, first, step, goal);
  for (let frame = 0; frame < frames; frame++) {
    const pen = new SvgPen();
    const { scene, tooFar } = next(reel, pen);
    if (scene.overlayFault) throw lifeError("argument", scene.overlayFault);
    if (tooFar && frame === 0) warn("the overlay is not shown, since it needs a closer view: give a zoom");
    take(pen.document(shot.size, settings.text("alt") ?? board.name() ?? "A Game of Life pattern"), settings);
  }
}

/** `memory` is that of the running wasm. */
export function draw(memory: WebAssembly.Memory, job: Job): void {
  const { options, warn } = job;
  const rule = String(options.rule ?? "").trim() || null;
  const pattern = readAny(Pattern, () => undefined)(sourceOf(options), rule, MEMORY_LIMIT);
  let board: Board | undefined;
  try {
    for (const warning of pattern.warnings()) warn(warning);
    board = new Board("", pattern, engineNamed(options.engine), MEMORY_LIMIT);
    paint(board, memory, job);
  } finally {
    pattern.free();
    board?.free();
  }
}
