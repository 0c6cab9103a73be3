// Turns a build into one whose memory threads can share, so that no second copy of it has to be downloaded.
//
// A build has a memory of its own, which is what works everywhere. Here that becomes an import. Its data moves to a
// module of its own, or each new thread would overwrite what the others had made of it.

const [IMPORTS, MEMORY, DATA, DATA_COUNT] = [2, 5, 11, 12];

/** Of 64 KiB. */
const MOST_PAGES = 2 ** 16;

/** An unsigned LEB128 number, and where it ends. */
function readNumber(bytes: Uint8Array, start: number): [value: number, end: number] {
  let [value, at] = [0, start];
  do value += ((bytes[at] as number) & 127) * 128 ** (at - start);
  while ((bytes[at++] as number) > 127);
  return [value, at];
}

const written = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...written(value >>> 7)]);
const name = (text: string): number[] => [text.length, ...new TextEncoder().encode(text)];

function joined(parts: ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const all = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

/** A shared memory reserves all that it might ever need, which a phone may refuse. */
function reserve(initial: number, maximum: number): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial, maximum, shared: true });
  } catch (error) {
    if (maximum <= MOST_PAGES / 4) throw error;
    return reserve(initial, maximum / 2);
  }
}

export interface Shared {
  memory: WebAssembly.Memory;
  /** For every thread. */
  code: Uint8Array<ArrayBuffer>;
  /** Instantiating this fills the memory. */
  data: Uint8Array<ArrayBuffer>;
}

interface Section {
  id: number;
  body: Uint8Array;
}

export function share(build: Uint8Array): Shared {
  const sections: Section[] = [];
  for (let at = 8; at < build.length; ) {
    const [length, start] = readNumber(build, at + 1);
    sections.push({ id: build[at] as number, body: build.subarray(start, start + length) });
    at = start + length;
  }
  const section = (wanted: number): Section => sections.find(({ id }) => id === wanted) as Section;
  const moduleOf = (sections: Section[]): Uint8Array<ArrayBuffer> =>
    joined([build.subarray(0, 8), ...sections.flatMap(({ id, body }) => [[id, ...written(body.length)], body])]);
  // After the count of memories, and the kind of its limits.
  const [pages] = readNumber(section(MEMORY).body, 2);
  const [imports, [count, rest]] = [section(IMPORTS), readNumber(section(IMPORTS).body, 0)];
  const [A_MEMORY, SHARED] = [2, 3];
  const memory = [...name("host"), ...name("memory"), A_MEMORY, SHARED, ...written(pages), ...written(MOST_PAGES)];
  imports.body = joined([written(count + 1), imports.body.subarray(rest), memory]);
  return {
    memory: reserve(pages, MOST_PAGES),
    code: moduleOf(sections.filter(({ id }) => ![MEMORY, DATA, DATA_COUNT].includes(id))),
    data: moduleOf([{ id: IMPORTS, body: joined([[1], memory]) }, section(DATA)]),
  };
}

/** Node has no such flag, and can always share. */
export const canShare = (): boolean =>
  typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
