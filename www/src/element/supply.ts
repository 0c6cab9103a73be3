// How the element gets its other files: from beside its own script. The standalone script has `standalone.ts` in place of this.

import { locate } from "../shared/engine/release";

export { fetchWasm } from "../shared/engine/download";

export const HAS_THREADS: boolean = true;

// Written out, so that bundlers see the files and copy them.
const BUNDLED = {
  "quadlife-worker.js": () => new URL("./quadlife-worker.js", import.meta.url),
  "quadlife-embed_bg.wasm": () => new URL("./quadlife-embed_bg.wasm", import.meta.url),
  "quadlife-far.js": () => new URL("./quadlife-far.js", import.meta.url),
  "quadlife-figure.js": () => new URL("./quadlife-figure.js", import.meta.url),
  "quadlife-guest.js": () => new URL("./quadlife-guest.js", import.meta.url),
  "quadlife-full-worker.js": () => new URL("./quadlife-full-worker.js", import.meta.url),
  "quadlife-engine_bg.wasm": () => new URL("./quadlife-engine_bg.wasm", import.meta.url),
  "quadlife-helper.js": () => new URL("./quadlife-helper.js", import.meta.url),
  "quadlife-inspector.js": () => new URL("./quadlife-inspector.js", import.meta.url),
  "quadlife-slow.js": () => new URL("./quadlife-slow.js", import.meta.url),
  "quadlife-tray.js": () => new URL("./quadlife-tray.js", import.meta.url),
  "quadlife-race.js": () => new URL("./quadlife-race.js", import.meta.url),
};

export type FileName = keyof typeof BUNDLED;

/** `folder` is where the site has said that the files are, if it has. */
export function addressOf(name: FileName, folder?: string | URL): URL {
  return locate(name, BUNDLED[name](), folder);
}
