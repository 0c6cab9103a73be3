// One board in the shared worker, which comes back by itself if the worker is lost.

import { lifeError } from "../protocol/errors";
import type { Calls } from "../protocol/index";
import { LOST, Thread } from "./thread";

type Methods<T> = { [Name in keyof T]: (...parameters: never[]) => unknown };
export type Call<T extends Methods<T> = Calls> = <Name extends keyof T & string>(
  method: Name,
  ...parameters: Parameters<T[Name]>
) => Promise<Awaited<ReturnType<T[Name]>>>;

const users = new Set<Remote>();
let shared: Promise<Thread> | null = null;
let lastBoard = 0;

function connect(): Promise<Thread> {
  if (shared) return shared;
  const onLoss = (): void => {
    shared = null;
    for (const user of users) user.onLoss();
  };
  shared = new Thread(onLoss).start();
  shared.catch(() => {
    shared = null;
  });
  return shared;
}

export class Remote {
  /** Rebuilds the board in a new worker. */
  restore: (call: Call) => Promise<void> = async () => {};
  onLoss: () => void = () => {};
  readonly #board = ++lastBoard;
  #thread: Thread | null = null;
  #restored: Promise<void> = Promise.resolve();

  readonly call: Call = async (method, ...parameters) => {
    users.add(this);
    for (let attempt = 0; attempt < 3; attempt++) {
      const thread = await connect();
      const call = ((method, ...parameters) => thread.call(this.#board, method, parameters)) as Call;
      if (thread !== this.#thread) [this.#thread, this.#restored] = [thread, this.restore(call)];
      try {
        // A board that cannot be rebuilt can still be given a new pattern.
        await this.#restored.catch((error) => (error === LOST || method !== "open" ? Promise.reject(error) : null));
        if (method === "open") this.#restored = Promise.resolve();
        return (await call(method, ...parameters)) as never;
      } catch (error) {
        if (error !== LOST) throw error;
      }
    }
    throw lifeError("memory", "the engine keeps stopping unexpectedly");
  };

  /** Frees the board. Wasm memory never shrinks, so the worker goes with the last one. */
  release(): void {
    this.#thread?.call(this.#board, "close", []).catch(() => {});
    this.#thread = null;
    if (users.delete(this) && users.size === 0) {
      shared?.then((thread) => thread.stop()).catch(() => {});
      shared = null;
    }
  }
}
