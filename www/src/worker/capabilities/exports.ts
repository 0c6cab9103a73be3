// Pictures to keep. They show what the board shows, but for the selection, the cells in hand and the cursor.

import { type Board, Gif } from "../../generated/quadlife-engine";
import type { ExportCalls, Film } from "../../shared/protocol/calls";
import { lifeError } from "../../shared/protocol/errors";
import type { Shot } from "../../shared/protocol/view";
import type { Ages } from "../paint/ages";
import type { SlantingPen } from "../paint/pen";
import { SvgPen } from "../paint/svg";
import type { Painter } from "../picture";
import { Reel } from "../reel";
import { subjectOf } from "./board";
import type { StudioSession } from "./editor";
import { boardPainter } from "./overlays";

/** A GIF being made from a fork of the board, a slice at a time. */
class Filming {
  readonly #gif: Gif;
  readonly #board: Board;
  readonly #reel: Reel;
  readonly #reader: OffscreenCanvasRenderingContext2D;
  #done = 0;

  constructor(
    private readonly session: StudioSession,
    painter: Painter<Board>,
    private readonly shot: Shot,
    private readonly film: Film,
  ) {
    const { width, height } = shot.size;
    this.#gif = new Gif(width, height);
    this.#board = session.board.fork();
    this.#reel = new Reel({ ...subjectOf(session), board: this.#board }, painter, shot, film.step);
    const reader = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    this.#reader = reader as OffscreenCanvasRenderingContext2D;
  }

  /** Returns the file, or else how many frames are done. */
  work(): Blob | number {
    const [{ pen }, { size }] = [this.session.runtime, this.shot];
    if (!this.#reel.wind(20)) return this.#done;
    pen.start(size);
    this.#reel.paint(pen);
    this.#reader.drawImage(pen.context.canvas, 0, 0);
    const { data } = this.#reader.getImageData(0, 0, size.width, size.height);
    this.#gif.addFrame(new Uint8Array(data.buffer), this.film.hundredths);
    if (++this.#done < this.film.frames) return this.#done;
    return new Blob([this.#gif.finish() as Uint8Array<ArrayBuffer>], { type: "image/gif" });
  }

  free(): void {
    this.#gif.free();
    this.#board.free();
  }
}

export function exportCalls(session: StudioSession, ages: Ages): ExportCalls {
  let filming: Filming | null = null;
  const cancelGif = (): void => {
    filming?.free();
    filming = null;
  };
  session.onClose(cancelGif);
  const paint = (shot: Shot, pen: SlantingPen): unknown =>
    new Reel(subjectOf(session), boardPainter(ages.copy()), shot).paint(pen);
  return {
    png(shot) {
      const { pen } = session.runtime;
      pen.start(shot.size);
      paint(shot, pen);
      return pen.context.canvas.convertToBlob();
    },
    svg(shot) {
      const pen = new SvgPen();
      paint(shot, pen);
      return new Blob([pen.document(shot.size, session.board.name() ?? "A Game of Life pattern")], {
        type: "image/svg+xml",
      });
    },
    startGif(shot, film) {
      cancelGif();
      filming = new Filming(session, boardPainter(ages.copy()), shot, film);
    },
    continueGif() {
      if (!filming) throw lifeError("argument", "the export was interrupted");
      return filming.work();
    },
    cancelGif,
  };
}
