// Moving through time, and drawing frames.

import type { Frame, Gesture, Run } from "../../shared/protocol/calls";
import { fromFailure, LAST_GENERATION, lifeError, sentence } from "../../shared/protocol/errors";
import type { Shot, Size } from "../../shared/protocol/view";
import { Pace, SLICE } from "./pace";
import type { Parts } from "./parts";
import { newGesture } from "./remote-board";
import { restOf } from "./state";
import type { Aim } from "./viewpoint";

/** The players that want the worker now. They share a frame's time, so a heavy one cannot starve the rest. */
const busy = new Set<Player>();

function sliceMillis(): number {
  return Math.max(3, SLICE / Math.max(1, busy.size));
}

/** A run to a generation shows where it has got to this often. */
const BETWEEN_PICTURES = 80;

export type Goal = Omit<Run, "millis">;

/** A frame that has not been shown yet, with what it was asked for under. */
export interface Taken {
  frame: Frame;
  size: Size;
  aim: Aim;
  isRun: boolean;
}

/** A script's waypoints, some of which the board waits at. */
export interface Tour {
  waited: Shot["waited"];
  /** How far playing may go towards `goal` now. */
  limit(from: bigint, goal: bigint): bigint;
}

/** Draws a slice of `run`. A group has one for each of its boards, which draws them all. */
type Draw = (run: Goal | null, isHurried: boolean) => Promise<Frame | null>;

/** What a group of synced boards does to each of them. */
export type Member = Pick<Player, "drawWith" | "take" | "adopt" | "stopRuns" | "setPlaying" | "setVisible">;

export class Player {
  readonly pace = new Pace();
  /** As last drawn. */
  frame: Frame | null = null;
  tour: Tour | null = null;
  #drawTogether: Draw | null = null;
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
    events.on("probe", () => (settings.overlay || board.status?.tools?.held || this.#drawTogether) && this.redraw());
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

  /** Leaves all drawing to a group, or with `null` takes it back. */
  drawWith(draw: Draw | null): void {
    this.#drawTogether = draw;
  }

  /** At once, and not in order with what has been asked for: a follower only mirrors its leader. */
  setPlaying(isPlaying: boolean): void {
    this.parts.machine.send({ what: isPlaying ? "play" : "pause" });
  }

  /** All that decides what the next frame shows. */
  shot(): Shot {
    const { viewpoint, settings, machine } = this.parts;
    const { size, aim, probe, showsCursor, forecast, heldAt, marks, isToured } = viewpoint;
    const { overlay, tint } = settings;
    const palette = settings.recoloured(viewpoint.palette);
    return {
      size,
      camera: aim.wanted,
      aimedAt: aim.generation,
      waited: this.tour?.waited,
      isToured,
      slow: settings.slow && { ...settings.slow, substep: this.parts.substeps.index },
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
        marks: marks.list,
        lit: marks.lit,
        sparesCells: !machine.isPlaying || settings.flag("slow"),
      },
    };
  }

  /** Does a slice of `run`, and draws. Only from within a turn. */
  async draw(run: Goal | null = null, isHurried = false): Promise<Frame | null> {
    if (this.#drawTogether) return this.#drawTogether(run, isHurried);
    const taken = await this.take(this.shot(), run, isHurried);
    return taken ? this.adopt(taken)() : null;
  }

  /** The first part of drawing, which the reader does not see. */
  async take(shot: Shot, run: Goal | null, isHurried: boolean): Promise<Taken | null> {
    const { board, viewpoint, settings } = this.parts;
    const isAloneFlatOut = this.#isFlatOut && busy.size === 1;
    const [{ aim }, millis, began] = [
      viewpoint,
      isAloneFlatOut ? this.pace.flatOutSlice : sliceMillis(),
      performance.now(),
    ];
    this.#needsFrame = false;
    const [isChecked, knownExplanation] = [settings.flag("check"), this.parts.substeps.explanation?.id];
    const request = { ...shot, run: run && { ...run, millis }, isHurried, isChecked, knownExplanation };
    const frame = await board.remote.call("frame", request);
    if (!frame) this.#needsFrame = true;
    else if (isAloneFlatOut && run && frame.generation !== run.goal)
      this.pace.recordShowing(performance.now() - began - millis);
    return frame && { frame, size: shot.size, aim, isRun: run !== null };
  }

  /** Makes a frame the present one. Returns the way to tell of that, which throws if the frame has a failure. */
  adopt({ frame, size, aim, isRun }: Taken): () => Frame {
    const [{ board, viewpoint, machine, events, notice }, before] = [this.parts, this.frame];
    this.frame = board.status = frame;
    this.parts.substeps.adopt(frame, before);
    // Until `gen` is reached the camera stays open, so that it fits the pattern as it is there.
    viewpoint.shown(frame.camera, frame.generation, isRun && machine.state.is === "opening" ? null : aim);
    return () => {
      if (frame.mismatch && isRun) notice.show("failure", sentence(frame.mismatch.message));
      events.emit("frame", { frame, before, size });
      if (frame.overlayFault && (frame.overlayFault !== before?.overlayFault || frame.id !== before.id))
        notice.report(lifeError("argument", frame.overlayFault));
      if (frame.failure) throw fromFailure(frame.failure);
      return frame;
    };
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
        if (frame && (frame.generation === goal || frame.mismatch || this.#isLed || signal.aborted))
          return frame.generation;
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

  /** Whether another board has its clock. */
  get #isLed(): boolean {
    return this.parts.viewpoint.leader !== this.parts.viewpoint;
  }

  get #isStepping(): boolean {
    return this.#isVisible && !this.#isLed && this.parts.machine.state.is === "playing";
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

  /** The generations that playing owes. In slow motion there are none until the substeps run out. */
  #due(): bigint {
    const { settings, substeps } = this.parts;
    if (!settings.slow) return this.pace.due(settings.speed, settings.stride);
    return substeps.moveBy(Number(this.pace.due(settings.speed, 1))) ? 0n : substeps.generations;
  }

  /** Resolves to whether the engine had more to do than time to do it in. */
  async #tick(): Promise<boolean> {
    const [{ board, stops, machine }, playing] = [this.parts, this.#playing];
    if (!this.#wantsTick || !board.status) return false;
    const { generation: from, start } = board.status;
    const [end, isFirstTry] = [stops.end(from, start), playing.goal === null];
    const due = this.#isStepping && isFirstTry ? this.#due() : 0n;
    if (due > 0n) {
      // At the last generation the goal lies one beyond, so that the engine says why it must stop.
      const last = end && from < end.at ? end.at : LAST_GENERATION + BigInt(from === LAST_GENERATION);
      const goal = end?.again != null && from >= end.at ? end.again : from + due < last ? from + due : last;
      playing.goal = this.tour?.limit(from, goal) ?? goal;
    }
    const { gesture, goal } = playing;
    if (goal === null) {
      if (this.#needsFrame) await this.draw();
      return false;
    }
    const { generation, working, mismatch } = (await this.draw({ gesture, goal })) as Frame;
    const hasArrived = generation === goal;
    this.pace.record(generation, hasArrived, isFirstTry);
    // Only an engine that jumps needs to keep its goal. For the others, the little that is left of one would waste a frame.
    const jumps = ["gosper", "hashlife", "streamlife"].includes(working);
    if (hasArrived || (this.#isFlatOut && !jumps && generation > from && goal !== end?.again)) this.replan();
    if (mismatch || (hasArrived && goal === end?.at && end.again === null)) machine.send({ what: "pause" });
    return !(hasArrived && isFirstTry);
  }
}
