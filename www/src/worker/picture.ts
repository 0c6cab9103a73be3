// Aiming the camera, and painting what it sees.

import type { Board } from "../generated/quadlife-embed";
import type { Inspection, Rect, Script } from "../generated/types";
import { type Quads, viewQuads } from "../shared/engine/wasm";
import type { Status } from "../shared/protocol/calls";
import { fit, follow, SLOW_ZOOM } from "../shared/protocol/camera";
import { around } from "../shared/protocol/substeps";
import { type Camera, isMarkShown, type Shot } from "../shared/protocol/view";
import { type Layers, paintBoard } from "./paint/board";
import type { Pen, SlantingPen } from "./paint/pen";
import type { Scene } from "./paint/scene";
import { View } from "./paint/view";

export interface Painter<B> extends Layers<B> {
  /** What to paint with, in place of the plain view and pen. */
  lens?(camera: Camera, shot: Shot, pen: SlantingPen): [View, Pen] | null;
  /** Where the camera is, if that is not for the shot to say. */
  steer?(subject: Subject<B>, shot: Shot): Camera | null;
  inspect?(scene: Scene<B>): Inspection | null;
}

/** A board, as it stands. */
export interface Subject<B> {
  board: B;
  status: Status;
  script?: Script;
  memory: WebAssembly.Memory;
  /** In slow motion, the area that the substeps take place in. */
  stage?: Rect | null;
}

/** A bounded grid of fewer cells than this is shown whole. */
const SMALL_GRID = 2 ** 22;

/** All that a fitted camera must show. */
export function areaToFit({ board, status: { grid, generation }, stage }: Subject<Board>, shot: Shot): Rect | null {
  const isGridShown = grid && grid.width * grid.height < SMALL_GRID && !shot.follow;
  const cells = isGridShown ? grid : board.bounds(Boolean(shot.follow));
  const marks = shot.follow
    ? []
    : (shot.look.marks ?? []).filter((mark) => isMarkShown(mark, generation, [mark.id ?? ""]));
  const marked = marks.flatMap(({ points }) => points.map((point) => ({ ...point, width: 1, height: 1 })));
  return around([cells ?? [], stage ?? [], shot.toFit ?? [], marked].flat());
}

function aim(subject: Subject<Board>, shot: Shot): Camera {
  const [{ camera, look }, { generation }, drift] = [shot, subject.status, subject.script?.drift];
  // Among hexagons a square of cells leans, and needs half its width again.
  const size = look.hex ? { ...shot.size, width: shot.size.width / 1.5 } : shot.size;
  const elapsed = Number(generation - (shot.aimedAt ?? generation));
  const isWhole = camera.x !== undefined && camera.y !== undefined && camera.zoom !== undefined;
  // Only time moves a following camera, so that it holds still under a pen.
  const area = (shot.follow && elapsed !== 0) || !isWhole ? areaToFit(subject, shot) : null;
  const fitted = fit(area, size, subject.stage ? SLOW_ZOOM : undefined);
  const aimed = { x: camera.x ?? fitted.x, y: camera.y ?? fitted.y, zoom: camera.zoom ?? fitted.zoom };
  if (shot.follow && area) return follow(aimed, area, size, shot.follow.zooms, shot.follow.eases);
  return drift && isWhole ? { ...aimed, x: aimed.x + drift.x * elapsed, y: aimed.y + drift.y * elapsed } : aimed;
}

export function sceneOf<B extends Board>(
  subject: Subject<B>,
  shot: Shot,
  painter: Painter<B>,
  paper: SlantingPen,
): Scene<B> {
  const { board, status, memory } = subject;
  const camera = painter.steer?.(subject, shot) ?? aim(subject, shot);
  const [view, pen] = painter.lens?.(camera, shot, paper) ?? [new View(camera, shot.size), paper];
  const overlay = status.overlayFault ? null : shot.look.overlay;
  // An overlay looks at the middle of the view until the reader points somewhere.
  const probe = shot.look.probe ?? (overlay && { x: Math.floor(camera.x), y: Math.floor(camera.y) });
  const { x, y, width, height } = view.area;
  const cells = (): Quads => viewQuads(board.readCells(x, y, width, height, view.shrink), memory);
  const look = { ...shot.look, overlay, probe };
  return { ...subject, camera, waited: shot.waited, cells, pen, view, look, overlayFault: status.overlayFault };
}

export interface Painted<B> {
  scene: Scene<B>;
  /** Whether the overlay needs a closer view. */
  tooFar: boolean;
  inspection: Inspection | null;
}

export function paintShot<B extends Board>(
  subject: Subject<B>,
  shot: Shot,
  painter: Painter<B>,
  paper: SlantingPen,
): Painted<B> {
  const scene = sceneOf(subject, shot, painter, paper);
  const tooFar = !paintBoard(scene, painter);
  const inspection = tooFar ? null : (painter.inspect?.(scene) ?? null);
  return { scene, tooFar, inspection };
}
