// `quadlife/engine`: the engine with no DOM, for browsers, workers and Node.

import { Queue } from "../../element/controller/queue";
import {
  checkEngine as checkInWasm,
  glue,
  type Inquiry,
  Pattern,
  type RunReader,
  ruleFileText,
  Universe as WasmUniverse,
} from "../../generated/quadlife-engine";
import { FIRST_LOOK, RUN_FIELDS } from "../../generated/tables";
import type {
  Analysis,
  Census,
  Counters,
  EngineFailure,
  EngineName,
  EngineReport,
  Identified,
  Identity,
  Reading,
  Rect,
  Substep,
  Tally,
} from "../../generated/types";
import { narrated } from "../guest/narrated";
import { Author } from "../guest/program";
import type { EngineClass } from "../guest/types";
import { generations, lifeError, textOrBytes } from "../protocol/errors";
import { compile, download } from "./download";
import { MOST_THREADS, startAlone, Threaded } from "./instance";
import { locate } from "./release";
import { canShare } from "./sharing";
import { fromNode } from "./spawn";
import { type Quads, records, toBytes, viewQuads } from "./wasm";

export type * from "../guest/types";
export type { ErrorCode, LifeError } from "../protocol/errors";
export type { Analysis, EngineFailure, EngineName, EngineReport, Identity, Quads, Rect, Substep };

export type FormatName = "rle" | "cells" | "life106" | "mc";

export interface Options {
  /** `"auto"` by default. */
  engine?: EngineName;
  /** Replaces the pattern's own rule. */
  rule?: string;
  /** The text or bytes of `.rule` files that the pattern, or `rule`, may name. */
  rules?: readonly (string | ArrayBuffer | ArrayBufferView)[];
  /** In bytes; 1 GiB by default. */
  memoryLimit?: number;
}

type CatagolueSymmetry =
  `${"C2_" | "D4_+"}${1 | 2 | 4}` | `${"C4_" | "D4_x" | "D8_"}${1 | 4}` | `D2_${"+1" | "+2" | "x"}`;

export interface SoupOptions extends Options {
  width: number;
  /** `width` by default. */
  height?: number;
  /** From 0 to 1; 0.5 by default. */
  density?: number;
  /** 0 by default. */
  seed?: number | bigint;
  /** `"C1"`, which is none, by default. Catagolue's name for one will do, if the size suits it. */
  symmetry?: "C1" | "C2" | "C4" | "D2+" | "D2x" | "D4+" | "D4x" | "D8" | CatagolueSymmetry;
}

/** All the objects of one kind. */
export type CensusRow = Omit<Tally, "places">;

export interface Stats extends Counters {
  /** The engine at work now. Under `auto` it is `simd`, `hashlife` or `streamlife`. */
  engine: Exclude<EngineName, "auto">;
}

let memory: WebAssembly.Memory | null = null;
let starting: Promise<Files> | null = null;
let threaded: Threaded | null = null;
const hiring = new Queue();
/** Once it has held a pattern, the instance cannot be replaced by one that shares its memory. */
let isInUse = false;

interface Files {
  wasm: URL;
  helper: URL;
}

async function readFileOrUrl(url: URL): Promise<ArrayBuffer> {
  return url.protocol === "file:" ? (await fromNode("fs/promises")).readFile(url) : download(url);
}

export interface InitOptions {
  /** The folder that has a copy of the package's `dist`, for a bundler that does not bring the wasm along. */
  files?: string | URL;
}

/** Loads the wasm that lies beside this script. Calling it again is harmless, and retries after a failure. */
export async function init(options?: InitOptions): Promise<void> {
  const wasm = locate("quadlife-engine_bg.wasm", new URL("./quadlife-engine_bg.wasm", import.meta.url), options?.files);
  const helper = locate("quadlife-helper.js", new URL("./quadlife-helper.js", import.meta.url), options?.files);
  starting ??= compile(wasm, wasm.protocol === "file:" ? readFileOrUrl : undefined)
    .then(async (module) => {
      memory = await startAlone(glue, module);
      return { wasm, helper };
    })
    .catch((error) => {
      starting = null;
      throw error;
    });
  await starting;
}

/**
 * Lets large patterns be stepped on `count` threads, this one included. Call it before making any universe. It resolves to
 * the number in use, which is 1 where memory cannot be shared.
 */
export async function useThreads(count: number): Promise<number> {
  started();
  if (!Number.isInteger(count) || count < 1)
    throw lifeError("argument", "the number of threads must be a whole number from 1");
  return hiring.run(async () => {
    if (!threaded && count > 1 && canShare()) await shareMemory((await starting) as Files);
    return threaded?.hire(Math.min(count, MOST_THREADS)) ?? 1;
  });
}

