// Starting a full build in a worker: with a thread for each core, if the page is isolated.

import { compile } from "../shared/engine/download";
import { type Glue, MOST_THREADS, startAlone, Threaded } from "../shared/engine/instance";
import type { Build } from "./boards";

export function withThreads(glue: Glue): Build["instantiate"] {
  return async (wasm, files) => {
    if (wasm instanceof WebAssembly.Module) return startAlone(glue, wasm);
    if (!files.helper) return startAlone(glue, await WebAssembly.compile(wasm));
    const threaded = await Threaded.tryFrom(glue, async () => wasm, new URL(files.helper));
    // If the bytes were at fault, `compile` fetches them again, or says what is wrong.
    if (!threaded) return startAlone(glue, await compile(new URL(files.wasm)));
    threaded.adoptInto(glue);
    threaded.hireWhenNeeded(Math.min(navigator.hardwareConcurrency, MOST_THREADS));
    return threaded.memory;
  };
}
