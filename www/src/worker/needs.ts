// What the slim build, which a plain embed starts with, cannot do.

import { ENGINES } from "../generated/tables";
import type { AnyCall } from "../protocol/calls";

/** Thrown, before anything has changed, for a pattern that the slim build turns out to have no reader for. */
export const NEEDS_READER = Symbol("needs a reader");

function isForTeaching(engine: string | null): boolean {
  return ENGINES.some(({ name, isForTeaching }) => isForTeaching && name === engine);
}

export function needsFullBuild({ method, parameters }: AnyCall): boolean {
  switch (method) {
    case "open":
      return !parameters[1].isPlain || isForTeaching(parameters[1].engine);
    case "configure":
      return isForTeaching(parameters[2]);
    case "frame":
      return Boolean(parameters[0].look.overlay || parameters[0].look.tint);
    case "draw":
    case "finishStroke":
    case "seek":
    case "parseGeneration":
    case "close":
      return false;
    default:
      return true;
  }
}
