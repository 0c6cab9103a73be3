// All that is behind one <quad-life>: its parts, and what its attributes and methods do to them.

import { lifeError } from "../protocol/errors";
import type { Frame, Source } from "../protocol/index";
import { Cursor } from "./cursor";
import { Gestures, type Tool } from "./gestures";
import { handleKey } from "./keys";
import { LiveAttributes } from "./live-attributes";
import { Loader } from "./loader";
import { type End, Marks } from "./marks";
import type { Speed } from "./pace";
import { Pencil } from "./pencil";
import { Player, type Scenery, type Stage } from "./player";
import { unwatch, watch } from "./presence";
import { type Name, Settings } from "./settings";
import { Shell } from "./shell";
import { sourceOf, watchText } from "./source";
import { Viewport } from "./viewport";

export class Widget implements Stage {
  readonly settings: Settings;
  readonly player = new Player(this);
  readonly call = this.player.remote.call;
  readonly loader: Loader;
  readonly viewport = new Viewport((why) => this.#viewChanged(why));
  readonly gestures: Gestures;
  readonly shell: Shell;
  readonly marks: Marks;
  readonly live = new LiveAttributes(this);
  readonly cursor = new Cursor(this);
  /** For the page, which listens to more than the public events. */
  readonly signals = new EventTarget();
  /** What a press does where the board is editable. `null` pans. */
  tool: Tool | null = new Pencil(this);
  forecast = 1_000_000n;
  #ready: Promise<void> | null = null;
  #loads = 0;
  #loadsUnderWay = 0;
  #isReachingGen = false;
  #isQuiet = false;
  #wasPlaying = false;
  #latestSource: "src" | "pattern" = "src";
  #lastTried: Source | null = null;
  #farewell: number | undefined;

  constructor(readonly host: HTMLElement) {
    this.settings = new Settings(host);
    this.marks = new Marks(this.settings);
    this.loader = new Loader(this.settings, this.call);
    this.gestures = new Gestures(this.viewport, {
      tool: () => this.activeTool,
      hover: (cell) => this.cursor.point(cell, false),
    });
    this.shell = new Shell(this);
    this.viewport.element.addEventListener("keydown", (event) => handleKey(this, event));
    watchText(host, () => this.#reload());
    this.player.remote.restore = async (call) => {
      const request = { ...this.scenery(), goal: this.player.frame?.generation ?? null, millis: 10, hurried: true };
      const isCancelled = this.player.cancellation();
      let isThere = !(await this.loader.reopen(call)) || request.goal === null;
      while (!isThere && !this.isLoading && !isCancelled()) isThere = (await call("frame", request)) !== null;
    };
  }

  connect(): void {
    clearTimeout(this.#farewell);
    const seen = (visible: boolean): void => {
      if (!visible && !document.hidden) this.viewport.element.blur();
      this.player.setVisible(visible);
    };
    watch(this.host, { near: () => this.ready, seen, restyle: () => this.shell.restyle() });
    this.shell.arrange();
  }

  disconnect(): void {
    unwatch(this.host);
    // Frameworks move elements, so wait to see whether this one comes back. If it does later, it is rebuilt.
    this.#farewell = setTimeout(() => {
      this.player.cancel();
      this.player.enqueue(async () => this.host.isConnected || this.player.remote.release());
    }, 100);
  }

  get isLoading(): boolean {
    return this.#loadsUnderWay > 0;
  }

  get ready(): Promise<void> {
    return this.#ready ?? this.#loadOwnSource();
  }

  #loadOwnSource(): Promise<void> {
    // After a pause, so that attributes set together are read together.
    return this.load(
      Promise.resolve().then(() => sourceOf(this.host, this.#latestSource)),
      true,
    );
  }

  #reload(): void {
    if (this.#ready) this.#loadOwnSource();
  }

  /** A source that the element's own markup names also gets `gen` and `autoplay`. On failure the board stays as it was. */
  load(source: Source | Promise<Source>, isOwn = false): Promise<void> {
    this.player.cancel();
    const [number, isCancelled, before] = [++this.#loads, this.player.cancellation(), this.#ready];
    const fetched = Promise.resolve(source);
    // A slow download must not hold up the load that replaces it.
    const replaced = new Promise<null>((resolve) =>
      queueMicrotask(() => this.signals.addEventListener("loading", () => resolve(null), { once: true })),
    );
    this.signals.dispatchEvent(new CustomEvent("loading", { detail: isOwn }));
    const loading = this.player.enqueue(async () => {
      const found = await Promise.race([fetched, replaced]);
      if (found && (number === this.#loads || !isOwn)) await this.#open(found, isOwn, isCancelled);
    });
    this.#loadsUnderWay++;
    this.attempt(loading);
    loading.catch(() => {}).then(() => this.#loadsUnderWay--);
    fetched.catch(() => {});
    const outcome = loading.then(() => (number === this.#loads || !isOwn ? undefined : this.ready));
    this.#ready = isOwn
      ? outcome
      : outcome.catch(() => before ?? (number === this.#loads ? this.#loadOwnSource() : undefined));
    for (const promise of [outcome, this.#ready]) promise.catch(() => {});
    return outcome;
  }

  async #open(source: Source, isOwn: boolean, isCancelled: () => boolean): Promise<void> {
    const { settings, player, viewport } = this;
    const covered = isOwn ? this.live.take() : [];
    this.#lastTried = source;
    if (player.frame) await this.call("begin").catch(() => {});
    const loaded = await this.loader.open(source, settings.text("rule")).catch((error) => {
      if (player.frame) this.live.putBack(covered);
      this.signals.dispatchEvent(new Event("refused"));
      throw error;
    });
    settings.adopt(loaded);
    this.shell.clearNotice();
    this.shell.arrange();
    for (const name of ["overlay", "theme", "controls", "speed", "zoom", "x", "y"] as const) this.check(name);
    await this.loader.chooseEngine().catch((error) => this.report(error));
    await this.readMarks();
    viewport.measure();
    [viewport.wanted, viewport.isMoved, this.cursor.cell, this.#isReachingGen] = [settings.camera, false, null, true];
    player.replan();
    try {
      const { gen } = this.marks;
      if (isOwn && gen !== undefined) await player.runTo(gen, isCancelled).catch((error) => this.report(error));
    } finally {
      this.#isReachingGen = false;
    }
    await player.draw();
    if (!player.playing) await this.autoplay();
    this.emit("load", { warnings: loaded.warnings });
  }

  async autoplay(): Promise<void> {
    if (!this.settings.flag("autoplay") || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    await this.call("begin");
    this.player.setPlaying(true);
  }

  check(name: Name): void {
    const fault = this.settings.fault(name);
    if (fault) this.report(fault);
  }

  readMarks(): Promise<void> {
    return this.marks.read((text) => this.call("parseGeneration", text).catch((error) => void this.report(error)));
  }

  attributeChanged(name: Name): void {
    if (name === "src" || name === "pattern") {
      this.#latestSource = name;
      this.#reload();
      return;
    }
    if (this.host.isConnected) this.shell.arrange();
    if (!this.#ready || this.#isQuiet) return;
    const applied = this.live.note(name);
    this.#ready = this.#ready.then(() => applied);
    this.#ready.catch(() => {});
  }

  /** Loads again what failed to load. */
  retry(): void {
    if (this.#lastTried) this.load(this.#lastTried, true);
  }

  /** Sets attributes that describe the board as it is, or as a load is about to make it. */
  quietly(change: () => void): void {
    this.#isQuiet = true;
    change();
    this.#isQuiet = false;
  }

  /** Waits its turn behind the first load, and starts that load if the element is still lazy. */
  whenLoaded<T>(task: () => Promise<T>): Promise<T> {
    void this.ready;
    return this.player.enqueue(async () => {
      if (!this.player.frame) throw this.shell.failure ?? lifeError("argument", "no pattern is loaded");
      return task();
    });
  }

  /** As `whenLoaded`, for a task that changes no cell, and so need not wait for a long run to end. */
  read<T>(task: () => Promise<T>): Promise<T> {
    return this.player.seeking ? task() : this.whenLoaded(task);
  }

  play(): Promise<void> {
    return this.whenLoaded(async () => {
      if (this.player.playing) return;
      await this.call("begin");
      const { generation, start } = this.player.frame as Frame;
      const home = this.marks.home(start);
      // Like a video that has ended.
      if (this.end()?.at === generation && home < generation) await this.player.runTo(home, this.player.cancellation());
      this.player.setPlaying(true);
    });
  }

  pause(): Promise<void> {
    void this.ready;
    // A pause before the first frame is meant for `autoplay`, so `gen` is given a second to arrive.
    if (this.player.frame) this.player.cancel();
    else setTimeout(() => this.#isReachingGen && this.player.cancel(), 1000);
    if (this.player.playing) this.player.setPlaying(false);
    // Again in its turn, in case a `play()` is waiting before it.
    return this.player.enqueue(async () => this.player.setPlaying(false));
  }

  /** Resolves to the generation reached. A seek that `continues` is part of the last undo step. */
  seek(goal: (frame: Frame) => bigint, continues = false): Promise<bigint> {
    void this.ready;
    const isCancelled = this.player.cancellation();
    return this.whenLoaded(async () => {
      if (!continues) await this.call("begin");
      return this.player.runTo(goal(this.player.frame as Frame), isCancelled);
    });
  }

  goto(generation: bigint, continues = false): Promise<bigint> {
    void this.ready;
    this.player.cancel();
    return this.seek(() => generation, continues);
  }

  reset(): Promise<bigint> {
    void this.ready;
    this.player.cancel();
    return this.seek(({ start }) => start);
  }

  /** Runs a change to the cells in its turn, then draws, saves and tells of it. */
  edit(change: () => Promise<unknown>): Promise<void> {
    this.player.cancel();
    return this.whenLoaded(async () => {
      const { failure } = this.shell;
      await change();
      if (failure && failure === this.shell.failure) this.shell.clearNotice();
      this.player.replan();
      await this.player.draw();
      this.emit("edit", { generation: this.player.generation });
      await this.save();
    });
  }

  /** Keeps the starting point, and hands the page its text. */
  async save(): Promise<void> {
    this.signals.dispatchEvent(new CustomEvent("saved", { detail: await this.loader.save() }));
  }

  /** For what the reader does: a failure is shown, and the outcome announced. */
  byHand(action: Promise<unknown>): void {
    if (this.player.frame && this.shell.failure) this.shell.clearNotice();
    this.attempt(action.then(() => this.shell.announce()));
  }

  togglePlaying(): void {
    this.byHand(this.player.playing || this.player.seeking ? this.pause() : this.play());
  }

  stepByHand(by: bigint): void {
    if (this.player.playing) this.pause();
    this.byHand(this.seek(({ generation, earliest }) => generation + (generation === earliest && by < 0n ? 0n : by)));
  }

  fit(): void {
    [this.viewport.wanted, this.viewport.isMoved] = [{}, false];
    this.player.redraw();
  }

  get activeTool(): Tool | null {
    return this.settings.flag("editable") && this.player.frame ? this.tool : null;
  }

  #viewChanged(why: "size" | "pan" | "zoom"): void {
    if (why === "size" && !this.viewport.isMoved && !this.player.playing) this.viewport.wanted = this.settings.camera;
    if (why === "pan" && this.settings.flag("follow")) this.host.setAttribute("follow", "false");
    this.player.redraw();
  }

  emit(type: string, detail?: unknown): void {
    this.host.dispatchEvent(new CustomEvent(type, { detail }));
  }

  attempt(action: Promise<unknown>): void {
    action.catch((error) => this.report(error));
  }

  report(error: unknown): void {
    const failure = error instanceof Error ? error : new Error(String(error));
    this.shell.showFailure(failure);
    this.host.dispatchEvent(
      Object.assign(new CustomEvent("error", { detail: failure }), { error: failure, message: failure.message }),
    );
  }

  scenery(): Scenery {
    const { settings, viewport, cursor, forecast, loader } = this;
    const zooms = !viewport.isMoved && settings.camera.zoom === undefined;
    const palette = { ...this.shell.palette, ...(this.host.hasAttribute("theme") ? {} : settings.colours) };
    return {
      size: viewport.size,
      camera: viewport.wanted,
      follow: settings.flag("follow") ? { zooms, eases: this.player.playing } : null,
      drift: settings.drift,
      look: {
        palette,
        grid: settings.flag("grid"),
        overlay: loader.overlay,
        labels: settings.labels,
        probe: cursor.cell,
        showsCursor: cursor.isShown,
        forecast,
      },
    };
  }

  show(frame: Frame, { size, camera }: Scenery): void {
    const before = this.player.frame;
    this.player.frame = frame;
    // While `gen` is being reached the camera stays open, so that it fits the pattern as it is there.
    this.viewport.show(frame, size, this.#isReachingGen ? null : camera);
    this.shell.updateForFrame();
    this.signals.dispatchEvent(new Event("frame"));
    if (before?.generation !== frame.generation)
      this.emit("generation", { generation: frame.generation, population: frame.population });
  }

  changed(): void {
    this.shell.update();
    this.signals.dispatchEvent(new Event("state"));
    if (this.#wasPlaying === this.player.playing) return;
    this.#wasPlaying = this.player.playing;
    this.emit(this.#wasPlaying ? "play" : "pause");
  }

  speed(): Speed {
    return this.settings.speed;
  }

  end(): End | null {
    return this.marks.end(this.player.generation, this.player.frame?.start ?? 0n);
  }
}
