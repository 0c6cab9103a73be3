import type { Question, Questions } from "../../shared/protocol/calls";
import type { Controller } from "./controller";

/** How many generations `identify` looks at, unless someone says. */
export const WITHIN = 10_000;

let lastNumber = 0;

/** Works on a copy, a slice at a time, so the board plays on meanwhile. Resolves to `null` if it is cancelled. */
export async function inquire<Name extends keyof Questions>(
  controller: Controller,
  question: Question<Name>,
  isCancelled: () => boolean,
  progress?: (generations: number) => void,
): Promise<ReturnType<Questions[Name]> | null> {
  const number = ++lastNumber;
  let found: object | number | null = null;
  try {
    while (!isCancelled()) {
      if (found === null) await controller.read((call) => call("startInquiry", number, question));
      // So that it is stopped even if this first slice fails.
      found = 0;
      found = await controller.ask("inquire", number, 6);
      if (typeof found === "number") progress?.(found);
      else if (found && !isCancelled()) return found as ReturnType<Questions[Name]>;
    }
    return null;
  } finally {
    if (found !== null) await controller.ask("stopInquiry", number);
  }
}
