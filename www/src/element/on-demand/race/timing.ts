// Timing one engine on one pattern.

import type { Lap, Source } from "../../../shared/protocol/calls";
import type { Remote } from "../../controller/remote";

/** The lane in which `simd` has every thread. In all others, an engine has one. */
export const THREADS = "threads";

/** Short runs are repeated for this long, since the first pays for compiling the code. */
const ENOUGH = 250;

/** A browser's clock may move in steps of a tenth of this, or of all of it. */
const COARSEST_TICK = 1;

export interface Course {
  source: Source;
  rule: string | null;
  generations: bigint;
  /** Generations that come first, and are not timed. */
  untimed: bigint;
  /** An engine is stopped after this many milliseconds. */
  patience: number;
}

export interface Timed {
  millis: number;
  generations: bigint;
  /** `null` if it is still running, or was stopped. */
  finish: Lap["finish"];
}

export function duration(millis: number): string {
  if (millis < 0.1) return "< 0.1 ms";
  return millis >= 1000 ? `${(millis / 1000).toFixed(2)} s` : `${millis.toFixed(millis < 100 ? 1 : 0)} ms`;
}

/** The best of a few runs, or their mean where the clock is too coarse for a best. `progress` hears of the first. */
export async function time(
  remote: Remote,
  engine: string,
  { source, rule, generations, untimed, patience }: Course,
  signal: AbortSignal,
  progress: (soFar: Timed) => void,
): Promise<Timed> {
  const [isHelped, times, began] = [engine === THREADS, [] as number[], performance.now()];
  let finish: Lap["finish"] = null;
  const isEnough = (): boolean =>
    signal.aborted || times.length === 12 || sum(times) > ENOUGH || performance.now() - began > 4 * ENOUGH;
  while (!finish || !isEnough()) {
    await remote.call("startLap", source, rule, isHelped ? "simd" : engine, generations, untimed);
    let lap: Lap = { millis: 0, generations: 0n, finish: null };
    while (!lap.finish) {
      const slice = await remote.call("lap", 20, isHelped);
      lap = { ...slice, millis: lap.millis + slice.millis };
      if (finish || lap.finish) continue;
      if (signal.aborted || lap.millis > patience) return lap;
      progress(lap);
    }
    finish = lap.finish;
    times.push(lap.millis);
  }
  const best = Math.min(...times);
  return {
    millis: best > COARSEST_TICK ? best : sum(times.slice(1)) / (times.length - 1) || best,
    generations,
    finish,
  };
}

function sum(numbers: number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0);
}
