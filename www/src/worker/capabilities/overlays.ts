// Overlays, the inspector, and tints.

import type { Board } from "../../generated/quadlife-engine";
import type { Ages } from "../../paint/ages";
import { OVERLAY_PAINTERS } from "../../paint/overlays/index";
import { finestLevel } from "../../paint/overlays/tree";
import type { Painter } from "../picture";

export function fullPainter(ages: Ages): Painter<Board> {
  return {
    cells: (scene) => ages.paint(scene),
    overlay: (scene, paintCells) =>
      scene.look.overlay ? OVERLAY_PAINTERS[scene.look.overlay](scene, paintCells) : false,
    inspect: ({ board, view, look: { overlay, probe, forecast = 0n } }) =>
      overlay && probe ? board.inspect(overlay, probe, view.area, finestLevel(view), forecast) : null,
  };
}
