import { lifeError } from "../protocol/errors";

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
  try {
    return await WebAssembly.compile(await read(url));
  } catch (error) {
    throw lifeError("argument", `the engine could not be loaded: ${(error as Error).message}`);
  }
}

export async function download(url: URL | string, signal?: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}
