// The one worker that every board on a page shares.

import { type Line, LOST, type SharedWorker, type WorkerUser } from "../controller/remote";
import { compile } from "../engine/download";
import { importScript } from "../engine/release";
import { spawn } from "../engine/spawn";
import { ENGINES } from "../generated/tables";
import type { BuildFiles, Reply } from "../protocol/calls";
import { fromFailure, lifeError } from "../protocol/errors";
import type { BuildScript } from "../worker/serve";
import { fileAt } from "./files";

interface Files {
  worker: URL;
  wasm: URL;
}

const slim = (): Files => ({ worker: fileAt("quadlife-worker.js"), wasm: fileAt("quadlife-slim_bg.wasm") });
const full = (): Files => ({ worker: fileAt("quadlife-full-worker.js"), wasm: fileAt("quadlife-engine_bg.wasm") });

let chosen: (() => Files) | null = null;

/** For the site's own pages, which know what they need. */
export function useBuild(files: () => Files = full): void {
  chosen = files;
}

/** A slim worker fetches the full build when a board needs it. A page that plainly will is spared the slim one. */
function files(): Files {
  const teaching = ENGINES.flatMap(({ name, isForTeaching }) => (isForTeaching ? [`[engine="${name}"]`] : []));
  const needsMore = `quad-life:is([overlay]:not([overlay=""], [overlay="none"]), [src$=".gz"], ${teaching}), quad-life-race`;
  chosen ??= document.querySelector(needsMore) ? full : slim;
  return chosen();
}

/** Where there are no locks to show that a worker has died, this long a silence does. */
const SILENCE = 30_000;

interface Waiter {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

let compiled: Promise<WebAssembly.Module> | null = null;

class Thread implements Line {
  #isAlive = true;
  readonly #waiting = new Map<number, Waiter>();
  #port: Worker | MessagePort | null = null;
  #lastId = 0;
  #watchdog: number | undefined;
  #holdsLock = false;

  constructor(private readonly onLoss: () => void) {}

  async start(): Promise<this> {
    compiled ??= compile(files().wasm);
    const wasm = compiled;
    // A failed download is tried again next time.
    wasm.catch(() => {
      compiled = null;
    });
    // The worker and the wasm download side by side.
    // If the worker is forbidden, the engine runs here instead. If its script is at fault, importing that says how.
    await this.#greet(async () => spawn(files().worker), wasm).catch(() =>
      wasm.then(() => this.#greet(borrowThisThread, wasm)),
    );
    return this;
  }

  async #greet(open: () => Promise<Worker | MessagePort>, wasm: Promise<WebAssembly.Module>): Promise<void> {
    const port = await open();
    const lock = `quadlife ${Math.random()}`;
    await new Promise<void>((resolve, reject) => {
      port.addEventListener("error", reject);
      port.onmessageerror = reject;
      port.onmessage = ({ data }: MessageEvent<Reply>) =>
        "started" in data && data.started === RELEASE
          ? resolve()
          : reject(new Error("crashed" in data ? data.crashed : ""));
      wasm
        .then((wasm) => port.postMessage({ wasm, lock, files: addresses(files()), full: addresses(full()) }))
        .catch(reject);
    }).catch((error) => {
      close(port);
      throw error;
    });
    this.#port = port;
    port.addEventListener("error", () => this.#lose());
    port.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data, lock);
  }

  call(board: number, method: string, parameters: unknown[]): Promise<unknown> {
    if (!this.#isAlive) return Promise.reject(LOST);
    return new Promise((resolve, reject) => {
      this.#port?.postMessage({ id: ++this.#lastId, board, method, parameters });
      this.#waiting.set(this.#lastId, { resolve, reject });
      if (this.#waiting.size === 1) this.#watch();
    });
  }

  #receive(reply: Reply, lock: string): void {
    if ("locked" in reply) {
      this.#holdsLock = true;
      navigator.locks.request(lock, () => this.#lose());
    } else if ("crashed" in reply) {
      this.#waiting
        .get(reply.culprit ?? 0)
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

  stop(): void {
    this.#isAlive = false;
    if (this.#port) close(this.#port);
    for (const waiter of this.#waiting.values()) waiter.reject(LOST);
    this.#waiting.clear();
  }
}

function close(port: Worker | MessagePort): void {
  if (port instanceof MessagePort) port.close();
  else port.terminate();
}

function addresses({ worker, wasm }: Files): BuildFiles {
  return { worker: worker.href, wasm: wasm.href, helper: fileAt("quadlife-helper.js").href };
}

/** For a content security policy that forbids the worker. Calls still come in short slices. */
async function borrowThisThread(): Promise<MessagePort> {
  const { serveOn } = await importScript<BuildScript>(files().worker);
  const { port1, port2 } = new MessageChannel();
  serveOn(port2);
  return port1;
}

const users = new Set<WorkerUser>();
let running: Promise<Thread> | null = null;

export const sharedWorker: SharedWorker = {
  join(user) {
    users.add(user);
    if (running) return running;
    const started = new Thread(() => {
      running = null;
      for (const user of users) user.onLoss();
    }).start();
    started.catch(() => {
      // Those who are waiting get the failure. Whoever comes next tries again.
      if (running === started) running = null;
    });
    running = started;
    return started;
  },
  /** Wasm memory never shrinks, so the worker goes with its last user. */
  leave(user) {
    if (!users.delete(user) || users.size > 0) return;
    running?.then(
      (thread) => thread.stop(),
      () => {
        // It never started, so there is nothing to stop.
      },
    );
    running = null;
  },
};
