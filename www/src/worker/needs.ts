// Which build a call needs. A plain embed starts with the slim one.

import { ENGINES } from "../generated/tables";
import type { AnyCall, OpenRequest } from "../protocol/calls";

/** Each can do all that those before it can. */
export const SIZES = ["slim", "middle", "full"] as const;
export type Size = (typeof SIZES)[number];

/** The code of an error that comes before anything has changed, for a pattern or a rule that needs a larger build. */
export const LACKING: string = "lacking";

function sizeFor(engine: string | null): Size {
  if (ENGINES.some(({ name, isForTeaching }) => isForTeaching && name === engine)) return "full";
  return engine === "hashlife" ? "middle" : "slim";
}

/** A board moves to a larger build in one pause, which grows with the pattern. So a long file starts where HashLife is. */
const LONGEST_SLIM_FILE = 2 ** 18;

function sizeToOpen({ isPlain, engine, source }: OpenRequest): Size {
  if (!isPlain) return "full";
  const isLong = source.kind === "text" && source.data.length > LONGEST_SLIM_FILE;
  const size = sizeFor(engine);
  return size === "slim" && isLong ? "middle" : size;
}

export function leastSize({ method, parameters }: AnyCall): Size {
  switch (method) {
    case "open":
      return sizeToOpen(parameters[1]);
    case "configure":
      return sizeFor(parameters[2]);
    case "frame": {
      const [{ look, isChecked }] = parameters;
      return look.overlay || look.tint || look.hex || isChecked ? "full" : look.marks?.length ? "middle" : "slim";
    }
    case "draw":
    case "seek":
    case "parseGeneration":
    case "close":
      return "slim";
    default:
      return "full";
  }
}
