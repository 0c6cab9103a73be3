// The generations at which playing starts, stops and starts again.

import { isOn, type Settings } from "./settings";

/** Where playing ends, and where it then starts again, if it does. */
export interface End {
  at: bigint;
  again: bigint | null;
}

export const STOP_NAMES = ["gen", "stop", "loop", "restart"] as const;
type StopName = (typeof STOP_NAMES)[number];

export class Stops {
  readonly #at: Partial<Record<StopName, bigint>> = {};
  /** What each was last read from, so that a bad one is not reported again and again. */
  readonly #texts: Partial<Record<StopName, string | null>> = {};

  constructor(
    private readonly settings: Settings,
    /** Gives `undefined` for a text that is no generation. */
    private readonly parse: (text: string) => Promise<bigint | undefined>,
  ) {}

  /** Call when those settings, or the script, may have changed. For a new board, read them `isAfresh`. */
  async read(isAfresh = false): Promise<void> {
    for (const name of STOP_NAMES) {
      const text = this.settings.text(name);
      if (text === this.#texts[name] && !isAfresh) continue;
      this.#texts[name] = text;
      // `loop` may be a plain flag, which repeats at `stop`.
      const isFlag = name === "loop" && (!isOn(text) || ["true", "loop"].includes(text ?? ""));
      this.#at[name] = text === null || isFlag ? undefined : await this.parse(text);
    }
  }

  get gen(): bigint | undefined {
    return this.#at.gen;
  }

  /** Where playing starts again, for a board whose starting point is at `start`. */
  home(start: bigint): bigint {
    const home = this.#at.restart ?? this.#at.gen ?? start;
    return home > start ? home : start;
  }

  end(generation: bigint, start: bigint): End | null {
    const { stop, loop } = this.#at;
    const at = loop !== undefined && (stop === undefined || loop <= stop || generation >= stop) ? loop : stop;
    if (at === undefined) return null;
    const loops = loop === undefined ? this.settings.flag("loop") : at === loop;
    return { at, again: loops && this.home(start) < at ? this.home(start) : null };
  }
}
