// quadlife-helper.js: a thread that steps tiles for another's engine. It sleeps in wasm whenever there are none.

import { hostFor } from "./host";
import { fromNode } from "./spawn";

export interface Assignment {
  release: string;
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** The addresses of the crew, and of the top of this thread's stack. */
  crew: number;
  stack: number;
  thread: number;
}

interface Exports {
  __stack_pointer: WebAssembly.Global;
  help(crew: number, thread: number): void;
  give_up(crew: number, thread: number): void;
}

function noGlue(): never {
  throw new Error("a helper thread has called the glue, which only the first thread has");
}

function help(port: MessagePort, { release, module, memory, crew, stack, thread }: Assignment): void {
  if (release !== RELEASE) throw new Error("this helper is from another release");
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module))
    imports[from] = { ...imports[from], [name]: noGlue };
  const host = { ...hostFor(() => memory), memory };
  const exports = new WebAssembly.Instance(module, { ...imports, host }).exports as unknown as Exports;
  exports.__stack_pointer.value = stack;
  port.postMessage(RELEASE);
  try {
    exports.help(crew, thread);
  } finally {
    // Only a trap ends it. The engine's own thread is waiting for this one's part, and must learn that it has failed.
    exports.__stack_pointer.value = stack;
    exports.give_up(crew, thread);
  }
}

function listenOn(port: MessagePort): void {
  port.onmessage = ({ data }: MessageEvent<Assignment>): void => help(port, data);
}

if ("onmessage" in globalThis) listenOn(globalThis as unknown as MessagePort);
else fromNode("worker_threads").then(({ parentPort }) => listenOn(parentPort));
