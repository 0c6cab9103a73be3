// The one worker that every board on a page shares.

import { importScript } from "../shared/engine/release";
import { spawn } from "../shared/engine/spawn";
import type { BuildFiles, BuildWasm } from "../shared/protocol/calls";
import { plainlyNeedsFull } from "../shared/protocol/needs";
import type { BuildScript } from "../worker/serve";
import type { SharedWorker, WorkerUser } from "./controller/remote";
import { fileAt } from "./files";
import { textOf } from "./source";
import { fetchWasm, HAS_THREADS } from "./supply";
import { Thread, type ThreadFiles } from "./thread";

/** The full build, behind one of the scripts that run it. */
export function fullBuild(worker: URL = fileAt("quadlife-full-worker.js")): BuildFiles {
  return {
    worker: worker.href,
    wasm: fileAt("quadlife-engine_bg.wasm").href,
    helper: HAS_THREADS ? fileAt("quadlife-helper.js").href : undefined,
  };
}

function embedBuild(): BuildFiles {
  return { worker: fileAt("quadlife-worker.js").href, wasm: fileAt("quadlife-embed_bg.wasm").href };
}

let chosen: (() => BuildFiles) | null = null;

/** For the site's own pages, which know what they need. */
export function useBuild(files: () => BuildFiles = fullBuild): void {
  chosen = files;
}

/** A post that plainly needs the full build is spared the other. */
function firstBuild(): BuildFiles {
  const needsFull = (board: Element): boolean =>
    board.matches("quad-life-race") ||
    plainlyNeedsFull({ attribute: (name) => board.getAttribute(name), text: textOf(board) });
  chosen ??= [...document.querySelectorAll("quad-life, quad-life-race")].some(needsFull) ? fullBuild : embedBuild;
  return chosen();
}

const fetched = new Map<string, Promise<BuildWasm>>();

/** The wasm starts to download at once, beside the worker's script. */
export function filesFor(first: BuildFiles): ThreadFiles {
  const wasm = fetched.get(first.wasm) ?? fetchWasm(first);
  fetched.set(first.wasm, wasm);
  // A failed download is tried again next time.
  wasm.catch(() => fetched.delete(first.wasm));
  return { first, full: fullBuild(), wasm };
}

/** For a content security policy that forbids the worker. Calls still come in short slices. */
async function borrowThisThread(script: string): Promise<MessagePort> {
  const { serveOn } = await importScript<BuildScript>(script);
  const { port1, port2 } = new MessageChannel();
  serveOn(port2);
  return port1;
}

export async function startThread(onLoss: () => void): Promise<Thread> {
  const files = filesFor(firstBuild());
  const [thread, { worker }] = [new Thread(files, onLoss), files.first];
  // If the worker is forbidden, the engine runs here instead. If its script is at fault, importing that says how.
  await thread
    .startIn(() => spawn(new URL(worker)))
    .catch(() => files.wasm.then(() => thread.startIn(() => borrowThisThread(worker))));
  return thread;
}

const users = new Set<WorkerUser>();
let running: Promise<Thread> | null = null;

export const sharedWorker: SharedWorker = {
  join(user) {
    users.add(user);
    if (running) return running;
    const started = startThread(() => {
      running = null;
      for (const user of users) user.onLoss();
    });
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
