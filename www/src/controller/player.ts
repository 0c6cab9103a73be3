// Moving through time, and drawing frames.

import type { Frame, Gesture, Run } from "../protocol/calls";
import { fromFailure, LAST_GENERATION, lifeError } from "../protocol/errors";
import type { Shot } from "../protocol/view";
import { Pace, SLICE } from "./pace";
import type { Parts } from "./parts";
import { newGesture } from "./remote-board";
import { restOf } from "./state";

/** The players that want the worker now. They share a frame's time, so a heavy one cannot starve the rest. */
const busy = new Set<Player>();

function sliceMillis(): number {
  return Math.max(3, SLICE / Math.max(1, busy.size));
}

/** A run to a generation shows where it has got to this often. */
const BETWEEN_PICTURES = 80;

export class Player {
  readonly pace = new Pace();
  /** As last drawn. */
  frame: Frame | null = null;
  #isVisible = false;
  /** Aborting it stops every run asked for so far, after the slice in hand. */
  #runs = new AbortController();
  /** The signal of the run under way. */
  #running: AbortSignal | null = null;
  /** The spell of playing. It keeps one goal until that is reached, so that HashLife can finish the jump it began. */
  #playing: { gesture: Gesture; goal: bigint | null } = { gesture: 0, goal: null };
  #isTickDue = false;
  #needsFrame = false;

  constructor(private readonly parts: Parts) {
    const { events, settings, board } = parts;
    events.on("view", () => this.redraw());
    events.on("probe", () => (settings.overlay || board.status?.tools?.held) && this.redraw());
    events.on("state", (before) => {
      if (parts.machine.isPlaying && restOf(before) !== "playing") this.#playing.gesture = newGesture();
      this.#restart();
    });
  }

  /** Aborted once a run asked for now should stop. */
  get runSignal(): AbortSignal {
    return this.#runs.signal;
  }

  /** Whether the run under way has been told to stop, and is only finishing its slice. */
  get isRunStopped(): boolean {
    return this.#running?.aborted ?? false;
  }

  stopRuns(): void {
    this.#runs.abort();
    this.#runs = new AbortController();
  }

  /** All that decides what the next frame shows. */
  shot(): Shot {
    const { viewpoint, settings, machine } = this.parts;
    const { size, aim, probe, showsCursor, forecast, heldAt } = viewpoint;
    const { overlay, tint } = settings;
    const palette = settings.recoloured(viewpoint.palette);
    return {
      size,
      camera: aim.wanted,
      aimedAt: aim.generation,
      follow: settings.flag("follow") ? { zooms: viewpoint.isFitted && !aim.isPinned, eases: machine.isPlaying } : null,
      look: {
        palette,
        grid: settings.flag("grid"),
        hex: settings.flag("hex"),
        overlay,
        tint,
        probe,
        showsCursor,
        forecast,
        heldAt,
      },
    };
  }

  /** Does a slice of `run`, and draws. Only from within a turn. */
  async draw(run: Omit<Run, "millis"> | null = null, isHurried = false): Promise<Frame | null> {
    const { board, viewpoint, machine, events, notice, settings } = this.parts;
    const [shot, { aim }] = [this.shot(), viewpoint];
    const isAloneFlatOut = this.#isFlatOut && busy.size === 1;
    const [millis, began] = [isAloneFlatOut ? this.pace.flatOutSlice : sliceMillis(), performance.now()];
    this.#needsFrame = false;
    const frame = await board.remote.call("frame", {
      ...shot,
      run: run && { ...run, millis },
      isHurried,
      isChecked: settings.flag("check"),
    });
    if (!frame) {
      this.#needsFrame = true;
      return null;
    }
    if (isAloneFlatOut && run && frame.generation !== run.goal)
      this.pace.recordShowing(performance.now() - began - millis);
    const before = this.frame;
    this.frame = board.status = frame;
    // Until `gen` is reached the camera stays open, so that it fits the pattern as it is there.
    viewpoint.shown(frame.camera, frame.generation, run && machine.state.is === "opening" ? null : aim);
    events.emit("frame", { frame, before, size: shot.size });
    if (frame.overlayFault && (frame.overlayFault !== before?.overlayFault || frame.id !== before.id))
      notice.report(lifeError("argument", frame.overlayFault));
    if (frame.failure) throw fromFailure(frame.failure);
    return frame;
  }

