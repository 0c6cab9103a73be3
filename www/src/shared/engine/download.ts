import type { BuildFiles, BuildWasm } from "../protocol/calls";
import { lifeError } from "../protocol/errors";
import { isOfThisRelease, mixedReleases, notLoaded, refresh } from "./release";

/** The smallest module that uses a vector instruction. */
const NEEDS_SIMD = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

async function answerTo(url: URL | string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

async function compileWhileDownloading(url: URL): Promise<WebAssembly.Module> {
  const [response, headers] = [await answerTo(url), { "Content-Type": "application/wasm" }];
  // Some hosts do not know the type. Where they do, the response is kept, since a browser caches code only for that.
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(isTyped ? response : new Response(response.body, { headers }));
}

export function requireSimd(): void {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(Uint8Array.from(NEEDS_SIMD)))
    throw lifeError("limit", "this browser cannot run Quadlife, which needs WebAssembly with SIMD");
}

/** Fetches and compiles the engine, or says plainly why it cannot. `read` is for where `fetch` does not reach. */
export async function compile(url: URL, read?: (url: URL) => Promise<BufferSource>): Promise<WebAssembly.Module> {
  requireSimd();
  const attempt = (): Promise<WebAssembly.Module> =>
    (read ? read(url).then(WebAssembly.compile) : compileWhileDownloading(url)).catch((error) =>
      Promise.reject(
        notLoaded(url, error instanceof WebAssembly.CompileError ? "that is not its wasm" : error.message),
      ),
    );
  let wasm = await attempt();
  if (!isOfThisRelease(wasm)) wasm = await refresh(url).then(attempt);
  if (!isOfThisRelease(wasm)) throw mixedReleases(url);
  return wasm;
}

/** A build's wasm for a worker, in the form that lets it be compiled only once. */
export function fetchWasm({ wasm, helper }: BuildFiles): Promise<BuildWasm> {
  const hasThreads = helper && globalThis.crossOriginIsolated && navigator.hardwareConcurrency > 1;
  if (!hasThreads) return compile(new URL(wasm));
  return download(wasm).catch((error) => Promise.reject(notLoaded(wasm, error.message)));
}

/** Gives up, before the body, on a file that says it is larger than `mostBytes`. */
export async function download(url: URL | string, signal?: AbortSignal, mostBytes?: number): Promise<ArrayBuffer> {
  const response = await answerTo(url, signal);
  if (mostBytes && Number(response.headers.get("Content-Length")) > mostBytes) {
    await response.body?.cancel();
    throw new Error("it is too large");
  }
  return response.arrayBuffer();
}
