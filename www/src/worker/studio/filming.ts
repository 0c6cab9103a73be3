import { Gif } from "../../engine/glue/quadlife-studio";
import { fromFailure } from "../../protocol/errors";
import type { Film, Shot } from "../../protocol/studio";
import type { Session } from "../session";

/** A GIF being made from a copy of the board, a slice at a time. */
export class Filming {
  #gif: Gif | null;
  #done = 0;
  readonly #reader: OffscreenCanvasRenderingContext2D;

  constructor(
    private readonly copy: Session,
    private readonly from: bigint,
    private shot: Shot,
    private readonly film: Film,
  ) {
    const { width, height } = shot.size;
    this.#gif = new Gif(width, height);
    this.#reader = new OffscreenCanvas(width, height).getContext("2d", {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
  }

  /** Returns the file, or else how many frames are done. */
  work(): Blob | number {
    const frame = this.copy.frame({
      ...this.shot,
      goal: this.from + BigInt(this.#done) * this.film.step,
      millis: 20,
      hurried: true,
    });
    if (frame?.failure) throw fromFailure(frame.failure);
    if (!frame || !this.#gif) return this.#done;
    this.shot = { ...this.shot, camera: frame.camera };
    this.#reader.drawImage(frame.picture, 0, 0);
    frame.picture.close();
    const { data } = this.#reader.getImageData(0, 0, this.shot.size.width, this.shot.size.height);
    this.#gif.addFrame(new Uint8Array(data.buffer), this.film.hundredths);
    if (++this.#done < this.film.frames) return this.#done;
    const gif = this.#gif;
    this.#gif = null;
    return new Blob([gif.finish() as Uint8Array<ArrayBuffer>], { type: "image/gif" });
  }

  close(): void {
    this.#gif?.free();
    this.copy.close();
  }
}
