import type { Counters } from "../../../generated/types";
import { html, setText } from "../../dom";
import { brief, grouped } from "../../numbers";
import { duration, THREADS, type Timed } from "./timing";

function counted(counters: Counters): string {
  const counts = [
    ["quads stepped", counters.quadsStepped],
    ["skipped", counters.quadsSkipped],
    ["cells looked at", counters.cellsVisited],
    ["passed over", counters.cellsSkipped],
    ["cache misses", counters.cacheMisses],
    ["hits", counters.cacheHits],
    ["threads", counters.threads > 1 ? counters.threads : 0],
  ] as const;
  return counts.flatMap(([name, count]) => (count ? [`${brief(count)} ${name}`] : [])).join(", ");
}

/** One engine's row. */
export class Lane {
  readonly box = html("input", { type: "checkbox" });
  readonly element: HTMLElement;
  readonly #bar = html("i");
  readonly #time = html("b");
  readonly #work = html("small");
  /** One for each size, or just one. */
  runs: Timed[] = [];
  hasFailed = false;
  /** What its bar stands for, if it has one. */
  millis: number | null = null;

  constructor(
    readonly engine: string,
    isPicked: boolean,
  ) {
    const title = engine === THREADS ? "Race simd on every core" : `Race the ${engine} engine`;
    const track = html("div", { class: "track", part: "track" }, this.#bar);
    this.box.checked = isPicked;
    this.element = html(
      "li",
      {},
      html("label", { title }, this.box, html("span", {}, engine)),
      html("div", { class: "result" }, track, this.#work),
      this.#time,
    );
  }

  /** Those of the runs that finished. */
  get times(): (number | null)[] {
    return this.runs.map(({ millis, finish }) => finish && millis);
  }

  show(millis: number | null, time: string, work: string): void {
    this.millis = millis;
    setText(this.#time, time);
    setText(this.#work, work);
  }

  showRun({ millis, generations, finish }: Timed, isOver: boolean): void {
    if (finish) this.show(millis, duration(millis), counted(finish.counters));
    else if (isOver) this.show(millis, `> ${duration(millis)}`, `stopped after ${grouped(generations)} generations`);
    else this.show(millis, duration(millis), `running: ${grouped(generations)} generations`);
  }

  /** The numbers behind its line in the plot. */
  showSweep(sizes: number[], times: (number | null)[]): void {
    const pairs = sizes.flatMap((size, i) =>
      times[i] == null ? [] : [`${size}: ${duration(times[i])}`.replaceAll(" ", "\u00a0")],
    );
    const stopped = this.runs.at(-1)?.finish === null ? [`stopped at ${sizes[this.runs.length - 1]}`] : [];
    this.show(null, "", [...pairs, ...stopped].join(" · "));
  }

  drawBar(longest: number): void {
    this.#bar.style.width = this.millis === null ? "0" : `max(3px, ${(100 * this.millis) / longest}%)`;
  }
}
