// What the slim build, which a plain embed starts with, cannot do.

import { ENGINES } from "../generated/tables";
import type { AnyCall } from "../protocol/calls";

/** The code of an error that comes before anything has changed, for a pattern or a rule that only the full build reads. */
export const LACKING: string = "lacking";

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
      return Boolean(parameters[0].look.overlay || parameters[0].look.tint || parameters[0].look.hex);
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
