// Calling an author's engine for the wasm. All that comes back is checked, and all that is thrown becomes a LifeError.

import type { Inspection } from "../../generated/types";
import { lifeError } from "../protocol/errors";
import { engineFault } from "./faults";
import type { Engine, EngineClass, EnginePen, EngineRule, EngineView } from "./types";

/** Milliseconds. Listing the cells after a slice takes about as long as one generation, so a slice has several. */
const SLICE = 4;

/** An inspector has room for about this much. */
const [MOST_ROWS, LONGEST_TEXT] = [40, 400];

export function brief(value: unknown): string {
  return String(value ?? "").slice(0, LONGEST_TEXT);
}

/** An engine's class, under its name. */
export class Author {
  /** The time that all its instances have spent in `step`, which is what a race counts. */
  millis = 0;
  /** The one that was built last. */
  latest: Engine | null = null;

  constructor(
    readonly name: string,
    readonly Engine: EngineClass,
  ) {
    if (typeof Engine !== "function")
      throw lifeError("engine", `“${name}” should be a class, and a module's default export`);
  }

  /** `numbers` is x and y in turn. */
  build(numbers: Float64Array, rule: EngineRule, generation: bigint): Running {
    const cells = Array.from({ length: numbers.length / 2 }, (_, i): [number, number] => [
      numbers[2 * i] as number,
      numbers[2 * i + 1] as number,
    ]);
    const engine = guarded(this.name, "in its constructor", () => new this.Engine(cells, rule));
    const lacked = (["step", "cells"] as const).find((method) => typeof engine[method] !== "function");
    if (lacked) throw lifeError("engine", `“${this.name}” has no ${lacked}() method`);
    this.latest = engine;
    return new Running(this, engine, generation);
  }
}

function guarded<T>(name: string, doing: string | (() => string), work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    throw engineFault(name, typeof doing === "string" ? doing : doing(), thrown);
  }
}

export class Running {
  constructor(
    private readonly author: Author,
    private readonly engine: Engine,
    private generation: bigint,
  ) {}

  #call<T>(method: string, work: () => T): T {
    return guarded(this.author.name, () => `in ${method}() at generation ${this.generation}`, work);
  }

  /** Makes at least one generation and at most `most`, and says how many. */
  run(most: number): number {
    const began = performance.now();
    let [done, elapsed] = [0, 0];
    this.#call("step", () => {
      while (done < most && elapsed < SLICE) {
        this.generation++;
        if ((this.engine.step() as unknown) instanceof Promise) throw "it must not be async";
        [done, elapsed] = [done + 1, performance.now() - began];
      }
    });
    this.author.millis += elapsed;
    return done;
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
    try {
      this.engine.free?.();
    } catch (thrown) {
      // Its board has moved on, so only the console can be told.
      console.error(engineFault(this.author.name, "in free()", thrown));
    }
  }
}
