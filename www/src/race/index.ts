// quadlife-race.js: one pattern on several engines, timed one at a time in the reader's own browser. A
// <quad-life-race> fetches it when it joins the page.

import { sentence } from "../controller/notice";
import { settled } from "../controller/queue";
import type { Remote } from "../controller/remote";
import { html, setText, sheet, textButton } from "../element/dom";
import { brief, grouped } from "../element/numbers";
import { sourceOf } from "../element/source";
import { canShare } from "../engine/sharing";
import { ENGINES } from "../generated/tables";
import type { Lap, Source } from "../protocol/calls";
import { messageOf } from "../protocol/errors";
import { Lane, THREADS } from "./lane";
import styles from "./race.css";
import type { RaceResult } from "./result";

export const release = RELEASE;

const BY_DEFAULT = ENGINES.flatMap(({ name }) => (name === "auto" ? [] : [name])).join(" ");
/** An engine is stopped after this long. */
const PATIENCE = 15_000;
/** Short runs are repeated for this long, and the best one counts: the first pays for compiling the wasm. */
const ENOUGH = 250;

function duration(millis: number): string {
  return millis >= 1000 ? `${(millis / 1000).toFixed(2)} s` : `${millis.toFixed(millis < 100 ? 1 : 0)} ms`;
}

function counted({ counters }: NonNullable<Lap["finish"]>): string {
  const counts = {
    "quads stepped": counters.quadsStepped,
    skipped: counters.quadsSkipped,
    "cache misses": counters.cacheMisses,
    hits: counters.cacheHits,
    threads: counters.threads > 1 ? counters.threads : 0,
  };
  return Object.entries(counts)
    .flatMap(([name, count]) => (count ? [`${brief(count)} ${name}`] : []))
    .join(", ");
}

export class Race {
  readonly #lanes = [...ENGINES.map(({ name }) => name), THREADS].map((name) => new Lane(name));
  readonly #list = html("ul");
  readonly #generations = html("input", { title: "How far each engine runs", autocomplete: "off" });
  readonly #button = textButton(
    "Race",
    "Run each engine in turn",
    // The race shows a failure itself.
    () => (this.#running ? this.stop() : settled(this.start())),
    { class: "primary", part: "button" },
  );
  readonly #verdict = html("p", { role: "status", part: "status" }, "Timed in your browser, one engine at a time.");
  #running: AbortController | null = null;

