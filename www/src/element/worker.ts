// The one worker that every board on a page shares.

import type { SharedWorker, WorkerUser } from "../controller/remote";
import { compile } from "../engine/download";
import { importScript } from "../engine/release";
import { spawn } from "../engine/spawn";
import { ENGINES } from "../generated/tables";
import type { BuildFiles } from "../protocol/calls";
import type { BuildScript } from "../worker/serve";
import { type FileName, fileAt } from "./files";
import { Thread, type ThreadFiles } from "./thread";

export function buildAt(worker: URL, wasm: URL): BuildFiles {
  return { worker: worker.href, wasm: wasm.href, helper: fileAt("quadlife-helper.js").href };
}

const build = (worker: FileName, wasm: FileName) => (): BuildFiles => buildAt(fileAt(worker), fileAt(wasm));
const slim = build("quadlife-worker.js", "quadlife-slim_bg.wasm");
const middle = build("quadlife-middle-worker.js", "quadlife-middle_bg.wasm");
export const full = build("quadlife-full-worker.js", "quadlife-engine_bg.wasm");

let chosen: (() => BuildFiles) | null = null;

/** For the site's own pages, which know what they need. */
export function useBuild(files: () => BuildFiles = full): void {
  chosen = files;
}

/** A worker fetches a larger build when a board needs it. A page that plainly will is spared the smaller ones. */
function firstBuild(): BuildFiles {
  const has = (selector: string): boolean => document.querySelector(selector) !== null;
  const teaching = ENGINES.flatMap(({ name, isForTeaching }) => (isForTeaching ? [`[engine="${name}"]`] : []));
  const needsAll = `quad-life:is([overlay]:not([overlay=""], [overlay="none"]), [src$=".gz"], ${teaching}), quad-life-race`;
  chosen ??= has(needsAll)
    ? full
    : has('quad-life:is([engine="hashlife"], [src$=".mc"], [src$=".cells"], [editable], [marks]), quad-life-mark')
      ? middle
      : slim;
  return chosen();
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** The wasm starts to download at once, beside the worker's script. */
export function filesFor(first: BuildFiles): ThreadFiles {
  const wasm = compiled.get(first.wasm) ?? compile(new URL(first.wasm));
  compiled.set(first.wasm, wasm);
  // A failed download is tried again next time.
  wasm.catch(() => compiled.delete(first.wasm));
  return { first, middle: middle(), full: full(), wasm };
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
