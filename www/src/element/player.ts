// Playing, seeking and drawing frames. Everything that touches the board waits its turn here.

import { fromFailure } from "../protocol/errors";
import type { Frame, FrameRequest } from "../protocol/index";
import type { End } from "./marks";
import { Pace, type Speed } from "./pace";
import { Remote } from "./remote";

export type Scenery = Omit<FrameRequest, "goal" | "millis" | "hurried">;

/** What a player needs from its element. */
export interface Stage {
  scenery(): Scenery;
  show(frame: Frame, scenery: Scenery): void;
  /** Playing began or ended, or a seek did. */
  changed(): void;
  report(error: unknown): void;
  speed(): Speed;
  end(): End | null;
}

const LAST_GENERATION = 2n ** 63n - 1n;

/** The players that want the worker now. They share a frame's time, so a heavy one cannot starve the rest. */
const busy = new Set<Player>();

function slice(): number {
  return Math.max(3, 12 / Math.max(1, busy.size));
}

export class Player {
  readonly remote = new Remote();
  readonly pace = new Pace();
  /** As last drawn. */
  frame: Frame | null = null;
  playing = false;
  /** The seek under way, once it has taken long enough to notice. */
  seeking: { from: bigint; goal: bigint } | null = null;
  #visible = false;
  #turn: Promise<unknown> = Promise.resolve();
  #cancellations = 0;
  /** Playing keeps one goal until it is reached, so that HashLife can finish the jump it began. */
  #goal: bigint | null = null;
  #isTickDue = false;
  #isStale = false;

  constructor(private readonly stage: Stage) {
    this.remote.onLoss = () => this.redraw();
  }

  get generation(): bigint {
    return this.frame?.generation ?? 0n;
  }

  /** Runs `task` after all that was asked before it. */
  enqueue<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(task);
    this.#turn = result.catch(() => {});
    return result;
  }

  /** Stops every seek asked for so far, after the slice in hand. */
  cancel(): void {
    this.#cancellations++;
  }

  /** A test for whether `cancel` has been called since now. */
  cancellation(): () => boolean {
    const before = this.#cancellations;
    return () => this.#cancellations !== before;
  }

  /** Only from within a turn. */
  async runTo(goal: bigint, isCancelled: () => boolean): Promise<bigint> {
    const from = this.generation;
    let shownAt = performance.now();
    busy.add(this);
    try {
      for (;;) {
        const frame = await this.draw(goal, performance.now() - shownAt < 80);
        if (frame?.generation === goal) break;
        if (isCancelled()) {
          if (!frame) await this.draw();
          break;
        }
        if (frame) {
          [shownAt, this.seeking] = [performance.now(), { from: from < goal ? from : frame.earliest, goal }];
          this.stage.changed();
        }
      }
      return this.generation;
    } finally {
      [this.seeking, this.#goal] = [null, null];
      this.#refresh();
    }
  }

  /** Works towards `goal` for one slice, and draws. Only from within a turn. */
  async draw(goal: bigint | null = null, hurried = false): Promise<Frame | null> {
    const scenery = this.stage.scenery();
    const frame = await this.remote.call("frame", { ...scenery, goal, millis: slice(), hurried });
    if (frame) this.stage.show(frame, scenery);
    if (frame?.failure) throw fromFailure(frame.failure);
    return frame;
  }

  /** Draws again soon, however often it is called. */
  redraw(): void {
    this.#isStale = true;
    this.#schedule();
  }

  setPlaying(playing: boolean): void {
    this.playing = playing;
    this.#refresh();
  }

  setVisible(visible: boolean): void {
    if (visible === this.#visible) return;
    this.#visible = visible;
    this.#refresh();
  }

  /** Forgets the goal that playing had, after the board or the speed changed under it. */
  replan(): void {
    this.#goal = null;
  }

  #refresh(): void {
    if (this.playing && this.#visible) busy.add(this);
    else busy.delete(this);
    this.#goal = null;
    this.pace.restart(this.generation);
    this.#schedule();
    this.stage.changed();
  }

  #schedule(): void {
    if (this.#isTickDue || !this.#visible || !this.frame || !(this.playing || this.#isStale)) return;
    this.#isTickDue = true;
    requestAnimationFrame(async () => {
      await this.enqueue(() => this.#tick()).catch((error) => {
        this.setPlaying(false);
        this.stage.report(error);
      });
      this.#isTickDue = false;
      this.#schedule();
    });
  }

  async #tick(): Promise<void> {
    if (!this.#visible || !this.frame) return;
    const [from, end, isFirstTry] = [this.generation, this.stage.end(), this.#goal === null];
    if (this.playing && isFirstTry) {
      const due = this.pace.due(this.stage.speed());
      const last = end && from < end.at ? end.at : LAST_GENERATION + BigInt(from === LAST_GENERATION);
      if (due > 0n)
        this.#goal = end?.again != null && from >= end.at ? end.again : from + due < last ? from + due : last;
    }
    const goal = this.#goal;
    if (goal === null && !this.#isStale) return;
    this.#isStale = false;
    await this.draw(goal);
    if (goal === null) return;
    const arrived = this.generation === goal;
    this.pace.record(this.generation, arrived, isFirstTry);
    if (arrived) this.#goal = null;
    if (arrived && goal === end?.at && end.again === null) this.setPlaying(false);
  }
}
