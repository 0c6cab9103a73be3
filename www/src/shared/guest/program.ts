// Calling an author's engine for the wasm. All that comes back is checked, and all that is thrown becomes a LifeError.

import type { Inspection, Recording, Rect } from "../../generated/types";
import { lifeError } from "../protocol/errors";
import { engineFault } from "./faults";
import { record } from "./substeps";
import type { Engine, EngineClass, EnginePen, EngineRule, EngineView } from "./types";

/** Milliseconds. Listing the cells after a slice takes about as long as one generation, so a slice has several. */
const SLICE = 4;

/** Milliseconds. While a call of `advance` takes less than this, the next is asked for twice as many generations. */
const QUICK_JUMP = 250;

/** A second instance is stepped up to the board's generation from at most this far back, and for at most this long. */
const CATCHING_UP = { generations: 256n, millis: 500 };

const GRIDS = ["unbounded", "torus", "plane"];

/** An inspector has room for about this much. */
const [MOST_ROWS, LONGEST_TEXT] = [40, 400];

export function brief(value: unknown): string {
  return String(value ?? "").slice(0, LONGEST_TEXT);
}

/** An engine's class, under its name. */
export class Author {
  /** The time that all its instances have spent in `step` and `advance`, which is what a race counts. */
  millis = 0;
  /** The one that was built last. */
  latest: Engine | null = null;

  constructor(
    readonly name: string,
    readonly Engine: EngineClass,
  ) {
    if (typeof Engine !== "function")
      throw lifeError("engine", `“${name}” should be a class, and a module's default export`);
    const { grids = ["unbounded"] } = Engine;
    if (!Array.isArray(grids) || grids.length === 0 || !grids.every((kind) => GRIDS.includes(kind)))
      throw lifeError("engine", `the grids of “${name}” should be a list of any of ${GRIDS.join(", ")}`);
  }

  hasGrid(kind: string): boolean {
    return (this.Engine.grids ?? ["unbounded"]).includes(kind);
  }

  /** `numbers` is x and y in turn. */
  construct(numbers: Float64Array, rule: EngineRule): Engine {
    const cells = Array.from({ length: numbers.length / 2 }, (_, i): [number, number] => [
      numbers[2 * i] as number,
      numbers[2 * i + 1] as number,
    ]);
    const engine = guarded(this.name, "in its constructor", () => new this.Engine(cells, rule));
    const lacked = (["step", "cells"] as const).find((method) => typeof engine[method] !== "function");
    if (lacked) throw lifeError("engine", `“${this.name}” has no ${lacked}() method`);
    return engine;
  }

  build(numbers: Float64Array, rule: EngineRule, generation: bigint): Running {
    this.latest = this.construct(numbers, rule);
    return new Running(this, this.latest, { numbers, rule, generation });
  }
}

/** What an instance was built from. */
interface Origin {
  numbers: Float64Array;
  rule: EngineRule;
  generation: bigint;
}

function guarded<T>(name: string, doing: string | (() => string), work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    throw engineFault(name, typeof doing === "string" ? doing : doing(), thrown);
  }
}

export class Running {
  #generation: bigint;
  /** The most that `advance` is asked for at once. A loop that only calls `step` must not be asked for a billion. */
  #longestJump = 16;
  /** `substeps` makes a generation, so it is called on a second instance, and the board's own stays where it is. */
  #understudy: Running | null = null;

  constructor(
    private readonly author: Author,
    private readonly engine: Engine,
    private readonly origin: Origin,
  ) {
    this.#generation = origin.generation;
  }