  /** Fills `frame`, which is in the shadow root of `host`. */
  constructor(
    private readonly host: HTMLElement,
    frame: HTMLElement,
    private readonly connect: () => Remote,
  ) {
    const head = html(
      "div",
      { class: "head" },
      this.#button,
      html("label", { class: "field" }, html("small", {}, "Generations"), this.#generations),
      this.#verdict,
    );
    // Enter, in the field or on an engine's box, is as good as the button.
    frame.addEventListener(
      "keydown",
      ({ key, target }) =>
        key === "Enter" && target instanceof HTMLInputElement && !this.#running && this.#button.click(),
    );
    (frame.getRootNode() as ShadowRoot).adoptedStyleSheets.push(sheet(styles));
    frame.replaceChildren(head, this.#list);
    this.readAttributes();
  }

  readAttributes(): void {
    const picked = (this.host.getAttribute("engines") ?? BY_DEFAULT).toLowerCase().split(/[\s,]+/);
    for (const lane of this.#lanes) lane.box.checked = picked.includes(lane.engine);
    const offered = this.#lanes.filter(({ engine, box }) => engine !== THREADS || box.checked || canShare());
    this.#list.replaceChildren(...offered.map((lane) => lane.element));
    this.#generations.value = this.host.getAttribute("gens") ?? "1,000";
  }

  stop(): void {
    this.#running?.abort();
  }

  /** Resolves when every picked engine has run, or the race is stopped. */
  async start(): Promise<RaceResult[]> {
    this.stop();
    const [running, remote, lanes] = [
      new AbortController(),
      this.connect(),
      this.#lanes.filter((lane) => lane.box.checked),
    ];
    this.#running = running;
    setText(this.#button, "Stop");
    setText(this.#verdict, "Racing…");
    for (const lane of this.#lanes) Object.assign(lane, { finish: null }).show(0, "", "");
    this.#drawBars();
    try {
      const [source, generations] = await Promise.all([
        sourceOf(this.host, "src"),
        remote.call("parseGeneration", this.#generations.value),
      ]);
      // A pattern that no engine can open is one failure, not one for each lane.
      await remote.call("startLap", source, this.host.getAttribute("rule"), "auto", 0n);
      for (const lane of lanes) {
        if (!running.signal.aborted)
          await this.#run(lane, remote, source, generations, running.signal).catch((error) =>
            lane.show(0, "–", sentence(messageOf(error))),
          );
        this.#drawBars();
      }
      return this.#judge(lanes, generations);
    } catch (error) {
      setText(this.#verdict, sentence(messageOf(error)));
      this.host.dispatchEvent(new CustomEvent("error", { detail: error }));
      throw error;
    } finally {
      remote.release();
      if (this.#running === running) {
        this.#running = null;
        setText(this.#button, "Race");
      }
    }
  }

  async #run(lane: Lane, remote: Remote, source: Source, generations: bigint, signal: AbortSignal): Promise<void> {
    const isHelped = lane.engine === THREADS;
    if (isHelped && !canShare()) throw new Error("a page has several threads only if it is cross-origin isolated");
    let best = Number.POSITIVE_INFINITY;
    for (let total = 0, runs = 0; total < ENOUGH && runs < 12; runs++) {
      await remote.call(
        "startLap",
        source,
        this.host.getAttribute("rule"),
        isHelped ? "simd" : lane.engine,
        generations,
      );
      let millis = 0;
      for (let isFinished = false; !isFinished; ) {
        const lap = await remote.call("lap", 20, isHelped);
        [millis, isFinished, lane.finish] = [millis + lap.millis, lap.finish !== null, lap.finish ?? lane.finish];
        if (lane.finish) continue;
        const isOver = signal.aborted || millis > PATIENCE;
        lane.show(
          millis,
          `${isOver ? "> " : ""}${duration(millis)}`,
          `${isOver ? "stopped after" : "running:"} ${grouped(lap.generations)} generations`,
        );
        this.#drawBars();
        if (isOver) return;
      }
      [total, best] = [total + millis, Math.min(best, millis)];
    }
    if (lane.finish) lane.show(best, best < 0.1 ? "< 0.1 ms" : duration(best), counted(lane.finish));
  }

  #drawBars(): void {
    const longest = Math.max(1e-9, ...this.#lanes.map((lane) => lane.millis));
    for (const { bar, millis, finish } of this.#lanes)
      bar.style.width = millis || finish ? `max(3px, ${(100 * millis) / longest}%)` : "0";
  }

  #judge(lanes: Lane[], generations: bigint): RaceResult[] {
    const finishes = lanes.flatMap(({ finish }) => finish ?? []);
    const agree = new Set(finishes.map(({ fingerprint }) => fingerprint)).size <= 1;
    const reached = `${grouped(finishes[0]?.population ?? 0)} cells after ${grouped(generations)} generations.`;
    const who =
      finishes.length === lanes.length ? `All ${finishes.length} engines` : `The ${finishes.length} that finished`;
    const verdicts = [
      lanes.length ? "No engine finished." : "Pick an engine or two first.",
      `One engine finished, with ${reached}`,
    ];
    setText(
      this.#verdict,
      agree
        ? (verdicts[finishes.length] ?? `✓ ${who} reached the same ${reached}`)
        : "The engines reached different cells. That is a bug in Quadlife.",
    );
    const results = lanes.map(({ engine, millis, finish }) => ({
      engine,
      milliseconds: finish && millis,
      population: finish?.population ?? null,
    }));
    this.host.dispatchEvent(new CustomEvent("finish", { detail: { results, agree } }));
    return results;
  }
}
