// Answers the element's calls, in a worker or, where workers are forbidden, on the page's own thread.

import { compile } from "../engine/download";
import type { Glue } from "../engine/wasm";
import { CanvasPen } from "../paint/canvas";
import { isLifeError, lifeError, messageOf, toFailure } from "../protocol/errors";
import type { Frame, Reply, Request } from "../protocol/index";
import type { FullSession } from "./full-session";
import { NEEDS_FULL, type Runtime, type Session } from "./session";

export interface Build {
  glue: Glue;
  instantiate(options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
  session(runtime: Runtime): Session;
}

export type Port = Pick<MessagePort, "onmessage"> & { postMessage(reply: Reply, transfer: Transferable[]): void };

/** Starts a build's wasm, and gives a way to make boards in it. */
type Sessions = (wasm: WebAssembly.Module) => Promise<() => Session>;

/** Holds a lock for as long as this thread lives, which is how the element learns that it has died. */
function holdLock(name: string): Promise<boolean> {
  return new Promise((resolve) => {
    const forEver = (): Promise<never> => new Promise(() => resolve(true));
    (navigator.locks?.request(name, forEver) ?? Promise.reject()).catch(() => resolve(false));
  });
}

async function fetchFull({ worker, wasm }: { worker: string; wasm: string }): Promise<() => Session> {
  // A module is evaluated once for each address, and a restart needs a fresh wasm instance.
  const script = async (): Promise<{ sessions: Sessions }> => await import(`${worker}#${Math.random()}`);
  const [{ sessions }, module] = await Promise.all([script(), compile(new URL(wasm))]).catch((error) => {
    throw isLifeError(error) ? error : lifeError("argument", `the engine could not be loaded: ${messageOf(error)}`);
  });
  return sessions(module);
}

function serve(port: Port, sessions: Sessions): void {
  const boards = new Map<number, Session>();
  const reply = (message: Reply, ...transfer: Transferable[]): void => port.postMessage(message, transfer);
  let newSession: () => Session;
  let fullFiles: { worker: string; wasm: string };
  let full: Promise<() => Session> | null = null;

  const call = (board: number, name: string, parameters: unknown[]): unknown => {
    const session = boards.get(board) ?? newSession();
    if (name === "close") boards.delete(board);
    else boards.set(board, session);
    const method = session[name as keyof Session] as ((...parameters: unknown[]) => unknown) | undefined;
    if (!method) throw NEEDS_FULL;
    return method.apply(session, parameters);
  };

  /** Only this board moves. The others carry on meanwhile. */
  const moveToFull = async (board: number): Promise<void> => {
    full ??= fetchFull(fullFiles);
    const newFullSession = await full.catch((error) => {
      full = null;
      throw error;
    });
    const old = boards.get(board);
    if (old && "takeOver" in old) return;
    const [session, handover] = [newFullSession() as FullSession, old?.handOver()];
    boards.set(board, session);
    if (handover) session.takeOver(handover);
  };

  port.onmessage = async ({ data }: MessageEvent<Request>): Promise<void> => {
    try {
      if ("wasm" in data) {
        [newSession, fullFiles] = [await sessions(data.wasm), data.full];
        reply({ started: true });
        if (await holdLock(data.lock)) reply({ locked: true });
        return;
      }
      const answer = async (): Promise<unknown> => call(data.board, data.method, data.parameters);
      const value = await answer().catch((error) =>
        error === NEEDS_FULL ? moveToFull(data.board).then(answer) : Promise.reject(error),
      );
      const picture = (value as Partial<Frame> | null)?.picture;
      reply({ id: data.id, value }, ...(picture ? [picture] : []));
    } catch (error) {
      const id = "id" in data ? data.id : undefined;
      reply(id && isLifeError(error) ? { id, failure: toFailure(error) } : { crashed: messageOf(error), culprit: id });
    }
  };
}

/** Serves at once if this is a worker's first script. */
export function start(build: Build): { serveOn(port: Port): void; sessions: Sessions } {
  const sessions: Sessions = async (wasm) => {
    const { memory } = await build.instantiate({ module_or_path: wasm });
    const runtime = { glue: build.glue, memory, pen: new CanvasPen() };
    return () => build.session(runtime);
  };
  if (typeof document === "undefined" && !globalThis.onmessage) serve(globalThis as unknown as Port, sessions);
  return { serveOn: (port) => serve(port, sessions), sessions };
}
