// Starting a full build in a worker: with a thread for each core, if the page is isolated.

import { download } from "../engine/download";
import { type Glue, MOST_THREADS, startAlone, Threaded } from "../engine/instance";
import { canShare } from "../engine/sharing";
import type { Build } from "./boards";

export function withThreads(glue: Glue): Build["instantiate"] {
  return async (module, { wasm, helper }) => {
    const cores = canShare() ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
    const threaded = cores > 1 && (await Threaded.tryFrom(glue, () => download(wasm), new URL(helper)));
    if (!threaded) return startAlone(glue, module);
    threaded.adoptInto(glue);
    threaded.hireWhenNeeded(cores);
    return threaded.memory;
  };
}
