// All the boards in one worker, each in the build that it needs.

import type { AnyCall, BuildFiles, Calls } from "../protocol/calls";
import { isLifeError, lifeError } from "../protocol/errors";
import { LACKING, needsFullBuild } from "./needs";
import type { Runtime, Session } from "./session";

/** A session, and the calls that its build's capabilities add up to. */
export interface Composed {
  session: Pick<Session, "handOver" | "takeOver" | "close">;
  calls: Partial<Calls>;
}

export interface Build {
  /** Whether a board must move to the full build for what `needsFullBuild` names. */
  isSlim: boolean;
  instantiate(module: WebAssembly.Module, files: BuildFiles): Promise<WebAssembly.Memory>;
  compose(runtime: Runtime): Composed;
}

/** A build whose wasm is running. */
export interface Started {
  isSlim: boolean;
  compose(): Composed;
}

export class Boards {
  readonly #boards = new Map<number, Composed & { isSlim: boolean }>();
  #full: Promise<Started> | null = null;

  constructor(
    private readonly first: Started,
    private readonly fetchFull: () => Promise<Started>,
  ) {}

  #boardAt(number: number): Composed & { isSlim: boolean } {
    const board = this.#boards.get(number) ?? { ...this.first.compose(), isSlim: this.first.isSlim };
    this.#boards.set(number, board);
    return board;
  }

  async call(number: number, call: AnyCall): Promise<unknown> {
    if (this.#boardAt(number).isSlim && needsFullBuild(call)) await this.#moveToFull(number);
    try {
      return this.#answer(number, call);
    } catch (error) {
      if (!isLifeError(error) || error.code !== LACKING) throw error;
      await this.#moveToFull(number);
      return this.#answer(number, call);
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

  /** Only this board moves. The others carry on meanwhile, and so does this one if the move fails. */
  async #moveToFull(number: number): Promise<void> {
    this.#full ??= this.fetchFull().catch((error) => {
      this.#full = null;
      throw error;
    });
    const full = await this.#full;
    const old = this.#boardAt(number);
    if (!old.isSlim) return;
    const [moved, handover] = [full.compose(), old.session.handOver()];
    if (handover) moved.session.takeOver(handover);
    this.#boards.set(number, { ...moved, isSlim: false });
    old.session.close();
  }
}
