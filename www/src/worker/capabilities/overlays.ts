// Overlays, the inspector, tints, states and hexagons.

import type { Board, Pattern } from "../../generated/quadlife-embed";
import { areaOf, cellOf } from "../../shared/engine/wasm";
import type { InspectCalls } from "../../shared/protocol/calls";
import type { Ages } from "../paint/ages";
import { hexLens, paintHexGrid } from "../paint/hexagons";
import { paintLegend } from "../paint/legend";
import { paintMarks } from "../paint/marks";
import { paintMismatch } from "../paint/mismatch";
import { OVERLAY_PAINTERS } from "../paint/overlays/index";
import { withGuest } from "../paint/overlays/own";
import { finestLevel } from "../paint/overlays/tree";
import { paintCaption, scriptMarks, tourCamera } from "../paint/script";
import { paintStates } from "../paint/states";
import { type Painter, sceneOf } from "../picture";
import type { Session } from "../session";
import { subjectOf } from "./board";

export function boardPainter(ages: Ages): Painter<Board> {
  return {
    lens: hexLens,
    cells(scene) {
      const { pen, view, look, status } = scene;
      if (look.grid) paintHexGrid(pen, view, look.palette.grid);
      const hasStates = paintStates(scene, ages.toPixel);
      // A tint would hide the states, unless they are only marks around the live cells.
      return ((!hasStates || status.isHistory) && ages.paint(scene)) || hasStates;
    },
    overlay: (scene, paintCells) =>
      scene.look.overlay ? OVERLAY_PAINTERS[scene.look.overlay](scene, paintCells) : false,
    steer: ({ script, status }, shot) => tourCamera(script, status.generation, shot),
    marks: (scene) => paintMarks(scene, scriptMarks(scene)),
    top(scene) {
      for (const paint of [paintMismatch, paintLegend, paintCaption]) paint(scene);
    },
    inspect(scene) {
      const [{ board, view }, { overlay, probe, forecast = 0n }] = [scene, scene.look];
      if (!overlay || !probe) return null;
      if (overlay === "own") return withGuest(scene, (guest) => guest.inspect(probe.x, probe.y));
      return board.inspect(overlay, cellOf(probe), areaOf(view.area), finestLevel(view), forecast);
    },
  };
}

export function inspectCalls<B extends Board>(session: Session<B, Pattern>, painter: Painter<B>): InspectCalls {
  return {
    inspect: (shot) => painter.inspect?.(sceneOf(subjectOf(session), shot, painter, session.runtime.pen)) ?? null,
  };
}
