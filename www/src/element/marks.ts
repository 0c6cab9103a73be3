import { isOn, type Settings } from "./settings";

/** Where playing ends, and where it then starts again, if it does. */
export interface End {
  at: bigint;
  again: bigint | null;
}

/** The generations that `gen`, `stop` and `loop` name. */
export class Marks {
  gen: bigint | undefined;
  stop: bigint | undefined;
  loop: bigint | undefined;

  constructor(private readonly settings: Settings) {}

  async read(parse: (text: string) => Promise<bigint | undefined>): Promise<void> {
    for (const name of ["gen", "stop", "loop"] as const) {
      const text = this.settings.text(name);
      // `loop` may be a plain flag, which repeats at `stop`.
      const isFlag = name === "loop" && (!isOn(text) || ["true", "loop"].includes(text ?? ""));
      this[name] = text === null || isFlag ? undefined : await parse(text);
    }
  }

  /** Where a loop starts again. */
  home(start: bigint): bigint {
    return this.gen !== undefined && this.gen > start ? this.gen : start;
  }

  end(generation: bigint, start: bigint): End | null {
    const { stop, loop } = this;
    const at = loop !== undefined && (stop === undefined || loop <= stop || generation >= stop) ? loop : stop;
    if (at === undefined) return null;
    const loops = loop === undefined ? this.settings.flag("loop") : at === loop;
    return { at, again: loops && this.home(start) < at ? this.home(start) : null };
  }
}
