// Passing bytes and numbers to and from wasm memory.

import type { Lent, Point, Rect } from "../../generated/types";
import { lifeError } from "../protocol/errors";

/** A row-major grid of 8×8 quads, with its corner at cell (x, y). A quad is 8 bytes, north row first; bit 0 is west. */
export interface Quads {
  x: number;
  y: number;
  columns: number;
  rows: number;
  /** A view on wasm memory, valid until the next engine call. */
  quads: Uint8Array;
}

/** The call that lent them may have grown the memory, so its buffer is read only now. */
export function viewQuads({ x, y, columns, rows, address }: Lent, memory: WebAssembly.Memory): Quads {
  return { x, y, columns, rows, quads: new Uint8Array(memory.buffer, address, 8 * columns * rows) };
}

/** 0 or 1. `x` and `y` count bits from the corner. */
export function bitAt({ columns, quads }: Quads, x: number, y: number): number {
  return ((quads[8 * ((y >> 3) * columns + (x >> 3)) + (y & 7)] as number) >> (x & 7)) & 1;
}

/** Refuses a vast file before copying it into wasm memory, which never shrinks. */
export function toBytes(data: string | Uint8Array): Uint8Array {
  if (data.length > 256 * 2 ** 20) throw lifeError("limit", "the file holds more than the limit of 256 MiB");
  return typeof data === "string" ? new TextEncoder().encode(data) : data;
}

/** Cuts a flat array into records. `fields` is one of the layouts in `generated/tables`. */
export function records<Field extends string>(
  numbers: Float64Array,
  fields: readonly Field[],
): Record<Field, number>[] {
  const all: Record<Field, number>[] = [];
  for (let at = 0; at < numbers.length; ) {
    const record = {} as Record<Field, number>;
    for (const field of fields) record[field] = numbers[at++] as number;
    all.push(record);
  }
  return all;
}

/** As the overlays' calls take an area. */
export function areaOf({ x, y, width, height }: Rect): Float64Array {
  return Float64Array.of(x, y, width, height);
}

/** As they take a cell. */
export function cellOf({ x, y }: Point): Float64Array {
  return Float64Array.of(x, y);
}
