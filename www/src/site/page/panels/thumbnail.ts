import type { Controller } from "../../../element/controller/controller";
import { settled } from "../../../element/controller/queue";
import { html } from "../../../element/dom";
import type { Source } from "../../../shared/protocol/calls";

const SIDE = 128;

/** A small picture of a pattern, drawn when it scrolls into view. It stays blank if `source` gives none. */
export function thumbnail(controller: Controller, source: () => Promise<Source | null> | Source): HTMLCanvasElement {
  const canvas = html("canvas", { width: SIDE, height: SIDE });
  const draw = async (): Promise<void> => {
    const found = await source();
    const drawn = found && (await controller.ask("thumbnail", found, controller.viewpoint.palette, SIDE));
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(drawn?.picture ?? null);
  };
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    // A pattern that cannot be drawn says why when it is opened.
    settled(draw());
  });
  observer.observe(canvas);
  return canvas;
}
