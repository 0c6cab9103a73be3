// All the boards in one worker, each in the build that it needs.

import type { AnyCall, BuildFiles, BuildWasm, Calls } from "../shared/protocol/calls";
import { lifeError } from "../shared/protocol/errors";
import { callNeedsFull, failureNeedsFull } from "../shared/protocol/needs";
import type { Runtime, Session } from "./session";

/** A session, and the calls that its build's capabilities add up to. */
export interface Composed {
  session: Pick<Session, "handOver" | "takeOver" | "close" | "isSlowInHistory">;
  calls: Partial<Calls>;
}

export interface Build {
  isFull: boolean;
  instantiate(wasm: BuildWasm, files: BuildFiles): Promise<WebAssembly.Memory>;
  compose(runtime: Runtime): Composed;
}

/** A build whose wasm is running. */
export interface Started {
  isFull: boolean;
  compose(): Composed;
}

export class Boards {
  readonly #boards = new Map<number, Composed & { isFull: boolean }>();
  /** The build that new boards start in. It is the full one, once that has arrived. */
  #build: Started;
  #fetching: Promise<void> | null = null;
  /** When the full build may next be fetched for speed alone. */
  #mayHurryAt = 0;

  constructor(
    first: Started,
    private readonly fetchFull: () => Promise<Started>,
  ) {
    this.#build = first;
  }

  #boardAt(number: number): Composed & { isFull: boolean } {
    const board = this.#boards.get(number) ?? { ...this.#build.compose(), isFull: this.#build.isFull };
    this.#boards.set(number, board);
    return board;
  }

  async call(number: number, call: AnyCall): Promise<unknown> {
    const { isFull, session } = this.#boardAt(number);
    if (isFull) return this.#answer(number, call);
    if (session.isSlowInHistory) this.#hurry();
    if (!callNeedsFull(call) && !(session.isSlowInHistory && this.#build.isFull)) {
      try {
        return this.#answer(number, call);
      } catch (error) {
        if (!failureNeedsFull(error)) throw error;
      }
    }
    await this.#moveToFull(number);
    return this.#answer(number, call);
  }

  #answer(number: number, call: AnyCall): unknown {
    const { session, calls } = this.#boardAt(number);
    if (call.method === "close") {
      this.#boards.delete(number);
      return session.close();
    }
    const method = calls[call.method];
    if (!method) throw lifeError("argument", `only the page can do that (${call.method})`);
    return Reflect.apply(method, null, call.parameters);
  }

  /** Only the full build has HashLife for History. Nobody waits for it: the board moves at its first call after that. */
  #hurry(): void {
    if (performance.now() < this.#mayHurryAt) return;
    this.#mayHurryAt = performance.now() + 5000;
    this.#obtainFull().catch(() => {
      // Tiles give the same cells, only later.
    });
  }

  async #obtainFull(): Promise<void> {
    if (this.#build.isFull) return;
    const fetch = async (): Promise<void> => {
      this.#build = await this.fetchFull();
    };
    this.#fetching ??= fetch().finally(() => {
      this.#fetching = null;
    });
    await this.#fetching;
  }

  /** Only this board moves. The others carry on meanwhile, and so does this one if the move fails. */
  async #moveToFull(number: number): Promise<void> {
    await this.#obtainFull();
    const old = this.#boardAt(number);
    if (old.isFull) return;
    const [moved, handover] = [this.#build.compose(), old.session.handOver()];
    if (handover) moved.session.takeOver(handover);
    this.#boards.set(number, { ...moved, isFull: true });
    old.session.close();
  }
}
