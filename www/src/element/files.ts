// Where the element's other files are.

import { importScript, locate } from "../shared/engine/release";
import { lifeError } from "../shared/protocol/errors";

export interface Places {
  /** The folder that has a copy of the package's `dist`, for a bundler that does not bring those files along. */
  files?: string | URL;
  /** The address of the Quadlife page, for `toLink()`. It is `index.html` in `files` by default. */
  page?: string | URL;
}

export const places: Places = {};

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

export function fileAt(name: FileName): URL {
  return locate(name, BUNDLED[name](), places.files);
}

/** Gives a script that few posts need. One download serves every element, and one that failed is tried again. */
export function onDemand<Script extends { release: string }>(name: FileName): () => Promise<Script> {
  let script: Promise<Script> | null = null;
  const forget = (error: unknown): never => {
    script = null;
    throw error;
  };
  return () => {
    script ??= importScript<Script>(fileAt(name)).catch(forget);
    return script;
  };
}

/** One of the site's own files. A bundler brings none of those along. */
export function siteFile(name: string): string {
  const worker = fileAt("quadlife-worker.js");
  // Bundlers put a hash in the name of what they copy.
  if (!worker.pathname.endsWith("/quadlife-worker.js"))
    throw lifeError(
      "argument",
      "this site has no Quadlife page to link to: say where one is, with QuadLife.configure({ page })",
    );
  return new URL(name, worker).href;
}

export function pageAddress(): string {
  return places.page ? new URL(places.page, document.baseURI).href.replace(/#.*/, "") : siteFile("index.html");
}
