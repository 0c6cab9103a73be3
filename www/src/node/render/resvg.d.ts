import "@resvg/resvg-wasm";

declare module "@resvg/resvg-wasm" {
  /** `bundle.mjs` adds this. */
  export function initWasmSync(wasm: Uint8Array): void;
}
