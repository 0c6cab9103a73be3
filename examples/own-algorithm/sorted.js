// The wrapper that makes an engine of sorted/src/lib.rs.

/** @import { Engine, EngineRule } from "../../dist/quadlife.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(x: number, y: number) => void} add
 * @property {(birth: number, survival: number) => void} step
 * @property {() => number} population
 * @property {() => number} cells
 */

const response = await fetch(new URL("./sorted.wasm", import.meta.url));
if (!response.ok) throw new Error("sorted.wasm is missing: README.md says how to build it");
const module = await WebAssembly.compile(await response.arrayBuffer());

/** @type {(counts: number[]) => number} */
const mask = (counts) => counts.reduce((bits, count) => bits | (1 << count), 0);

/** @implements {Engine} */
export default class Sorted {
  /**
   * @param {[number, number][]} cells
   * @param {EngineRule} rule
   */
  constructor(cells, rule) {
    // Each board has an instance of its own, so the Rust needs no handles and nothing has to be freed.
    this.wasm = /** @type {Exports} */ (/** @type {unknown} */ (new WebAssembly.Instance(module).exports));
    this.rule = rule;
    for (const [x, y] of cells) this.wasm.add(x, y);
  }

  step() {
    this.wasm.step(mask(this.rule.birth), mask(this.rule.survival));
  }

  *cells() {
    const numbers = new Int32Array(this.wasm.memory.buffer, this.wasm.cells(), 2 * this.wasm.population());
    for (let at = 0; at < numbers.length; at += 2) yield [...numbers.subarray(at, at + 2)];
  }
}
