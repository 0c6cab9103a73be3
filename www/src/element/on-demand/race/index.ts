// quadlife-race.js: one pattern, or a soup of several sizes, on several engines, timed one at a time in the reader's own
// browser. A <quad-life-race> fetches it when it joins the page.

import { canShare } from "../../../shared/engine/sharing";
import { lifeError, messageOf, sentence } from "../../../shared/protocol/errors";
import { settled } from "../../controller/queue";
import type { Remote } from "../../controller/remote";
import { html, setText, sheet, textButton } from "../../dom";
import { sourceOf } from "../../source";
import { entrants, isOurs, sizesOf, soupOf } from "./card";
import { Lane } from "./lane";
import { plot } from "./plot";
import styles from "./race.css";
import type { RaceResult } from "./result";
import { readTimes, type Times, writeTimes } from "./saved";
import { type Course, duration, THREADS, time } from "./timing";
import { judge } from "./verdict";

export const release = RELEASE;

/** Milliseconds for one engine: on a race's one pattern, and on each size of a sweep. */
const PATIENCE = { alone: 15_000, sweeping: 3000 };

/** In a sweep these are not timed. Every cell is news at first, whatever the engine. */
const SETTLING = 4n;

/** What the element knows, and this script does not. */
export interface Engines {
  isDefined(engine: string): boolean;
  connect(engine: string): Promise<Remote>;
}

function unknown(engine: string): string {
  return `unknown engine “${engine.slice(0, 40)}”: it is not built in, and this page has not defined it`;
}

export class Race {
  #lanes: Lane[] = [];
  #sizes: number[] = [];
  /** What the plot shows: the author's, or else the reader's. */
  #times: Times = new Map();
  readonly #list = html("ul");
  readonly #plot = html("div", { class: "plot", part: "plot" });
  readonly #generations = html("input", { title: "How far each engine runs", autocomplete: "off" });
  readonly #button = textButton(
    "Race",
    "Run each engine in turn",
    // The race shows a failure itself.
    () => (this.#running ? this.stop() : settled(this.start())),
    { class: "primary", part: "button" },
  );
  readonly #verdict = html("p", { role: "status", part: "status" });
  #running: AbortController | null = null;
  /** The engines that the race under way has come to. */
  readonly #raced = new Set<string>();

