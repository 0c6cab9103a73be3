// Work kept in the browser. This is stored data: docs/page.md describes version 1, and it must open for ever.

import type { Pairs, Point } from "../../generated/types";

export const VERSION = 1;

export interface Work {
  version: number;
  id: string;
  savedAt: number;
  name: string;
  /** Of the starting point. */
  population: string;
  /** As a link's keys and values. */
  settings: Pairs;
  /** False if it was only pasted or opened. A record that does not say may have been drawn. */
  isDrawn?: boolean;
  /** Strokes that its cells lack, since the tab closed on them. */
  drawings?: { generation: string; path: Point[]; alive: boolean | null }[];
}

export interface Stored {
  work: Work;
  /** The starting point, as macrocell. */
  cells: string;
}

/** Without `cells`, it brings only the view of a stored board up to date, and adds any drawings. */
export type Update = { work: Work; cells?: string };

/** A record after an update. New cells include any drawings, and what has once been drawn on stays so. */
export function updated(old: Work | undefined, { work, cells }: Update): Work {
  const isDrawn = work.isDrawn || (old !== undefined && old.isDrawn !== false);
  return { ...(cells === undefined && old), ...work, isDrawn };
}

/** Boards that were only pasted or opened are let go beyond this many. Drawn ones never are. */
const MOST_NOT_DRAWN = 200;

/** `work` holds the small records, and `cells` each one's starting point, under the same id. */
interface Stores {
  work: IDBObjectStore;
  cells: IDBObjectStore;
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** What a later release wrote is left alone. */
function isOurs(work: Work | undefined): work is Work {
  return work?.version === VERSION;
}

export class Store {
  #connection: Promise<IDBDatabase> | null = null;

  /** Even asking for the factory throws, where storage is forbidden. */
  constructor(private readonly factory: () => IDBFactory) {}

  async #connect(): Promise<IDBDatabase> {
    const request = this.factory().open("quadlife");
    request.onupgradeneeded = () => {
      request.result.createObjectStore("work", { keyPath: "id" });
      request.result.createObjectStore("cells");
    };
    const database = await result(request);
    // A later release, in another tab, must not have to wait for this one to close.
    database.onversionchange = () => database.close();
    return database;
  }

  async #attempt<T>(mode: IDBTransactionMode, use: (stores: Stores) => Promise<T>): Promise<T> {
    this.#connection ??= this.#connect();
    const connection = this.#connection;
    try {
      const transaction = (await connection).transaction(["work", "cells"], mode);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const stores = { work: transaction.objectStore("work"), cells: transaction.objectStore("cells") };
      return (await Promise.all([use(stores), committed]))[0];
    } catch (error) {
      if (this.#connection === connection) this.#connection = null;
      throw error;
    }
  }

  #transact<T>(mode: IDBTransactionMode, use: (stores: Stores) => Promise<T>): Promise<T> {
    // A browser may close the connection at any time, as iOS does in a background tab. So try again on a new one.
    return this.#attempt(mode, use).catch(() => this.#attempt(mode, use));
  }

  /** A record that has lost its cells is left out. */
  list(): Promise<Work[]> {
    return this.#transact("readonly", async ({ work, cells }) => {
      const [all, ids] = await Promise.all([result<Work[]>(work.getAll()), result(cells.getAllKeys())]);
      const hasCells = new Set(ids);
      return all.filter((one) => isOurs(one) && hasCells.has(one.id));
    });
  }

  read(id: string): Promise<Stored | null> {
    return this.#transact("readonly", async (stores) => {
      const [work, cells] = await Promise.all([result(stores.work.get(id)), result(stores.cells.get(id))]);
      return isOurs(work) && typeof cells === "string" ? { work, cells } : null;
    });
  }

  /** With `ifNewer`, a record that was saved later than this one stays. */
  write({ work, cells }: Update, ifNewer = false): Promise<void> {
    return this.#transact("readwrite", async (stores) => {
      const old: Work | undefined = await result(stores.work.get(work.id));
      // A change of view must not bring back a board that has been forgotten.
      if (old ? ifNewer && old.savedAt > work.savedAt : cells === undefined) return;
      stores.work.put(updated(old, { work, cells }));
      if (cells !== undefined) stores.cells.put(cells, work.id);
    });
  }

  forget(id: string): Promise<void> {
    return this.#transact("readwrite", async ({ work, cells }) => {
      work.delete(id);
      cells.delete(id);
    });
  }

  forgetOldest(): Promise<void> {
    return this.#transact("readwrite", async ({ work, cells }) => {
      const notDrawn = (await result<Work[]>(work.getAll())).filter((one) => isOurs(one) && one.isDrawn === false);
      for (const { id } of notDrawn.sort((a, b) => b.savedAt - a.savedAt).slice(MOST_NOT_DRAWN)) {
        work.delete(id);
        cells.delete(id);
      }
    });
  }
}
