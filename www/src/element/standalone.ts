// In quadlife-standalone.js, this stands in for `supply.ts`. The other files are inside that script, so nothing is fetched.
//
// It carries only the full build, which can do all that the embed build can.

import { requireSimd } from "../shared/engine/download";
import { addressOfWorker } from "../shared/engine/spawn";
import type * as Supply from "./supply";

/** `bundle.mjs` fills these in: the scripts' text by name, and the wasm, gzipped, in base 64. */
declare const CARRIED: { scripts: Record<string, string>; wasm: string };

const addresses = new Map<string, URL>();

export const addressOf: typeof Supply.addressOf = (wanted) => {
  const name = wanted === "quadlife-worker.js" ? "quadlife-full-worker.js" : wanted;
  const script = CARRIED.scripts[name];
  // The wasm's address is only a name.
  if (script === undefined) return new URL("carried:wasm");
  const address = addresses.get(name) ?? new URL(addressOfWorker(script));
  addresses.set(name, address);
  return address;
};

export const HAS_THREADS: typeof Supply.HAS_THREADS = false;

/** As bytes, since a page with no origin cannot send a compiled module to its worker. */
export const fetchWasm: typeof Supply.fetchWasm = async () => {
  requireSimd();
  const packed = Uint8Array.from(atob(CARRIED.wasm), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
};
