// One element's board in the worker. A session holds it; capabilities are the groups of calls that act on it.

import type { Board, Pattern } from "../generated/quadlife-embed";
import type { Script } from "../generated/types";
import type { Gesture, Opened, OpenRequest, Outcome, Revision, Run, Source, Status } from "../shared/protocol/calls";
import { insteadOf, isLifeError, lifeError } from "../shared/protocol/errors";
import type { CanvasPen } from "./paint/canvas";

/** What all the sessions of one build share. */
export interface Runtime {
  memory: WebAssembly.Memory;
  pen: CanvasPen;
}

export type ReadSource<P> = (source: Source, rule: string | null, memoryLimit: number) => P;

/** What differs between the builds' boards. */
export interface BoardKit<B, P> {
  newBoard(gesture: Gesture, id: string, pattern: P, engine: string, memoryLimit: number, present?: P): B;
  read: ReadSource<P>;
  status(board: B): Status;
  marks?(board: B): string;
}

/** A document on its way to another build. */
export interface Handover {
  id: string;
  texts: string[];
  /** The present cells, which spare the other build the run to them. */
  present: string;
  engine: string;
  memoryLimit: number;
}

export class Session<B extends Board = Board, P extends Pattern = Pattern> {
  #open: { board: B; script?: Script; memoryLimit: number } | null = null;
  /** The revision that the last outcome told of. */
  #reported: number | null = null;
  /** How long the board has been working without reaching a goal. */
  #millisBehind = 0;
  readonly #closing = new AbortController();

  constructor(
    readonly runtime: Runtime,
    readonly kit: BoardKit<B, P>,
  ) {}

  get #opened(): { board: B; script?: Script; memoryLimit: number } {
    if (!this.#open) throw lifeError("argument", "no pattern is loaded");
    return this.#open;
  }

  get board(): B {
    return this.#opened.board;
  }

  /** `undefined` until one is open. */
  get boardIfAny(): B | undefined {
    return this.#open?.board;
  }

  get script(): Script | undefined {
    return this.#opened.script;
  }

  get memoryLimit(): number {
    return this.#opened.memoryLimit;
  }

  status(): Status {
    return this.kit.status(this.board);
  }

  /** Says whether it has arrived. */
  seek({ gesture, goal, millis }: Run): boolean {
    const hasArrived = this.board.seek(gesture, goal, millis);
    this.#millisBehind = hasArrived ? 0 : this.#millisBehind + millis;
    return hasArrived;
  }

  /** Whether a History board has been working for long without reaching its goal. */
  get isSlowInHistory(): boolean {
    return this.#millisBehind > 200 && this.status().isHistory;
  }

  /** If it fails, the board that was there stays. */
  open(gesture: Gesture, { id, source, rule, engine, isEngineOptional, memoryLimit }: OpenRequest): Opened {
    const pattern = this.kit.read(source, rule, memoryLimit);
    const openOn = (engine: string): void => {
      if (this.#open) this.board.open(gesture, id, pattern, engine);
      else this.#adopt(this.kit.newBoard(gesture, id, pattern, engine, memoryLimit), memoryLimit);
    };
    try {
      const warnings = pattern.warnings();
      try {
        openOn(engine);
      } catch (error) {
        if (!isLifeError(error) || !isEngineOptional || engine === "auto") throw error;
        openOn("auto");
        warnings.push(`it opened on auto, since ${pattern.refusalBy(engine) ?? error.message}`);
      }
      return { ...this.outcome(...warnings), ownRule: pattern.ownRule() };
    } finally {
      pattern.free();
    }
  }

  #adopt(board: B, memoryLimit: number): void {
    this.#open = { board, script: board.script(), memoryLimit };
  }

  /** The answer to a command that has just succeeded. */
  outcome(...notices: (string | undefined)[]): Outcome {
    const status = this.status();
    const revision = status.revision === this.#reported ? null : this.#revision();
    this.#reported = status.revision;
    return { status, revision, notices: notices.flatMap((notice) => notice?.split("\n") ?? []) };
  }

  #revision(): Revision {
    const { board } = this;
    this.#opened.script = board.script();
    const words = { name: board.name() ?? null, script: this.script, marks: this.kit.marks?.(board) };
    try {
      return { ...words, changes: board.changes(false) };
    } catch (error) {
      return { ...words, changes: insteadOf(["limit", "memory"], null, error) };
    }
  }

  /** `null` if no board is open. This one stays open, in case the other build cannot take it. */
  handOver(): Handover | null {
    if (!this.#open) return null;
    const { board, memoryLimit } = this.#open;
    const { id, engine } = this.status();
    const texts = board.changes(true).texts.map(([, text]) => text);
    return { id, texts, present: board.savePresent(), engine, memoryLimit };
  }

  takeOver({ id, texts, present, engine, memoryLimit }: Handover): void {
    const pattern = this.kit.read({ kind: "stored", texts }, null, memoryLimit);
    try {
      const now = this.kit.read({ kind: "text", data: present }, null, memoryLimit);
      this.#adopt(this.kit.newBoard(0, id, pattern, engine, memoryLimit, now), memoryLimit);
      this.#reported = this.board.revision();
    } finally {
      pattern.free();
    }
  }

  /** For a capability that holds wasm memory of its own. */
  onClose(free: () => void): void {
    this.#closing.signal.addEventListener("abort", free);
  }

  close(): void {
    this.#closing.abort();
    this.#open?.board.free();
    this.#open = null;
  }
}
