// Where the element's other files are.

import { importScript } from "../shared/engine/release";
import { lifeError } from "../shared/protocol/errors";
import { addressOf, type FileName } from "./supply";

export interface Places {
  /** The folder that has a copy of the package's `dist`, for a bundler that does not bring those files along. */
  files?: string | URL;
  /** The address of the Quadlife page, for `toLink()`. It is `index.html` in `files` by default. */
  page?: string | URL;
}

export const places: Places = {};

export function fileAt(name: FileName): URL {
  return addressOf(name, places.files);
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