async function shareMemory({ wasm, helper }: Files): Promise<void> {
  const shared = await Threaded.tryFrom(glue, () => readFileOrUrl(wasm), helper);
  if (isInUse) throw lifeError("argument", "ask for more than one thread, and await that, before making any universe");
  if (!shared) return;
  shared.adoptInto(glue);
  [threaded, memory] = [shared, shared.memory];
}

function started(): WebAssembly.Memory {
  if (!memory) throw lifeError("argument", "await init() before using the engine");
  return memory;
}

function text(value: unknown, what: string): string {
  if (typeof value !== "string") throw lifeError("argument", `${what} must be a string`);
  return value;
}

/** The engine checks that it is whole, and in range. */
function number(value: unknown, what: string): number {
  if (typeof value !== "number") throw lifeError("argument", `${what} must be a number`);
  return value;
}

function checked(options: Options | null | undefined): Reading & { engine: string } {
  started();
  isInUse = true;
  const { engine, rule, rules, memoryLimit } = options ?? {};
  if (!Array.isArray(rules ?? [])) throw lifeError("argument", "rules must be an array of rule files");
  const limit = number(memoryLimit ?? 2 ** 30, "memoryLimit");
  if (!(limit > 0)) throw lifeError("argument", "memoryLimit must be a number of bytes above 0");
  // Wasm can address 4 GiB in all.
  return {
    engine: text(engine ?? "auto", "engine"),
    rule: rule == null ? null : text(rule, "rule"),
    ruleFiles: (rules ?? []).map((file) => ruleFileText(toBytes(textOrBytes(file)))),
    memoryLimit: Math.floor(Math.min(limit, 3 * 2 ** 30)),
  };
}

export interface CheckOptions {
  /** By default it is Conway's, on each of the engine's `grids`. */
  rule?: string;
  /** How far from the origin a cell may be, for an engine with a board of fixed size; 70,000 by default. */
  reach?: number;
}

/** Not square, so that an engine which takes its width for its height is found out. */
const GRID_RULES = { unbounded: "B3/S23", torus: "B3/S23:T48,40", plane: "B3/S23:P48,40" };

/** Tries an author's engine on many patterns, on this thread, and shrinks the first that it gets wrong to a few cells. */
export async function checkEngine(Engine: EngineClass, options?: CheckOptions): Promise<EngineReport> {
  await init();
  const [{ rule, reach = 70_000 }, name] = [options ?? {}, Engine?.name || "the engine"];
  const author = new Author(name, Engine);
  const usual = Object.entries(GRID_RULES).flatMap(([kind, rule]) => (author.hasGrid(kind) ? [rule] : []));
  const bySubsteps = Engine.prototype?.substeps ? [new Author(name, narrated(Engine))] : [];
  let patterns = 0;
  for (const tried of [author, ...bySubsteps]) {
    for (const one of rule === undefined ? usual : [text(rule, "rule")]) {
      const report = checkInWasm(tried, one, number(reach, "reach"));
      patterns += report.patterns;
      if (!report.ok)
        return {
          ...report,
          patterns,
          message: `${tried === author ? "" : "with substeps() in place of step(), "}${report.message}`,
        };
    }
  }
  return {
    ok: true,
    message: `the engine agrees with the reference on all ${patterns} patterns`,
    patterns,
    failure: null,
  };
}

function* eachCell<Cell>(reader: RunReader, cell: (x: number, y: number, state: number) => Cell): Generator<Cell> {
  try {
    for (let runs = reader.more(); runs.length > 0; runs = reader.more()) {
      for (const { x, y, length, state } of records(runs, RUN_FIELDS)) {
        for (let step = 0; step < length; step++) yield cell(x + step, y, state);
      }
    }
  } finally {
    reader.free();
  }
}

function answer<T>(inquiry: Inquiry): T {
  try {
    return inquiry.work(Number.POSITIVE_INFINITY);
  } finally {
    inquiry.free();
  }
}

/** A board that runs. Call `free()` when done with it. */
export class Universe {
  /** What was guessed or left out in reading the pattern. */
  readonly warnings: readonly string[];
  #open: WasmUniverse | null;

  private constructor(pattern: Pattern, engine: string, memoryLimit: number) {
    if (!(pattern instanceof Pattern))
      throw lifeError("argument", "make a universe with Universe.parse or Universe.soup");
    this.warnings = pattern.warnings();
    this.#open = new WasmUniverse(pattern, engine, memoryLimit);
  }

  /** Reads a pattern in any known format, compressed or not, or opens one from the library by its name. */
  static parse(pattern: string | ArrayBuffer | ArrayBufferView, options?: Options): Universe {
    const { engine, ...reading } = checked(options);
    return new Universe(Pattern.read(toBytes(textOrBytes(pattern)), reading), engine, reading.memoryLimit);
  }