  #call<T>(method: string, work: () => T): T {
    return guarded(this.author.name, () => `in ${method}() at generation ${this.#generation}`, work);
  }

  get canJump(): boolean {
    return typeof this.engine.advance === "function";
  }

  /** Makes at least one generation and at most `most`, and says how many. */
  run(most: number): number {
    const began = performance.now();
    let [done, elapsed] = [0, 0];
    while (done < most && elapsed < SLICE) {
      done += this.#move(this.canJump ? Math.min(most - done, this.#longestJump) : 1);
      elapsed = performance.now() - began;
    }
    this.author.millis += elapsed;
    return done;
  }

  #move(count: number): number {
    const began = performance.now();
    this.#generation += BigInt(count);
    this.#call(count > 1 ? "advance" : "step", () => {
      const outcome: unknown = count > 1 ? this.engine.advance?.(count) : this.engine.step();
      if (outcome instanceof Promise) throw "it must not be async";
    });
    if (count < this.#longestJump) return count;
    const isQuick = performance.now() - began < QUICK_JUMP;
    this.#longestJump = isQuick ? Math.min(2 * count, 2 ** 52) : Math.ceil(count / 2);
    return count;
  }

  /** The substeps of the coming generation. If there are more than `most`, only those in `area` are kept. */
  explain(most: number, area: Rect): Recording {
    if (typeof this.engine.substeps !== "function")
      throw lifeError("engine", `“${this.author.name}” has no substeps() method, which slow motion needs`);
    const understudy = this.#takeUnderstudy();
    try {
      const next = ++understudy.#generation;
      const recording = understudy.#call("substeps", () => record(understudy.engine, next, most, area));
      if (recording.extent !== "cut") this.#understudy = understudy;
      return recording;
    } finally {
      if (!this.#understudy) understudy.free();
    }
  }

  /** One with the same past if that is cheap, since an engine may remember such things as what has just changed. */
  #takeUnderstudy(): Running {
    const [last, now, began] = [this.#understudy, this.#generation, performance.now()];
    const isNear = (generation: bigint): boolean => generation <= now && now - generation <= CATCHING_UP.generations;
    const from = (origin: Origin): Running =>
      new Running(this.author, this.author.construct(origin.numbers, origin.rule), origin);
    this.#understudy = null;
    const behind = last && isNear(last.#generation) ? last : isNear(this.origin.generation) ? from(this.origin) : null;
    if (behind !== last) last?.free();
    while (behind && behind.#generation < now && performance.now() - began < CATCHING_UP.millis) behind.#move(1);
    if (behind && behind.#generation === now) return behind;
    behind?.free();
    return from({ ...this.origin, numbers: this.cells(Number.POSITIVE_INFINITY), generation: now });
  }

  /** x and y in turn. */
  cells(most: number): Float64Array {
    return this.#call("cells", () => {
      const [cells, numbers] = [this.engine.cells(), [] as number[]];
      if (!cells?.[Symbol.iterator]) throw "it should return an iterable of [x, y]";
      for (const cell of cells) {
        if (!Number.isSafeInteger(cell?.[0]) || !Number.isSafeInteger(cell[1]))
          throw `each should be [x, y] in whole numbers, and one is ${JSON.stringify(cell)}`;
        if (numbers.push(cell[0] as number, cell[1] as number) > 2 * most) throw `there may be at most ${most}`;
      }
      return Float64Array.from(numbers);
    });
  }

  paint(pen: EnginePen, view: EngineView): void {
    this.#call("paint", () => this.engine.paint?.(pen, view));
  }

  inspect(x: number, y: number): Inspection {
    return this.#call("inspect", () => {
      const { title = `Cell (${x}, ${y})`, text, rows = [] } = this.engine.inspect?.(x, y) ?? {};
      const pairs = [...rows].slice(0, MOST_ROWS).map(([name, value]): [string, string] => [brief(name), brief(value)]);
      return { title: brief(title), verdict: brief(text), rows: pairs, column: null };
    });
  }

  free(): void {
    this.#understudy?.free();
    try {
      this.engine.free?.();
    } catch (thrown) {
      // Its board has moved on, so only the console can be told.
      console.error(engineFault(this.author.name, "in free()", thrown));
    }
  }
}
