// What a board is doing, and what can follow what.

/** What a board goes back to when it is no longer busy. It is `empty` if it has no pattern. */
export type Rest = "empty" | "paused" | "playing";

/** A run to a generation that has gone on long enough to be shown. */
export interface Progress {
  from: bigint;
  goal: bigint;
}

export type State =
  | { is: "empty" | "paused" | "playing" }
  /** There is no pattern, since the last one could not be loaded. */
  | { is: "failed"; error: Error }
  /** Fetching a pattern, while any earlier one is still shown. */
  | { is: "fetching"; after: Rest }
  /** The pattern is on the board, which is running to its `gen`. */
  | { is: "opening"; after: Rest; progress: Progress | null }
  | { is: "seeking"; after: Rest; progress: Progress | null };

export type Happening =
  | { what: "fetch" | "open" | "seek" | "play" | "pause" }
  | { what: "progress"; progress: Progress }
  /** A seek or a load is over, whether it arrived, was cancelled or was replaced. */
  | { what: "finish" }
  | { what: "refuse"; error: Error };

export function restOf(state: State): Rest {
  if ("after" in state) return state.after;
  return state.is === "failed" ? "empty" : state.is;
}

export function progressOf(state: State): Progress | null {
  return "progress" in state ? state.progress : null;
}

export function isLoading({ is }: State): boolean {
  return is === "fetching" || is === "opening";
}

/** Returns the same object if nothing changes. */
export function next(state: State, happening: Happening): State {
  const after = restOf(state);
  switch (happening.what) {
    case "fetch":
      return { is: "fetching", after };
    case "open":
      return { is: "opening", after: after === "empty" ? "paused" : after, progress: null };
    case "seek":
      return state.is === "paused" || state.is === "playing" ? { is: "seeking", after, progress: null } : state;
    case "progress":
      return "progress" in state ? { ...state, progress: happening.progress } : state;
    case "finish":
      return "after" in state ? { is: after } : state;
    case "refuse":
      return after === "empty" ? { is: "failed", error: happening.error } : { is: after };
    case "play":
    case "pause": {
      const wanted = happening.what === "play" ? "playing" : "paused";
      if (after === "empty" || after === wanted) return state;
      return "after" in state ? { ...state, after: wanted } : { is: wanted };
    }
  }
}

export class Machine {
  #state: State = { is: "empty" };

  constructor(private readonly onChange: (before: State) => void) {}

  get state(): State {
    return this.#state;
  }

  get isPlaying(): boolean {
    return restOf(this.#state) === "playing";
  }

  send(happening: Happening): void {
    const before = this.#state;
    this.#state = next(before, happening);
    if (this.#state !== before) this.onChange(before);
  }
}
