// Work kept in the browser. This is stored data: docs/page.md describes version 1, and it must open for ever.

export const VERSION = 1;

export interface Work {
  version: number;
  id: string;
  savedAt: number;
  name: string;
  population: string;
  /** As a link's keys and values. */
  settings: string[][];
}

/** Older work than this many boards is let go. */
const MOST_KEPT = 200;

let opened: Promise<IDBDatabase> | null = null;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** `work` holds the small records, and `cells` each one's starting point as macrocell, under the same id. */
async function transaction(
  mode: IDBTransactionMode,
): Promise<{ work: IDBObjectStore; cells: IDBObjectStore; done: Promise<unknown> }> {
  opened ??= (async () => {
    const request = indexedDB.open("quadlife");
    request.onupgradeneeded = () => {
      request.result.createObjectStore("work", { keyPath: "id" });
      request.result.createObjectStore("cells");
    };
    return result(request);
  })();
  const open = (await opened).transaction(["work", "cells"], mode);
  const done = new Promise((resolve, reject) => {
    open.oncomplete = resolve;
    open.onabort = () => reject(open.error);
  });
  return { work: open.objectStore("work"), cells: open.objectStore("cells"), done };
}

/** Newest first. What a later release wrote is left alone. */
export async function listWork(): Promise<Work[]> {
  const all: Work[] = await result((await transaction("readonly")).work.getAll());
  return all.filter(({ version }) => version === VERSION).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readCells(id: string): Promise<string | undefined> {
  return result((await transaction("readonly")).cells.get(id));
}

/** Leave out `macrocell` if only the view has changed. */
export async function writeWork(record: Work, macrocell?: string): Promise<void> {
  const { work, cells, done } = await transaction("readwrite");
  work.put(record);
  if (macrocell !== undefined) cells.put(macrocell, record.id);
  await done;
}

export async function forgetWork(id: string): Promise<void> {
  const { work, cells, done } = await transaction("readwrite");
  work.delete(id);
  cells.delete(id);
  await done;
}

export async function forgetOldest(): Promise<void> {
  for (const { id } of (await listWork()).slice(MOST_KEPT)) await forgetWork(id);
}
