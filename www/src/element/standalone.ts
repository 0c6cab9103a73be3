// In quadlife-standalone.js, this stands in for `supply.ts`. The other files are inside that script, so nothing is fetched.
//
// It carries only the full build, which can do all that the embed build can.

import { compile } from "../shared/engine/download";
import type * as Supply from "./supply";

/** `bundle.mjs` fills these in: the scripts' text by name, and the wasm, gzipped, in base 64. */
declare const CARRIED: { scripts: Record<string, string>; wasm: string };

const addresses = new Map<string, URL>();

export const addressOf: typeof Supply.addressOf = (wanted) => {
  const name = wanted === "quadlife-worker.js" ? "quadlife-full-worker.js" : wanted;
  const script = CARRIED.scripts[name];
  // The wasm's address is only a name, and so is that of the threads' helper, which is never started.
  if (script === undefined) return new URL("carried:wasm");
  const address = addresses.get(name) ?? new URL(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  addresses.set(name, address);
  return address;
};

function unpack(): Promise<ArrayBuffer> {
  const packed = Uint8Array.from(atob(CARRIED.wasm), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export const fetchWasm: typeof Supply.fetchWasm = ({ wasm }) => compile(new URL(wasm), unpack);
