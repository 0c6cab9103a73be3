// Starting a full build, on one thread or with helpers.

import type { Assignment } from "./helper";
import { hostFor } from "./host";
import { isOfThisRelease } from "./release";
import { share } from "./sharing";
import { fromNode, spawn } from "./spawn";

/** What `generate.mjs` adds to a build's glue. */
export interface Glue {
  imports(): WebAssembly.Imports;
  /** The glue's classes use this instance from now on. */
  adopt(instance: WebAssembly.Instance): void;
}

interface Exports {
  memory: WebAssembly.Memory;
  hire(threads: number): number;
  new_stack(): number;
}

export const MOST_THREADS = 64;

export async function startAlone(glue: Glue, module: WebAssembly.Module): Promise<WebAssembly.Memory> {
  const host = hostFor(() => memory);
  const instance = await WebAssembly.instantiate(module, { ...glue.imports(), host });
  const { memory } = instance.exports as unknown as Exports;
  glue.adopt(instance);
  return memory;
}

interface NodeWorker {
  once(event: "message" | "error", listener: (value: unknown) => void): void;
  postMessage(assignment: Assignment): void;
  terminate(): void;
  unref(): void;
}

/** Resolves to a way to stop it, or to `null` if it could not start. The others then do its parts. */
async function startHelper(script: URL, assignment: Assignment): Promise<(() => void) | null> {
  const isNode = script.protocol === "file:" && typeof Worker === "undefined";
  const worker: Worker | NodeWorker = isNode
    ? new (await fromNode("worker_threads")).Worker(script, { execArgv: [] })
    : spawn(script);
  const answer = await new Promise((resolve) => {
    if ("once" in worker) for (const event of ["message", "error"] as const) worker.once(event, resolve);
    else Object.assign(worker, { onmessage: ({ data }: MessageEvent) => resolve(data), onerror: resolve });
    worker.postMessage(assignment);
  });
  if ("unref" in worker) worker.unref();
  if (answer === RELEASE) return () => worker.terminate();
  worker.terminate();
  return null;
}

/** An instance whose memory is shared. */
export class Threaded {
  #stops: (() => void)[] = [];
  #onFirstNeed: (() => void) | null = null;
  #instance!: WebAssembly.Instance;

  private constructor(
    readonly memory: WebAssembly.Memory,
    private readonly module: WebAssembly.Module,
    private readonly helperScript: URL,
  ) {}

  static async tryFrom(glue: Glue, readBuild: () => Promise<ArrayBuffer>, helperScript: URL): Promise<Threaded | null> {
    try {
      const { memory, code, data } = share(new Uint8Array(await readBuild()));
      const module = await WebAssembly.compile(code);
      if (!isOfThisRelease(module)) return null;
      await WebAssembly.instantiate(data, { host: { memory } });
      const threaded = new Threaded(memory, module, helperScript);
      const beforeWaking = (): void => threaded.#onFirstNeed?.();
      const host = { ...hostFor(() => memory, beforeWaking), memory };
      threaded.#instance = await WebAssembly.instantiate(module, { ...glue.imports(), host });
      return threaded;
    } catch {
      // The host has no room for a shared memory, or the build cannot be read again. One thread still works.
      return null;
    }
  }

  adoptInto(glue: Glue): void {
    glue.adopt(this.#instance);
  }

  /** Replaces any helpers that it had, and resolves to how many threads there now are. */
  async hire(threads: number): Promise<number> {
    for (const stop of this.#stops.splice(0)) stop();
    return this.#recruit(threads)();
  }

  /** Helpers are started only once a pattern is large enough to need them. */
  hireWhenNeeded(threads: number): void {
    const start = this.#recruit(threads);
    this.#onFirstNeed = (): void => {
      this.#onFirstNeed = null;
      start();
    };
  }

  /** Gives a function that starts the helpers. That makes no call into wasm, so wasm may be what calls it. */
  #recruit(threads: number): () => Promise<number> {
    const [memory, module, exports] = [this.memory, this.module, this.#instance.exports as unknown as Exports];
    const [crew, stacks] = [exports.hire(threads), Array.from({ length: threads - 1 }, () => exports.new_stack())];
    return async () => {
      const start = (stack: number, index: number): Promise<(() => void) | null> =>
        startHelper(this.helperScript, {
          release: RELEASE,
          module,
          memory,
          crew,
          stack,
          thread: index + 1,
        });
      // One that the host refuses is not counted.
      const helpers = await Promise.allSettled(stacks.map(start));
      this.#stops = helpers.flatMap((helper) => (helper.status === "fulfilled" && helper.value) || []);
      return 1 + this.#stops.length;
    };
  }
}
