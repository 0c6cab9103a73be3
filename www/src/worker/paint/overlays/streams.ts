import { viewQuads } from "../../../shared/engine/wasm";
import { type OverlayPainter, tone } from "../scene";

/** StreamLife's two trees, each in its own colour. */
export const streams: OverlayPainter = (scene, paintCells) => {
  const { board, pen, view, memory } = scene;
  const { x, y, width, height } = view.area;
  paintCells();
  pen.bits(scene.cells(), view, tone(scene, "warm"));
  pen.bits(viewQuads(board.readBackward(x, y, width, height, view.shrink), memory), view, tone(scene, "cool"));
  return true;
};
