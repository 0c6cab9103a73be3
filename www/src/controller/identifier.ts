import type { Identity } from "../generated/types";
import type { Controller } from "./controller";
import { Queue } from "./queue";

/** Finds out what a board's pattern is. It works on a copy, a slice at a time, so the board plays on meanwhile. */
export class Identifier {
  /** The worker holds one copy for each board. */
  readonly #queue = new Queue();

  constructor(private readonly controller: Controller) {}

  /** Resolves to `null` if it is cancelled. */
  identify(
    within: bigint,
    isCancelled: () => boolean,
    progress?: (generations: number) => void,
  ): Promise<Identity | null> {
    const { controller } = this;
    return this.#queue.run(async () => {
      let found: Identity | number | null = null;
      try {
        while (!isCancelled()) {
          if (found === null) await controller.read((call) => call("startIdentifying", within));
          found = await controller.ask("identify", 8);
          if (typeof found === "number") progress?.(found);
          else if (found) return found;
        }
        return null;
      } finally {
        if (found !== null) await controller.ask("stopIdentifying");
      }
    });
  }
}