  /** A random rectangle. The same seed gives the same cells in every release. */
  static soup(options: SoupOptions): Universe {
    const { engine, ...reading } = checked(options);
    const { width, height = width, density = 0.5, seed = 0, symmetry = "C1" } = options ?? {};
    if (typeof seed !== "bigint" && !Number.isInteger(seed)) throw lifeError("argument", "seed must be a whole number");
    const size = { width: number(width, "width"), height: number(height, "height") };
    const recipe = { ...size, density: number(density, "density"), symmetry: text(symmetry, "symmetry") };
    const soup = Pattern.soup(recipe, BigInt.asUintN(64, BigInt(seed)), false, reading);
    return new Universe(soup, engine, reading.memoryLimit);
  }

  get #universe(): WasmUniverse {
    if (!this.#open) throw lifeError("argument", "this universe has been freed");
    return this.#open;
  }

  step(count: number | bigint = 1): void {
    this.#universe.step(generations(count, "the number of generations"));
  }

  /** The substeps that the engine would take in its coming step, in order. The universe does not move. */
  explain(count: number | bigint = 1): Substep[] {
    return this.#universe.explain(generations(count, "the number of generations"));
  }

  get generation(): bigint {
    return this.#universe.generation();
  }

  get population(): bigint {
    return this.#universe.population();
  }

  /** As Golly writes it, such as `B3/S23:T40,30`. */
  get rule(): string {
    return this.#universe.rule();
  }

  get engine(): EngineName {
    return this.#universe.engine();
  }

  set engine(name: EngineName) {
    this.#universe.setEngine(text(name, "engine"));
  }

  /** x grows east, and y south. */
  getCell(x: number, y: number): boolean {
    return this.#universe.getCell(number(x, "x"), number(y, "y"));
  }

  setCell(x: number, y: number, alive = true): void {
    this.#universe.setCell(number(x, "x"), number(y, "y"), Boolean(alive));
  }

  /** How many the rule has, from 2 to 256. */
  get states(): number {
    return this.#universe.states();
  }

  getState(x: number, y: number): number {
    return this.#universe.getState(number(x, "x"), number(y, "y"));
  }

  setState(x: number, y: number, state: number): void {
    this.#universe.setState(number(x, "x"), number(y, "y"), number(state, "the state"));
  }

  /** `null` when every cell is in state 0. */
  get bounds(): Rect | null {
    return this.#universe.bounds() ?? null;
  }

  /** The cells alive at the time of the call, in reading order. */
  liveCells(): IterableIterator<[x: number, y: number]> {
    return eachCell(this.#universe.runs(false), (x, y): [number, number] => [x, y]);
  }

  /** The cells that are not in state 0 at the time of the call, in reading order. */
  cells(): IterableIterator<[x: number, y: number, state: number]> {
    return eachCell(this.#universe.runs(true), (x, y, state): [number, number, number] => [x, y, state]);
  }

  /** Packed quads that cover the rectangle. With `shrink`, a bit is set if any of 2^shrink × 2^shrink cells lives. */
  readCells(area: Rect & { shrink?: number }): Quads {
    const part = (name: keyof Rect): number => number(area?.[name], name);
    const [x, y, width, height] = [part("x"), part("y"), part("width"), part("height")];
    const shrink = area.shrink ?? 0;
    if (!Number.isInteger(shrink) || shrink < 0 || shrink > 58)
      throw lifeError("argument", "shrink must be a whole number from 0 to 58");
    return viewQuads(this.#universe.readCells(x, y, width, height, shrink), started());
  }

  get stats(): Stats {
    return { engine: this.#universe.working(), ...this.#universe.counters() };
  }

  /** Runs a copy for up to `within` generations, to see whether this very pattern comes back. */
  identify(options?: { within?: number | bigint }): Identity {
    return answer<Identified>(this.#universe.identify(generations(options?.within ?? 10_000, "within"))).identity;
  }

  /** Runs a copy for up to `within` generations, 50,000 by default, to see what it does in the end. */
  analyse(options?: { within?: number | bigint }): Analysis {
    return answer(this.#universe.analyse(generations(options?.within ?? FIRST_LOOK, "within")));
  }

  /** The objects that are there now, the commonest first. */
  census(): CensusRow[] {
    return answer<Census>(this.#universe.census()).tallies.map(({ apgcode, name, count }) => ({
      apgcode,
      name,
      count,
    }));
  }

  toText(format: FormatName = "rle"): string {
    return this.#universe.toText(text(format, "format"));
  }

  /** Gives back its memory. Calling it again is harmless. */
  free(): void {
    this.#open?.free();
    this.#open = null;
  }
}
