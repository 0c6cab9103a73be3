// The wasm module's classes, and the shapes that their flat results have.

import { lifeError } from "../protocol/errors";
import type { Counters, Identity, Quads, Rect } from "../protocol/index";
import type * as Full from "./glue/quadlife-engine";
import type * as Slim from "./glue/quadlife-slim";

/** What every build has. */
export type Board = Slim.Board;
export type Pattern = Slim.Pattern;
export type FullBoard = Full.Board;
export type FullGlue = Pick<typeof Full, "Board" | "Pattern" | "parseFragment" | "parseGeneration">;

export interface Glue {
  Board: new (pattern: never, engine: string, memoryLimit: number) => Board;
  Pattern: Pick<typeof Slim.Pattern, "empty" | "read" | "named">;
  parseGeneration(text: string): bigint;
}

/** The call that made `lent` may have grown the memory, so its buffer is read only now. */
export function viewQuads(lent: Float64Array, memory: WebAssembly.Memory): Quads {
  const [x = 0, y = 0, columns = 0, rows = 0, address = 0] = lent;
  return { x, y, columns, rows, quads: new Uint8Array(memory.buffer, address, 8 * columns * rows) };
}

export function fromRect({ x, y, width, height }: Rect): Float64Array {
  return Float64Array.of(x, y, width, height);
}

export function toRect(numbers: Float64Array | undefined): Rect | null {
  const [x = 0, y = 0, width = 0, height = 0] = numbers ?? [];
  return numbers ? { x, y, width, height } : null;
}

/** Refuses a vast file before copying it into wasm memory, which never shrinks. */
export function toBytes(data: string | Uint8Array): Uint8Array {
  if (data.length > 256 * 2 ** 20) throw lifeError("limit", "the file holds more than the limit of 256 MiB");
  return typeof data === "string" ? new TextEncoder().encode(data) : data;
}

const COUNTERS = [
  "bytes",
  "quadsStepped",
  "quadsSkipped",
  "quadsAwake",
  "quadsAsleep",
  "cacheHits",
  "cacheMisses",
  "nodes",
  "collections",
] as const;

export function countersOf(board: Board): Counters {
  const counts = board.counters();
  return Object.fromEntries(COUNTERS.map((name, i) => [name, counts[i]])) as Record<keyof Counters, number>;
}

/** The identity, or else how many generations have been looked at. `from` is where the looking began. */
export function toIdentity([kind, count = "0", dx, dy, apgcode]: string[], from: bigint): Identity | number {
  if (!kind) return Number(count);
  const repeats = kind !== "dies" && kind !== "not periodic";
  const ifRepeats = (text?: string): number | null => (repeats ? Number(text) : null);
  return {
    kind: kind as Identity["kind"],
    period: ifRepeats(count),
    dx: ifRepeats(dx),
    dy: ifRepeats(dy),
    apgcode: apgcode || null,
    diesAt: kind === "dies" ? from + BigInt(count) : null,
    generations: Number(count),
  };
}
