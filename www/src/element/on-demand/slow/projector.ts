// The board's picture in slow motion. The worker paints the generation once, and each substep is painted over a copy.

import type { Frame } from "../../../shared/protocol/calls";
import type { Size } from "../../../shared/protocol/view";
import { CanvasPen } from "../../../worker/paint/canvas";
import { hexLens } from "../../../worker/paint/hexagons";
import { paintMarks } from "../../../worker/paint/marks";
import { paintSubstep } from "../../../worker/paint/slow/board";
import type { Moment } from "../../../worker/paint/slow/inks";
import { View } from "../../../worker/paint/view";
import type { Controller } from "../../controller/controller";
import type { Viewport } from "../../viewport";

/** One serves every board and diagram in turn. */
export const pen = new CanvasPen();

export class Projector {
  #slide: { frame: Frame; size: Size } | null = null;

  constructor(
    private readonly controller: Controller,
    private readonly viewport: Viewport,
  ) {
    viewport.projector = (frame, size) => {
      this.#slide?.frame.picture.close();
      this.#slide = frame.slow ? { frame, size } : null;
      return this.#slide !== null;
    };
  }

  paint(moment: Moment): void {
    const { frame, size } = this.#slide ?? {};
    if (!frame?.slow || !size) return;
    const [{ camera }, { cells }, { look }] = [frame, frame.slow, this.controller.shot()];
    const [view, boardPen] = hexLens(camera, { size, look, camera }, pen) ?? [new View(camera, size), pen];
    const sheet = { pen: boardPen, view, look, status: frame, cells: () => cells };
    pen.start(size);
    pen.context.globalAlpha = 1;
    pen.context.drawImage(frame.picture, 0, 0);
    paintSubstep(sheet, moment);
    // Again, since the substep has faded them with the rest of the board.
    paintMarks(sheet);
    this.viewport.picture.show(pen.finish(), size.ratio);
  }
}