  /** Fills `frame`, which is in the shadow root of `host`. */
  constructor(
    private readonly host: HTMLElement,
    private readonly frame: HTMLElement,
    private readonly engines: Engines,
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
    frame.replaceChildren(head, this.#plot, this.#list);
    new ResizeObserver(() => this.#draw()).observe(this.#plot);
    this.readAttributes();
  }

  readAttributes(): void {
    const { host } = this;
    this.#generations.value = host.getAttribute("gens") ?? (host.hasAttribute("sizes") ? "100" : "1,000");
    this.#startAfresh(entrants(host));
  }

  #startAfresh(entrants: [engine: string, isPicked: boolean][]): void {
    const { host } = this;
    this.stop();
    this.#lanes = entrants.map((entrant) => new Lane(...entrant));
    this.#list.replaceChildren(...this.#lanes.map((lane) => lane.element));
    try {
      this.#sizes = sizesOf(host);
      this.#showSaved(readTimes(host.getAttribute("results")));
    } catch (error) {
      setText(this.#verdict, sentence(messageOf(error)));
    }
    this.frame.classList.toggle("sweep", this.#sizes.length > 0);
    for (const lane of this.#lanes) if (!this.#knows(lane)) lane.show(null, "–", sentence(unknown(lane.engine)));
    this.#draw();
  }

  /** Any time that an engine has here was its old code's. A race that has not come to it yet can go on. The reader's choices stay. */
  noteDefinition(engine: string): void {
    const lane = this.#lanes.find((lane) => lane.engine === engine);
    if (lane && (!this.#running || this.#raced.has(engine)))
      this.#startAfresh(this.#lanes.map(({ engine, box }) => [engine, box.checked]));
  }

  #knows({ engine }: Lane): boolean {
    return isOurs(engine) || this.engines.isDefined(engine);
  }

  #showSaved(saved: Times): void {
    this.#times = new Map(this.#lanes.map(({ engine }) => [engine, saved.get(engine) ?? []]));
    const isSaved = this.#lanes.some(({ engine }) => saved.has(engine));
    const where = this.host.getAttribute("measured")?.trim() || "the author's machine";
    const words = `Saved results, from ${where}. Press Race to time them in your browser.`;
    setText(this.#verdict, isSaved ? words : "Timed in your browser, one engine at a time.");
    this.frame.classList.toggle("saved", isSaved);
    for (const lane of this.#lanes) {
      const times = saved.get(lane.engine) ?? [];
      if (this.#sizes.length > 0) lane.showSweep(this.#sizes, times);
      else if (times[0] != null) lane.show(times[0], duration(times[0]), "saved");
    }
  }

  stop(): void {
    this.#running?.abort();
  }

  /** Resolves when every picked engine has run, or the race is stopped. */
  async start(): Promise<RaceResult[]> {
    this.stop();
    const running = new AbortController();
    this.#running = running;
    this.#raced.clear();
    setText(this.#button, "Stop");
    setText(this.#verdict, "Racing…");
    try {
      return await this.#race(running.signal);
    } catch (error) {
      setText(this.#verdict, sentence(messageOf(error)));
      this.#report(error);
      throw error;
    } finally {
      if (this.#running === running) {
        this.#running = null;
        setText(this.#button, "Race");
      }
    }
  }

  #report(error: unknown): void {
    this.host.dispatchEvent(new CustomEvent("error", { detail: error }));
  }

  async #race(signal: AbortSignal): Promise<RaceResult[]> {
    // A race that was stopped may still be finishing a slice, so each has lanes of its own.
    this.#lanes = this.#lanes.map(({ engine, box }) => new Lane(engine, box.checked));
    this.#list.replaceChildren(...this.#lanes.map((lane) => lane.element));
    const [shown, times]: [Lane[], Times] = [this.#lanes, new Map(this.#lanes.map(({ engine }) => [engine, []]))];
    this.#times = times;
    this.frame.classList.remove("saved");
    this.#draw();
    const [ours, sizes] = [await this.engines.connect("auto"), sizesOf(this.host)];
    try {
      const [picked, courses] = [shown.filter(({ box }) => box.checked), await this.#courses(ours, sizes)];
      for (const lane of picked) if (!signal.aborted) await this.#runLane(lane, courses, times, signal);
      const lanes = picked.filter((lane) => this.#knows(lane));
      const { agree, words } = judge(lanes, (courses[0] as Course).generations, sizes.length > 0, signal.aborted);
      const strangers = picked.filter((lane) => !this.#knows(lane)).map(({ engine }) => sentence(unknown(engine)));
      if (shown === this.#lanes) setText(this.#verdict, [words, ...strangers].join(" "));
      const results = lanes.flatMap(({ engine, runs, times }) =>
        courses.map((_, i) => ({
          engine,
          milliseconds: times[i] ?? null,
          population: runs[i]?.finish?.population ?? null,
          ...(sizes.length > 0 && { size: sizes[i] }),
        })),
      );
      const saved = writeTimes(new Map(lanes.map(({ engine, times }) => [engine, times])));
      this.host.dispatchEvent(new CustomEvent("finish", { detail: { results, agree, saved } }));
      return results;
    } finally {
      ours.release();
    }
  }

  async #courses(remote: Remote, sizes: number[]): Promise<Course[]> {
    const [{ host }, isSweep] = [this, sizes.length > 0];
    const sources = isSweep ? sizes.map((size) => soupOf(host, size)) : [await sourceOf(host, "src")];
    const [rule, generations] = [
      host.getAttribute("rule"),
      await remote.call("parseGeneration", this.#generations.value),
    ];
    const [untimed, patience] = isSweep ? [SETTLING, PATIENCE.sweeping] : [0n, PATIENCE.alone];
    const courses = sources.map((source) => ({ source, rule, generations, untimed, patience }));
    // A pattern that no engine can open is one failure, not one for each lane.
    await remote.call("startLap", (courses[0] as Course).source, rule, "auto", 0n, 0n);
    return courses;
  }

  async #runLane(lane: Lane, courses: Course[], times: Times, signal: AbortSignal): Promise<void> {
    const [{ engine }, isSweep] = [lane, this.#sizes.length > 0];
    const remote = await this.engines.connect(engine === THREADS ? "simd" : engine);
    this.#raced.add(engine);
    try {
      if (!this.#knows(lane)) throw lifeError("argument", unknown(engine));
      if (engine === THREADS && !canShare())
        throw new Error("a page has several threads only if it is cross-origin isolated");
      for (const course of courses) {
        const run = await time(remote, engine, course, signal, (soFar) => {
          if (!isSweep) lane.showRun(soFar, false);
          this.#draw();
        });
        lane.runs.push(run);
        times.set(engine, lane.times);
        if (isSweep) lane.showSweep(this.#sizes, lane.times);
        else lane.showRun(run, true);
        this.#draw();
        if (!run.finish || signal.aborted) break;
      }
    } catch (error) {
      lane.hasFailed = true;
      lane.show(null, "–", sentence(messageOf(error)));
      if (!isOurs(engine)) this.#report(error);
    } finally {
      remote.release();
    }
  }

  #draw(): void {
    const longest = Math.max(1e-9, ...this.#lanes.map((lane) => lane.millis ?? 0));
    for (const lane of this.#lanes) lane.drawBar(longest);
    if (this.#sizes.length > 0)
      this.#plot.replaceChildren(plot(this.#sizes, this.#times, this.#plot.clientWidth || 600));
  }
}
