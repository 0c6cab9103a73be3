import type { Mismatch } from "../../generated/types";
import type { Frame } from "../../shared/protocol/calls";
import type { Size } from "../../shared/protocol/view";
import type { Name } from "./settings";
import type { State } from "./state";

/** What a controller tells of, and what comes with each. */
export interface Events {
  /** With the state before. */
  state: State;
  frame: { frame: Frame; before: Frame | null; size: Size };
  /** A command has been answered, so the status may be new. */
  status: undefined;
  /** The document has changed, and its copy is up to date. */
  document: "load" | "edit";
  /** A pattern is loaded and drawn. */
  load: { warnings: string[] };
  /** An edit is drawn. */
  edit: { generation: bigint };
  /** A check has stopped the board. `cells` is the other two together. */
  mismatch: Omit<Mismatch, "message"> & { cells: [number, number][] };
  error: Error;
  setting: Name;
  notice: undefined;
  /** The camera, the size or the colours have changed, so a frame is needed. The first two are someone's wish. */
  view: "pan" | "move" | "other";
  probe: undefined;
  /** Another substep of the same step is shown. Another step comes with a frame. */
  substep: undefined;
  /** It has come into view, or gone out of it. */
  seen: undefined;
}

export class Emitter<Map> {
  readonly #target = new EventTarget();

  on<Type extends keyof Map & string>(type: Type, listener: (value: Map[Type]) => void, signal?: AbortSignal): void {
    this.#target.addEventListener(type, (event) => listener((event as CustomEvent).detail), { signal });
  }

  emit<Type extends keyof Map & string>(type: Type, ...[detail]: undefined extends Map[Type] ? [] : [Map[Type]]): void {
    this.#target.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
