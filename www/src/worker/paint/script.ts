// What a viewer script adds to a picture: its labels, arrows and polygons, and the camera and captions of its tour.

import type { Annotation, Script, Waypoint } from "../../generated/types";
import { between, fit } from "../../shared/protocol/camera";
import type { Camera, Mark, Shot } from "../../shared/protocol/view";
import { paintWords, sizeOfWords } from "./marks";
import type { Scene } from "./scene";

/** From 0 to 1: how far it has faded in. */
function presence({ generations }: Annotation, now: bigint): number {
  if (!generations) return 1;
  const [first, last, fade] = generations;
  const inside = Math.min(Number(now - first), Number(last - now));
  return inside < 0 ? 0 : Math.min(1, (inside + 1) / (Number(fade) + 1));
}

/** As they are at this generation, from this camera. */
export function scriptMarks({ script, status: { generation }, camera }: Scene): Mark[] {
  const elapsed = Number(generation - (script?.began ?? 0n));
  return (script?.annotations ?? []).flatMap((annotation) => {
    const { shape, label, colour, zoom, zooms, reach, drift } = annotation;
    const points = annotation.points.map(({ x, y }) => ({
      x: x + (drift?.x ?? 0) * elapsed,
      y: y + (drift?.y ?? 0) * elapsed,
    }));
    const isNear = reach === null || points.some(({ x, y }) => Math.hypot(x - camera.x, y - camera.y) <= reach);
    const alpha = (annotation.alpha ?? (shape === "fill" ? 0.5 : 1)) * presence(annotation, generation);
    const size = (annotation.size ?? (shape === "label" ? 16 : 2)) * Math.min(Math.sqrt(camera.zoom / zoom), 4);
    const isShown = isNear && alpha > 0 && camera.zoom >= zooms[0] && camera.zoom <= zooms[1];
    return isShown ? [{ shape, points, label, colour, size, alpha }] : [];
  });
}

/** How many waypoints of the tour are behind, and how far it is to the next, from 0 to 1. */
function progress(tour: Waypoint[], now: bigint, waited: Shot["waited"]): [passed: number, part: number] {
  let seconds = waited?.generation === now ? waited.seconds : 0;
  for (let next = 1; next < tour.length; next++) {
    const [{ generation: from }, { generation, pause }] = [tour[next - 1], tour[next]] as [Waypoint, Waypoint];
    if (now < generation) return [next, Math.max(0, Number(now - from) / Number(generation - from)) || 0];
    if (now === generation && seconds < pause) return [next, seconds / pause];
    if (now === generation) seconds -= pause;
  }
  return [tour.length, 0];
}

/** `null` unless the tour has the camera. */
export function tourCamera(script: Script | undefined, now: bigint, { isToured, waited, size }: Shot): Camera | null {
  if (!isToured || !script?.tour.some(({ x, y, zoom }) => (x ?? y ?? zoom) !== null) || script.tour.length < 2)
    return null;
  const arrive = (camera: Camera, { x, y, zoom }: Waypoint): Camera => ({
    x: x === null ? camera.x : x + 0.5,
    y: y === null ? camera.y : y + 0.5,
    zoom: Math.min(zoom ?? camera.zoom, 512),
  });
  const [passed, part] = progress(script.tour, now, waited);
  const [from, next] = [script.tour.slice(0, passed).reduce(arrive, fit(script.frame, size)), script.tour[passed]];
  return next ? between(from, arrive(from, next), part) : from;
}

/** It is the last waypoint's, or that of the one that the board is waiting for. */
export function paintCaption(scene: Scene): void {
  const { script, status, view, waited } = scene;
  if (!script?.tour.length) return;
  const [passed, part] = progress(script.tour, status.generation, waited);
  const next = script.tour[passed];
  const caption = (next?.pause && part > 0 ? next : script.tour[passed - 1])?.caption;
  if (!caption) return;
  const lines = caption.split("\n");
  const size = Math.min(view.line(17), (view.line(17) * view.size.width) / sizeOfWords(lines, view.line(17))[0]);
  const [width, height] = sizeOfWords(lines, size);
  const box: [number, number, number, number] = [
    (view.size.width - width) / 2,
    view.size.height - height - view.line(10),
    width,
    height,
  ];
  paintWords(scene, lines, box, size, { colour: scene.look.palette.cell });
}
