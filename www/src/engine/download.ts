import { lifeError } from "../protocol/errors";
import { isOfThisRelease, mixedReleases, notLoaded, refresh } from "./release";

/** The smallest module that uses a vector instruction. */
const NEEDS_SIMD = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** Fetches and compiles the engine, or says plainly why it cannot. */
export async function compile(
  url: URL,
  read: (url: URL) => Promise<BufferSource> = download,
): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(Uint8Array.from(NEEDS_SIMD))) {
    throw lifeError("limit", "this browser cannot run Quadlife, which needs WebAssembly with SIMD");
  }
  const attempt = (): Promise<WebAssembly.Module> =>
    read(url)
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((error) =>
        Promise.reject(
          notLoaded(url, error instanceof WebAssembly.CompileError ? "that is not its wasm" : error.message),
        ),
      );
  let wasm = await attempt();
  if (!isOfThisRelease(wasm)) wasm = await refresh(url).then(attempt);
  if (!isOfThisRelease(wasm)) throw mixedReleases(url);
  return wasm;
}

/** Gives up, before the body, on a file that says it is larger than `mostBytes`. */
export async function download(url: URL | string, signal?: AbortSignal, mostBytes?: number): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  if (mostBytes && Number(response.headers.get("Content-Length")) > mostBytes) {
    await response.body?.cancel();
    throw new Error("it is too large");
  }
  return response.arrayBuffer();
}
