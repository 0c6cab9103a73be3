// Saying what an author's code threw, and where.

import { type LifeError, lifeError } from "../protocol/errors";

export interface Place {
  file: string;
  line: number;
}

/** The innermost call that is not ours. */
export function placeOf(error: unknown): Place | null {
  const [ours] = import.meta.url.split(/[?#]/);
  const stack = error instanceof Error ? (error.stack ?? "").replace(error.message, "") : "";
  const places = [...stack.matchAll(/([^\s(@]+):(\d+):\d+\)?$/gm)].map(([, file = "", line]) => ({
    file,
    line: Number(line),
  }));
  return places.find(({ file }) => !file.startsWith(ours as string)) ?? null;
}

function described(thrown: unknown): string {
  try {
    return String(thrown).slice(0, 300);
  } catch {
    // It is an object that will not be a string.
    return typeof thrown;
  }
}

/** `doing` is such as “in step() at generation 7”. */
export function engineFault(name: string, doing: string, thrown: unknown, place = placeOf(thrown)): LifeError {
  // Code that was given as text has an address that means nothing to its author.
  const file = place && !/^(blob|data):/.test(place.file) && /([^/?#]+)([?#].*)?$/.exec(place.file)?.[1];
  const line = place ? `line ${place.line}: ` : "";
  return lifeError(
    "engine",
    `${line}“${name}” failed ${doing}${file ? ` (${file})` : ""}: ${described(thrown)}`,
    place?.line,
  );
}