  /** Resolves to the generation reached, which is short of `goal` if `signal` stopped it. Only from within a task. */
  async runTo(gesture: Gesture, goal: bigint, signal: AbortSignal): Promise<bigint> {
    const { machine, turns, board } = this.parts;
    const [from, isSeek] = [board.status?.generation ?? 0n, machine.state.is !== "opening"];
    let shownAt = performance.now();
    this.#running = signal;
    machine.send({ what: "seek" });
    try {
      for (;;) {
        const isHurried = performance.now() - shownAt < BETWEEN_PICTURES;
        const frame = await turns.run(() => this.draw({ gesture, goal }, isHurried));
        if (frame && (frame.generation === goal || frame.mismatch || signal.aborted)) return frame.generation;
        if (signal.aborted) return ((await turns.run(() => this.draw())) as Frame).generation;
        if (!frame) continue;
        shownAt = performance.now();
        machine.send({ what: "progress", progress: { from: from < goal ? from : frame.earliest, goal } });
      }
    } finally {
      this.#running = null;
      if (isSeek) machine.send({ what: "finish" });
    }
  }

  autoplay(): void {
    const { settings, surroundings, machine } = this.parts;
    if (settings.flag("autoplay") && !surroundings.prefersReducedMotion()) machine.send({ what: "play" });
  }

  /** Draws again soon, however often it is called. */
  redraw(): void {
    this.#needsFrame = true;
    this.#schedule();
  }

  setVisible(isVisible: boolean): void {
    if (isVisible === this.#isVisible) return;
    this.#isVisible = isVisible;
    this.#restart();
  }

  /** Forgets the goal that playing had, after the board or the speed changed under it. */
  replan(): void {
    this.#playing.goal = null;
  }

  #restart(): void {
    const { machine, board } = this.parts;
    if ("progress" in machine.state || this.#isStepping) busy.add(this);
    else busy.delete(this);
    this.replan();
    this.pace.restart(board.status?.generation ?? 0n);
    this.#schedule();
  }

  get #isStepping(): boolean {
    return this.#isVisible && this.parts.machine.state.is === "playing";
  }

  get #isFlatOut(): boolean {
    return this.#isStepping && this.parts.settings.speed === "max";
  }

  /** A run draws its own frames. */
  get #wantsTick(): boolean {
    const isRunning = "progress" in this.parts.machine.state;
    return this.#isVisible && this.parts.board.status !== null && !isRunning && (this.#isStepping || this.#needsFrame);
  }

  /** If the engine `isBehind`, it is set to work again at once, and steps while the last picture is being shown. */
  #schedule(isBehind = false): void {
    if (this.#isTickDue || !this.#wantsTick) return;
    const { surroundings, turns, machine, notice } = this.parts;
    const tick = async (): Promise<void> => {
      const isBehind = await turns
        .run(() => this.#tick())
        .catch((error) => {
          machine.send({ what: "pause" });
          notice.report(error);
        });
      this.#isTickDue = false;
      this.#schedule(isBehind === true);
    };
    this.#isTickDue = true;
    if (isBehind) tick();
    else surroundings.onNextFrame(tick);
  }

  /** Resolves to whether the engine had more to do than time to do it in. */
  async #tick(): Promise<boolean> {
    const [{ board, stops, settings, machine }, playing] = [this.parts, this.#playing];
    if (!this.#wantsTick || !board.status) return false;
    const { generation: from, start } = board.status;
    const [end, isFirstTry] = [stops.end(from, start), playing.goal === null];
    const due = this.#isStepping && isFirstTry ? this.pace.due(settings.speed) : 0n;
    if (due > 0n) {
      // At the last generation the goal lies one beyond, so that the engine says why it must stop.
      const last = end && from < end.at ? end.at : LAST_GENERATION + BigInt(from === LAST_GENERATION);
      playing.goal = end?.again != null && from >= end.at ? end.again : from + due < last ? from + due : last;
    }
    const { gesture, goal } = playing;
    if (goal === null) {
      if (this.#needsFrame) await this.draw();
      return false;
    }
    const { generation, working, mismatch } = (await this.draw({ gesture, goal })) as Frame;
    const hasArrived = generation === goal;
    this.pace.record(generation, hasArrived, isFirstTry);
    // Only HashLife needs to keep its goal. For the others, the little that is left of one would waste a frame.
    if (hasArrived || (this.#isFlatOut && working !== "hashlife" && generation > from && goal !== end?.again))
      this.replan();
    if (mismatch || (hasArrived && goal === end?.at && end.again === null)) machine.send({ what: "pause" });
    return !(hasArrived && isFirstTry);
  }
}
