// Reading what an author's `substeps()` yields. None of it is trusted.

import type { DrawnSubstep, Recording, Rect } from "../../generated/types";
import { around } from "../protocol/substeps";
import type { Engine, EngineSubstep } from "./types";

/** Milliseconds. A generator that takes longer is shown as far as it got. */
const PATIENCE = 1000;

const [MOST_READS, MOST_CELLS, LONGEST_TEXT] = [64, 2 ** 16, 400];

function rect(value: Rect | undefined, name: string): Rect {
  const { x, y, width, height } = value ?? ({} as Rect);
  if (![x, y, width, height].every(Number.isFinite))
    throw `${name} should be { x, y, width, height }, and one is ${JSON.stringify(value)}`;
  return { x, y, width, height };
}

function cellsOf({ cells = [] }: EngineSubstep): [number, number][] {
  const listed: [number, number][] = [];
  for (const cell of cells) {
    if (!Number.isSafeInteger(cell?.[0]) || !Number.isSafeInteger(cell[1]))
      throw `each of a substep's cells should be [x, y] in whole numbers, and one is ${JSON.stringify(cell)}`;
    if (listed.push([cell[0] as number, cell[1] as number]) > MOST_CELLS)
      throw `a substep may have ${MOST_CELLS} cells`;
  }
  return listed;
}

/** `next` is the generation that is being made. */
export function readSubstep(given: EngineSubstep, next: bigint): DrawnSubstep {
  if (typeof given?.text !== "string") throw "each substep should be an object with a text";
  if (!Array.isArray(given.reads ?? [])) throw "reads should be a list of rectangles";
  const reads = (given.reads ?? []).slice(0, MOST_READS).map((area) => rect(area, "each of reads"));
  const writes = given.writes && rect(given.writes, "writes");
  const substep = {
    kind: String(given.kind ?? "step").slice(0, 40),
    text: given.text.slice(0, LONGEST_TEXT),
    depth: Math.max(0, Math.floor(Number(given.depth))) || 0,
    reads,
    ...(writes && { writes, generation: BigInt(given.generation ?? next), cells: cellsOf(given) }),
    source: { file: "", line: Number(given.source?.line) || 0 },
    dull: Boolean(given.dull),
  };
  const place = writes ?? around(reads) ?? { x: 0, y: 0, width: 0, height: 0 };
  return { substep, place, tags: [], lists: [], words: [], nodes: [] };
}

export function substepsOf(engine: Engine): Iterable<EngineSubstep> {
  const substeps = engine.substeps?.();
  if (!substeps?.[Symbol.iterator]) throw "it should be a generator, written *substeps(), and must not be async";
  return substeps;
}

function touches({ place }: DrawnSubstep, { x, y, width, height }: Rect): boolean {
  return place.x < x + width && x < place.x + place.width && place.y < y + height && y < place.y + place.height;
}

/** Makes generation `next`, unless the recording is cut. If there are more than `most`, only those in `area` are kept. */
export function record(engine: Engine, next: bigint, most: number, area: Rect): Recording {
  const [recording, began]: [Recording, number] = [{ substeps: [], extent: "whole", nodes: [] }, performance.now()];
  for (const given of substepsOf(engine)) {
    const substep = readSubstep(given, next);
    if (recording.extent === "whole" && recording.substeps.length === most)
      Object.assign(recording, { extent: "area", substeps: recording.substeps.filter((one) => touches(one, area)) });
    if (recording.substeps.length === most || performance.now() - began > PATIENCE)
      return { ...recording, extent: "cut" };
    if (recording.extent === "whole" || touches(substep, area)) recording.substeps.push(substep);
  }
  return recording;
}
