// All the boards in one worker, each in the build that it needs.

import type { AnyCall, BuildFiles, Calls } from "../protocol/calls";
import { isLifeError, lifeError } from "../protocol/errors";
import { LACKING, leastSize, SIZES, type Size } from "./needs";
import type { Runtime, Session } from "./session";

/** A session, and the calls that its build's capabilities add up to. */
export interface Composed {
  session: Pick<Session, "handOver" | "takeOver" | "close" | "wantsHashLife">;
  calls: Partial<Calls>;
}

export interface Build {
  size: Size;
  instantiate(module: WebAssembly.Module, files: BuildFiles): Promise<WebAssembly.Memory>;
  compose(runtime: Runtime): Composed;
}

/** A build whose wasm is running. */
export interface Started {
  size: Size;
  compose(): Composed;
}

type Larger = Exclude<Size, "slim">;

function covers(size: Size, wanted: Size): boolean {
  return SIZES.indexOf(size) >= SIZES.indexOf(wanted);
}

export class Boards {
  readonly #boards = new Map<number, Composed & { size: Size }>();
  /** The largest that has arrived. */
  #best: Started;
  readonly #fetching = new Map<Larger, Promise<void>>();
  /** When HashLife may next be asked for. */
  #mayWishAt = 0;

  constructor(
    first: Started,
    private readonly fetchBuild: (size: Larger) => Promise<Started>,
  ) {
    this.#best = first;
  }

  #boardAt(number: number): Composed & { size: Size } {
    const board = this.#boards.get(number) ?? { ...this.#best.compose(), size: this.#best.size };
    this.#boards.set(number, board);
    return board;
  }

  async call(number: number, call: AnyCall): Promise<unknown> {
    const { size, session } = this.#boardAt(number);
    const isWishing = size === "slim" && session.wantsHashLife;
    if (isWishing) this.#wishForHashLife();
    let wanted = isWishing && leastSize(call) === "slim" ? this.#best.size : leastSize(call);
    for (;;) {
      if (!covers(this.#boardAt(number).size, wanted)) await this.#move(number, wanted as Larger);
      try {
        return this.#answer(number, call);
      } catch (error) {
        if (!isLifeError(error) || error.code !== LACKING) throw error;
        wanted = this.#boardAt(number).size === "slim" ? "middle" : "full";
      }
    }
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

  /** Nobody waits for it. The board goes on with tiles meanwhile, and moves at its first call after that. */
  #wishForHashLife(): void {
    if (performance.now() < this.#mayWishAt) return;
    this.#mayWishAt = performance.now() + 5000;
    this.#obtain("middle").catch(() => {
      // Tiles give the same cells, only later.
    });
  }

  async #obtain(size: Larger): Promise<void> {
    if (covers(this.#best.size, size)) return;
    const fetch = async (): Promise<void> => {
      const started = await this.fetchBuild(size).finally(() => this.#fetching.delete(size));
      if (covers(size, this.#best.size)) this.#best = started;
    };
    if (!this.#fetching.has(size)) this.#fetching.set(size, fetch());
    await this.#fetching.get(size);
  }

  /** Only this board moves. The others carry on meanwhile, and so does this one if the move fails. */
  async #move(number: number, size: Larger): Promise<void> {
    await this.#obtain(size);
    const old = this.#boardAt(number);
    if (covers(old.size, size)) return;
    const [moved, handover] = [this.#best.compose(), old.session.handOver()];
    if (handover) moved.session.takeOver(handover);
    this.#boards.set(number, { ...moved, size: this.#best.size });
    old.session.close();
  }
}
