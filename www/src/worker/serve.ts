// Answers the element's messages, in a worker or, where workers are forbidden, on the page's own thread.

import { fetchWasm } from "../shared/engine/download";
import { importScript, isOfThisRelease } from "../shared/engine/release";
import type { BuildFiles, BuildWasm, Frame, Reply, Request } from "../shared/protocol/calls";
import { isLifeError, messageOf, toFailure } from "../shared/protocol/errors";
import { Boards, type Build, type Started } from "./boards";
import { CanvasPen } from "./paint/canvas";

export type Port = Pick<MessagePort, "onmessage"> & { postMessage(reply: Reply, transfer: Transferable[]): void };

/** What each build's script exports. */
export interface BuildScript {
  release: string;
  serveOn(port: Port): void;
  start(wasm: BuildWasm, files: BuildFiles): Promise<Started>;
}

/** Holds a lock for as long as this thread lives, which is how the element learns that it has died. */
function holdLock(name: string): Promise<boolean> {
  return new Promise((resolve) => {
    const forEver = (): Promise<never> => new Promise(() => resolve(true));
    // Locks are refused on an insecure origin. The element then goes by silence.
    (navigator.locks?.request(name, forEver) ?? Promise.reject()).catch(() => resolve(false));
  });
}

async function fetchBuild(files: BuildFiles): Promise<Started> {
  const [{ start }, wasm] = await Promise.all([importScript<BuildScript>(files.worker), fetchWasm(files)]);
  return start(wasm, files);
}

function serve(port: Port, start: BuildScript["start"]): void {
  const reply = (message: Reply, ...transfer: Transferable[]): void => port.postMessage(message, transfer);
  let boards: Boards;
  port.onmessage = async ({ data }: MessageEvent<Request>): Promise<void> => {
    try {
      if ("wasm" in data) {
        boards = new Boards(await start(data.wasm, data.first), () => fetchBuild(data.full));
        reply({ started: RELEASE });
        if (await holdLock(data.lock)) reply({ locked: true });
        return;
      }
      const value = await boards.call(data.board, data);
      const picture = (value as Partial<Frame> | null)?.picture;
      reply({ id: data.id, value }, ...(picture ? [picture] : []));
    } catch (error) {
      const id = "id" in data ? data.id : undefined;
      reply(id && isLifeError(error) ? { id, failure: toFailure(error) } : { crashed: messageOf(error), culprit: id });
    }
  };
}

/** Serves at once if this is a worker's first script. */
export function scriptFor({ isFull, instantiate, compose }: Build): BuildScript {
  const start: BuildScript["start"] = async (wasm, files) => {
    if (wasm instanceof WebAssembly.Module && !isOfThisRelease(wasm))
      throw new Error("Quadlife has been updated: reload the page");
    const runtime = { memory: await instantiate(wasm, files), pen: new CanvasPen() };
    return { isFull, compose: () => compose(runtime) };
  };
  if (typeof document === "undefined" && !globalThis.onmessage) serve(globalThis as unknown as Port, start);
  return { release: RELEASE, serveOn: (port) => serve(port, start), start };
}
