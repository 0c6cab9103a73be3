import type { Identity } from "../generated/types";
import type { Controller } from "./controller";

/** How many generations are looked at, unless someone says. */
export const WITHIN = 10_000;

let lastQuestion = 0;

/** Works on a copy, a slice at a time, so the board plays on meanwhile. Resolves to `null` if it is cancelled. */
export async function identify(
  controller: Controller,
  within: bigint,
  isCancelled: () => boolean,
  progress?: (generations: number) => void,
): Promise<Identity | null> {
  const question = ++lastQuestion;
  let found: Identity | number | null = null;
  try {
    while (!isCancelled()) {
      if (found === null) await controller.read((call) => call("startIdentifying", question, within));
      found = await controller.ask("identify", question, 8);
      if (typeof found === "number") progress?.(found);
      else if (found) return found;
    }
    return null;
  } finally {
    if (found !== null) await controller.ask("stopIdentifying", question);
  }
}
