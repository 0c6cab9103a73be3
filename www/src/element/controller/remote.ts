// Calls to one board in a worker that may die at any time.

import type { Call } from "../../shared/protocol/calls";
import { lifeError } from "../../shared/protocol/errors";

/** The rejection of calls that were lost with the worker, through no fault of their own. */
export const LOST = Symbol("lost");

/** One worker's life. */
export interface Line {
  call(board: number, method: string, parameters: unknown[]): Promise<unknown>;
}

export interface WorkerUser {
  onLoss(): void;
}

/** The worker that all boards share. */
export interface SharedWorker {
  /** Starts one, if none is alive. */
  join(user: WorkerUser): Promise<Line>;
  leave(user: WorkerUser): void;
}

/** A call is tried on this many workers, before it is taken to be what kills them. */
const MOST_ATTEMPTS = 3;

let lastBoard = 0;

export class Remote implements WorkerUser {
  readonly #board = ++lastBoard;
  /** The worker that has this board, or is rebuilding it. */
  #home: { line: Line; rebuilt: Promise<void> } | null = null;

  constructor(
    public worker: SharedWorker,
    /** Rebuilds the board in a new worker. */
    private readonly rebuild: (call: Call) => Promise<void> = async () => undefined,
    readonly onLoss: () => void = () => undefined,
  ) {}

  /** Resolves once there is a worker to call. */
  async connect(): Promise<void> {
    await this.worker.join(this);
  }

  #over(line: Line): Call {
    return ((method, ...parameters) => line.call(this.#board, method, parameters)) as Call;
  }

  #retrying(prepare: (line: Line, method: string) => Promise<unknown>): Call {
    return async (method, ...parameters) => {
      for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        const line = await this.worker.join(this);
        try {
          await prepare(line, method);
          return (await this.#over(line)(method, ...parameters)) as never;
        } catch (error) {
          if (error !== LOST) throw error;
        }
      }
      throw lifeError("memory", "the engine keeps stopping unexpectedly");
    };
  }

  async #settleOn(line: Line, method: string): Promise<void> {
    if (this.#home?.line !== line) this.#home = { line, rebuilt: this.rebuild(this.#over(line)) };
    try {
      await this.#home.rebuilt;
    } catch (error) {
      // A board that cannot be rebuilt can still be given a new pattern. Any other call tries again.
      if (error !== LOST && method === "open") {
        this.#home = { line, rebuilt: Promise.resolve() };
        return;
      }
      this.#home = null;
      throw error;
    }
  }

  /** For a call on the board. If the worker dies, the board is rebuilt and the call is made again. */
  readonly call: Call = this.#retrying((line, method) => this.#settleOn(line, method));

  /** For a call that needs no board. */
  readonly ask: Call = this.#retrying(async () => undefined);

  /** For a call that means something only to the worker that has the board now, since it has the selection and undo. */
  onlyHere(): Call {
    const home = this.#home;
    if (!home) return this.call;
    return this.#retrying(async (line) => {
      if (home.line !== line)
        throw lifeError("memory", "the engine had to be restarted, so that was not done: try it again");
      await home.rebuilt;
    });
  }

  /** The next call rebuilds the board there. */
  moveTo(worker: SharedWorker): void {
    this.release();
    this.worker = worker;
  }

  /** Frees the board. A later call rebuilds it. */
  release(): void {
    this.#home?.line.call(this.#board, "close", []).catch(() => {
      // A worker that has gone has freed it too.
    });
    this.#home = null;
    this.worker.leave(this);
  }
}
