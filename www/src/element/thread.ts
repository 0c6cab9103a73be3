// One worker's life, as the page's side sees it.

import type { Builds, BuildWasm, Reply } from "../shared/protocol/calls";
import { fromFailure, lifeError } from "../shared/protocol/errors";
import { type Line, LOST } from "./controller/remote";

/** The addresses of the builds, with the one to start in as `first`, and that one's wasm. */
export interface ThreadFiles extends Builds {
  wasm: Promise<BuildWasm>;
}

/** Where there are no locks to show that a worker has died, this long a silence does. */
const SILENCE = 30_000;

/** The number under which the first message waits for its answer. */
const GREETING = 0;

interface Waiter {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

type Port = Worker | MessagePort;

export class Thread implements Line {
  #isAlive = true;
  readonly #waiting = new Map<number, Waiter>();
  readonly #lock = `quadlife ${Math.random()}`;
  #port: Port | null = null;
  #lastId = GREETING;
  #watchdog: number | undefined;
  #holdsLock = false;

  constructor(
    private readonly files: ThreadFiles,
    private readonly onLoss: () => void,
  ) {}

  /** If that fails, it may be started in another. */
  async startIn(open: () => Port | Promise<Port>): Promise<void> {
    const [port, { wasm, ...builds }] = [await open(), this.files];
    this.#port = port;
    try {
      await new Promise<unknown>((resolve, reject) => {
        this.#waiting.set(GREETING, { resolve, reject });
        port.addEventListener("error", reject);
        port.onmessageerror = reject;
        port.onmessage = ({ data }: MessageEvent<Partial<{ started: string; crashed: string }> | null>) => {
          if (data?.started === RELEASE) resolve(null);
          else if (data?.started ?? data?.crashed) reject(new Error(data.crashed));
        };
        wasm.then((wasm) => port.postMessage({ wasm, lock: this.#lock, ...builds })).catch(reject);
      });
    } catch (error) {
      close(port);
      throw error;
    } finally {
      this.#waiting.delete(GREETING);
    }
    port.addEventListener("error", () => this.#lose());
    // An author's engine may post anything.
    port.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(Object(data));
  }

  call(board: number, method: string, parameters: unknown[]): Promise<unknown> {
    if (!this.#isAlive) return Promise.reject(LOST);
    return new Promise((resolve, reject) => {
      this.#port?.postMessage({ id: ++this.#lastId, board, method, parameters });
      this.#waiting.set(this.#lastId, { resolve, reject });
      if (this.#waiting.size === 1) this.#watch();
    });
  }

  #receive(reply: Reply): void {
    if ("locked" in reply) {
      this.#holdsLock = true;
      navigator.locks.request(this.#lock, () => this.#lose());
    } else if ("crashed" in reply) {
      this.#waiting
        .get(reply.culprit ?? GREETING)
        ?.reject(lifeError("memory", `the engine stopped unexpectedly: ${reply.crashed}`));
      this.#lose();
    } else if ("id" in reply) {
      const waiter = this.#waiting.get(reply.id);
      this.#waiting.delete(reply.id);
      if ("failure" in reply) waiter?.reject(fromFailure(reply.failure));
      else waiter?.resolve(reply.value);
    }
    this.#watch();
  }

  #watch(): void {
    clearTimeout(this.#watchdog);
    if (this.#waiting.size > 0 && !this.#holdsLock) this.#watchdog = setTimeout(() => this.#lose(), SILENCE);
  }

  #lose(): void {
    if (!this.#isAlive) return;
    this.stop();
    this.onLoss();
  }

  /** Calls that are waiting fail with `reason`. */
  stop(reason: unknown = LOST): void {
    this.#isAlive = false;
    if (this.#port) close(this.#port);
    for (const waiter of this.#waiting.values()) waiter.reject(reason);
    this.#waiting.clear();
  }
}

function close(port: Port): void {
  if (port instanceof MessagePort) port.close();
  else port.terminate();
}
