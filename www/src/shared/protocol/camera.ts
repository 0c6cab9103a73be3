// Choosing a camera. Both sides need the same steps of zoom.

import type { Rect } from "../../generated/types";
import type { Camera, Size } from "./view";

export const LEAST_ZOOM = 2 ** -52;
export const MOST_ZOOM = 96;

/** Substeps have counts written in their cells, so a fit may come nearer than it usually does. */
export const SLOW_ZOOM = 34;

/** The nearest zoom below at which every cell, or every square of cells, is the same whole number of device pixels. */
export function sharpZoom(zoom: number, ratio: number): number {
  const pixels = Math.min(Math.max(zoom, LEAST_ZOOM), MOST_ZOOM) * ratio * (1 + 1e-9);
  return (pixels >= 1 ? Math.floor(pixels) : 2 ** Math.floor(Math.log2(pixels))) / ratio;
}

/** Shows all of `bounds`, with some air around it. */
export function fit(bounds: Rect | null, { width, height, ratio }: Size, mostZoom = 18): Camera {
  if (!bounds) return { x: 0, y: 0, zoom: sharpZoom(16, ratio) };
  const room = Math.min(width / (1.12 * bounds.width + 6), height / (1.12 * bounds.height + 6)) / ratio;
  return {
    x: bounds.x + bounds.width / 2,
    y: bounds.y + bounds.height / 2,
    zoom: sharpZoom(Math.min(room, mostZoom), ratio),
  };
}

/** One frame's move towards keeping `bounds` in view. */
export function follow(camera: Camera, bounds: Rect, size: Size, zooms: boolean, eases: boolean): Camera {
  const goal = fit(bounds, size);
  // Zooming in only when there is much to gain keeps an oscillator from making the view breathe.
  const zoom = zooms && (goal.zoom < camera.zoom || goal.zoom > 2.5 * camera.zoom) ? goal.zoom : camera.zoom;
  const approach = (from: number, to: number, pixels: number, cells: number): number => {
    const slack = eases ? Math.max(0, pixels / size.ratio / zoom - cells) / 4 : 0;
    return to + Math.min(Math.max((from - to) * 0.92, -slack), slack);
  };
  return {
    x: approach(camera.x, goal.x, size.width, bounds.width),
    y: approach(camera.y, goal.y, size.height, bounds.height),
    zoom,
  };
}

/** `part` of the way from one to the other, starting and ending gently. */
export function between(from: Camera, to: Camera, part: number): Camera {
  const eased = part * part * (3 - 2 * part);
  const zoom = from.zoom * (to.zoom / from.zoom) ** eased;
  // Moving as the view's width changes keeps the goal from sliding out of the picture and back.
  const moved =
    Math.abs(to.zoom / from.zoom - 1) < 1e-6 ? eased : (1 / zoom - 1 / from.zoom) / (1 / to.zoom - 1 / from.zoom);
  return { x: from.x + (to.x - from.x) * moved, y: from.y + (to.y - from.y) * moved, zoom };
}
