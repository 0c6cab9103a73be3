// Scripts and wasm work only with those that were built beside them, and caches may hold any mixture.
//
// So every file carries its release's hash, and each is asked for with that hash in its address. A cache then never
// answers with another release's file. A server still may, just after an update, and the hash in the file shows it.

import { type LifeError, lifeError } from "../protocol/errors";

/** Where there is no document, addresses are whole already. */
function base(): string | undefined {
  return globalThis.document?.baseURI ?? globalThis.location?.href;
}

/**
 * The address of one of this release's files. `beside` is where a bundler has put it, which Next.js gives as a bare
 * path; `folder` overrules that.
 */
export function locate(name: string, beside: URL, folder?: string | URL): URL {
  const url = folder
    ? new URL(name, new URL(String(folder).replace(/\/?$/, "/"), base()))
    : new URL(String(beside), base());
  if (url.protocol.startsWith("http")) url.searchParams.set("v", RELEASE);
  return url;
}

export function mixedReleases(url: URL | string): LifeError {
  const name = /[^/]*$/.exec(new URL(url).pathname)?.[0];
  return lifeError(
    "argument",
    `${name} is from another release of Quadlife: reload the page, or copy all of its files again`,
  );
}

export function isOfThisRelease(wasm: WebAssembly.Module): boolean {
  const [hash] = WebAssembly.Module.customSections(wasm, "release");
  return new TextDecoder().decode(hash) === RELEASE;
}

/** Replaces the browser's cached copy, so that it cannot spoil the next try. */
export function refresh(url: URL | string): Promise<unknown> {
  // If this fails, the next try says why.
  return Promise.allSettled([fetch(url, { cache: "reload" }).then((response) => response.arrayBuffer())]);
}

export function notLoaded(url: URL | string, why: string): LifeError {
  return lifeError("argument", `the engine could not be loaded from ${String(url).replace(/[?#].*/, "")}: ${why}`);
}

/** Imports one of this release's scripts. Each call evaluates it afresh, since a restart needs a new wasm instance. */
export async function importScript<Script extends { release: string }>(url: URL | string): Promise<Script> {
  const load = async (): Promise<Script> => await import(`${url}#${Math.random()}`);
  const script = await load().catch((error) => Promise.reject(notLoaded(url, error.message)));
  if (script.release === RELEASE) return script;
  await refresh(url);
  throw mixedReleases(url);
}
