// What the full builds import besides their glue. `crates/wasm/src/bin/host` is the other side.

type Step = (...numbers: number[]) => void;

/** A thread keeps this many rules' modules. */
const MOST_MODULES = 128;

/** A module is compiled once it has been asked for this often, so that a survey of many rules is not all compiling. */
const ASKS_BEFORE_COMPILING = 12;

/** For one instance. `beforeWaking` is called whenever it is about to wake a thread. */
export function hostFor(memory: () => WebAssembly.Memory, beforeWaking?: () => void): WebAssembly.ModuleImports {
  /** For each module: its function, `null` if it cannot be compiled, or how often it has been asked for. */
  const steps = new Map<number, Step | null | number>();
  let words = new Int32Array();
  let maySleep = true;

  /** The view is made again only if the memory has grown past it. */
  const reaching = (address: number): Int32Array => {
    if (address >>> 2 >= words.length) words = new Int32Array(memory().buffer);
    return words;
  };

  const compile = (address: number, length: number): Step | null => {
    try {
      const module = new WebAssembly.Module(new Uint8Array(memory().buffer, address >>> 0, length).slice());
      return new WebAssembly.Instance(module, { host: { memory: memory() } }).exports.step as Step;
    } catch {
      // Some hosts forbid compiling here. The engine then interprets the rule.
      return null;
    }
  };

  return {
    isMemoryShared: () => !(memory().buffer instanceof ArrayBuffer),
    load: (address: number) => Atomics.load(reaching(address), address >>> 2),
    store: (address: number, value: number) => Atomics.store(reaching(address), address >>> 2, value),
    add: (address: number, amount: number) => Atomics.add(reaching(address), address >>> 2, amount),
    sleepWhile(address: number, value: number) {
      try {
        if (maySleep) Atomics.wait(reaching(address), address >>> 2, value);
      } catch {
        // A page's own thread may not sleep, so it keeps looking.
        maySleep = false;
      }
    },
    wake(address: number) {
      beforeWaking?.();
      Atomics.notify(reaching(address), address >>> 2);
    },
    run(key: number, code: number, length: number, a: number, b: number, c: number, d: number, e: number, f: number) {
      let step = steps.get(key);
      if (step === undefined && steps.size >= MOST_MODULES) steps.clear();
      if (step === undefined || typeof step === "number") {
        step = step === ASKS_BEFORE_COMPILING ? compile(code, length) : (step ?? 0) + 1;
        steps.set(key, step);
      }
      if (typeof step !== "function") return false;
      step(a, b, c, d, e, f);
      return true;
    },
  };
}
