// For `checkEngine`: an author's engine that makes its generations by `substeps()`, and is held to what they say.

import type { Point, Rect } from "../../generated/types";
import { holds } from "../protocol/substeps";
import { readSubstep, substepsOf } from "./substeps";
import type { Engine, EngineClass } from "./types";

/** Throws if a substep's cells are not the ones that generation `next` ends with. */
function stepBySubsteps(engine: Engine, next: bigint): void {
  const substeps = Array.from(substepsOf(engine), (given) => readSubstep(given, next).substep);
  const live = new Set(Array.from(engine.cells(), ([x, y]) => `${x}, ${y}`));
  for (const { writes, cells = [], generation, text } of substeps) {
    if (!writes || generation !== next) continue;
    const isSmall = writes.width * writes.height <= live.size;
    const candidates = isSmall ? cellsIn(writes) : Array.from(engine.cells(), ([x = 0, y = 0]) => ({ x, y }));
    const real = candidates.filter((cell) => holds(writes, cell)).map(({ x, y }) => `${x}, ${y}`);
    const said = new Set(cells.map((cell) => cell.join(", ")));
    const wrong = [...said, ...real].find((cell) => said.has(cell) !== live.has(cell));
    if (wrong) throw `the substep “${text}” is wrong about the cell at ${wrong}`;
  }
}

function cellsIn({ x, y, width, height }: Rect): Point[] {
  return Array.from({ length: width * height }, (_, i) => ({ x: x + (i % width), y: y + Math.floor(i / width) }));
}

export function narrated(Original: EngineClass): EngineClass {
  return class {
    static grids = Original.grids;
    readonly #engine: Engine;
    #generation = 0n;

    constructor(...parameters: ConstructorParameters<EngineClass>) {
      this.#engine = new Original(...parameters);
    }

    step(): void {
      stepBySubsteps(this.#engine, ++this.#generation);
    }

    cells(): ReturnType<Engine["cells"]> {
      return this.#engine.cells();
    }

    free(): void {
      this.#engine.free?.();
    }
  };
}
