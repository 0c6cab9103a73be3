// quadlife-guest.js: a worker for each board that runs an author's engine, and the watch that is kept on it. An
// element fetches it when it first needs one.

import { addressOfWorker, spawn } from "../../shared/engine/spawn";
import { engineFault } from "../../shared/guest/faults";
import type { EngineDefinition } from "../../shared/guest/types";
import { isLifeError, type LifeError, lifeError } from "../../shared/protocol/errors";
import type { Line, WorkerUser } from "../controller/remote";
import { Thread, type ThreadFiles } from "../thread";

export const release = RELEASE;

/** A worker that has work is asked this often whether it is still there. */
const BETWEEN_KNOCKS = 250;

/** In seconds. Starting is given longer, since it includes a download. */
const PATIENCE = { working: 4, starting: 20 };

/** One author's engine, in a worker of its own. */
class Room implements Line {
  readonly #thread: Thread;
  #calls = 0;
  #watch: number | undefined;

  constructor(
    private readonly name: string,
    files: ThreadFiles,
    /** After this, the room cannot be used. */
    private readonly onEnd: () => void,
  ) {
    this.#thread = new Thread(files, onEnd);
  }

  async open({ src, code }: EngineDefinition, script: URL): Promise<this> {
    const blobs =
      code === undefined ? [] : [`${code}\n;import ${JSON.stringify(script.href)}`, code].map(addressOfWorker);
    const [asScript, asModule = String(src)] = blobs;
    const slow = setTimeout(() => this.#end(this.#stopped(PATIENCE.starting)), 1000 * PATIENCE.starting);
    try {
      // Code is made the worker's own first script, since a content security policy may allow that and no other blob.
      const isStarted = asScript && (await this.#startIn(() => new Worker(asScript, { type: "module" })));
      // A browser does not say what is wrong with a worker's first script, but does of one that the worker imports.
      if (!isStarted && !(await this.#startIn(() => spawn(script))))
        throw lifeError("engine", `“${this.name}” needs a worker, and this page could not start one`);
      await this.call(0, "invite", [this.name, isStarted ? asScript : asModule]);
      return this;
    } catch (error) {
      this.close();
      throw error;
    } finally {
      clearTimeout(slow);
      for (const address of blobs) URL.revokeObjectURL(address);
    }
  }

  /** Says whether the worker's script could be loaded. */
  async #startIn(make: () => Worker): Promise<boolean> {
    // What is thrown outside any call of ours would otherwise reach the post, as an error of its own.
    const onError = (event: ErrorEvent): void => {
      const { message, filename: file, lineno: line } = event;
      event.preventDefault();
      if (message)
        this.#end(
          engineFault(
            this.name,
            "outside its methods",
            message.replace(/^Uncaught /, ""),
            line ? { file, line } : null,
          ),
        );
    };
    try {
      await this.#thread.startIn(() => {
        const worker = make();
        worker.addEventListener("error", onError);
        return worker;
      });
      return true;
    } catch (error) {
      if (isLifeError(error)) throw error;
      return false;
    }
  }

  #stopped(seconds: number): LifeError {
    return lifeError(
      "engine",
      `“${this.name}” was stopped after ${seconds} seconds without an answer: it may be in an endless loop`,
    );
  }

  async call(board: number, method: string, parameters: unknown[]): Promise<unknown> {
    if (this.#calls++ === 0) this.#keepWatch();
    try {
      return await this.#thread.call(board, method, parameters);
    } finally {
      if (--this.#calls === 0) clearInterval(this.#watch);
    }
  }

  /** It counts knocks and not time, so that a computer's sleep is not held against the worker. */
  #keepWatch(): void {
    let unanswered = 0;
    const answered = (): void => {
      unanswered = 0;
    };
    this.#watch = setInterval(() => {
      if (unanswered++ === 0) this.#thread.call(0, "parseGeneration", ["0"]).then(answered, answered);
      else if (unanswered * BETWEEN_KNOCKS >= 1000 * PATIENCE.working) this.#end(this.#stopped(PATIENCE.working));
    }, BETWEEN_KNOCKS);
  }

  #end(why: LifeError): void {
    this.onEnd();
    this.#thread.stop(why);
  }

  close(): void {
    this.onEnd();
    this.#thread.stop();
  }
}

const rooms = new Map<WorkerUser, { room: Room; opened: Promise<Room> }>();

/** A room that has ended is replaced at the next call and not at once, since it may well end the same way again. */
export function join(user: WorkerUser, name: string, definition: EngineDefinition, files: ThreadFiles): Promise<Line> {
  const known = rooms.get(user);
  if (known) return known.opened;
  const room: Room = new Room(name, files, () => rooms.get(user)?.room === room && rooms.delete(user));
  const opened = room.open(definition, new URL(files.first.worker));
  rooms.set(user, { room, opened });
  return opened;
}

export function leave(user: WorkerUser): void {
  rooms.get(user)?.room.close();
}
