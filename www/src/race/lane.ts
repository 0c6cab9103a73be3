import { html, setText } from "../element/dom";
import type { Lap } from "../protocol/calls";

/** The lane in which `simd` has every thread. In all others, an engine has one. */
export const THREADS = "threads";

/** One engine's row. */
export class Lane {
  readonly box = html("input", { type: "checkbox" });
  readonly bar = html("i");
  readonly time = html("b");
  readonly work = html("small");
  readonly element: HTMLElement;
  millis = 0;
  finish: Lap["finish"] = null;

  constructor(readonly engine: string) {
    const track = html("div", { class: "track", part: "track" }, this.bar);
    this.element = html(
      "li",
      {},
      html(
        "label",
        { title: engine === THREADS ? "Race simd on every core" : `Race the ${engine} engine` },
        this.box,
        engine,
      ),
      html("div", { class: "result" }, track, this.work),
      this.time,
    );
  }

  show(millis: number, time: string, work: string): void {
    this.millis = millis;
    setText(this.time, time);
    setText(this.work, work);
  }
}
