// Turning a speed into the next generation to ask for.

/** Generations a second, or as fast as possible. */
export type Speed = number | "max";

/** Past 60 a second, the steps are powers of two a frame. */
export const SPEEDS: Speed[] = [
  1,
  2,
  4,
  8,
  15,
  30,
  ...Array.from({ length: 41 }, (_, power) => 60 * 2 ** power),
  "max",
];

export function nextSpeed(speed: Speed, direction: 1 | -1): Speed {
  const value = (speed: Speed): number => (speed === "max" ? Number.MAX_VALUE : speed);
  const beyond = SPEEDS.filter((other) => direction * (value(other) - value(speed)) > 0);
  return beyond.at(direction > 0 ? 0 : -1) ?? speed;
}

/** The milliseconds of stepping in a frame. */
export const SLICE = 12;

/** Flat out, stepping takes this many times as long as showing the result, up to a length that still answers promptly. */
const [STEPPING_TO_SHOWING, LONGEST_SLICE] = [8, 80];

export class Pace {
  flatOutSlice = SLICE;
  /** Generations a second, as measured. */
  rate = 0;
  #owed = 0;
  #last = 0;
  #leap = 1;
  #doubledAt = 0;
  #since = { time: 0, generation: 0n };

  /** The clock starts now: time spent paused or out of view is not owed. */
  restart(generation: bigint): void {
    this.#last = performance.now();
    this.#since = { time: this.#last, generation };
    [this.#owed, this.#leap, this.rate] = [0, 1, 0];
  }

  /** How many generations are due, in whole strides. An engine that falls behind is not asked to catch up. */
  due(speed: Speed, stride: number): bigint {
    const now = performance.now();
    const seconds = Math.min(now - this.#last, 100) / 1000;
    this.#last = now;
    if (speed === "max") return BigInt(this.#leap * stride);
    // HashLife makes a power of two in one jump.
    const quantum = stride * 2 ** Math.max(0, Math.floor(Math.log2(speed / stride / 60)));
    this.#owed += speed * seconds;
    // Rounding, and not flooring, so that jitter does not make frames take none and two by turns.
    const due = Math.max(0, Math.round(this.#owed / quantum)) * quantum;
    this.#owed -= due;
    return BigInt(due);
  }

  /** Call with the time that a frame took besides its stepping. */
  recordShowing(millis: number): void {
    const wanted = Math.min(Math.max(STEPPING_TO_SHOWING * millis, SLICE), LONGEST_SLICE);
    this.flatOutSlice += (wanted - this.flatOutSlice) / 4;
  }

  /** Call after each frame, with whether it reached its goal. */
  record(generation: bigint, arrived: boolean, wasFirstTry: boolean): void {
    const now = performance.now();
    if (now - this.#since.time > 500) {
      this.rate = (Math.max(0, Number(generation - this.#since.generation)) * 1000) / (now - this.#since.time);
      this.#since = { time: now, generation };
    }
    // Flat out, HashLife would reach the last generation in a second. Long leaps grow slowly enough to watch.
    const mayDouble = this.#leap < 2 ** 10 || (this.#leap < 2 ** 32 && now - this.#doubledAt > 400);
    if (arrived && wasFirstTry && mayDouble) [this.#leap, this.#doubledAt] = [2 * this.#leap, now];
  }
}
