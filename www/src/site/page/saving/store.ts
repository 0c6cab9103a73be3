// The boards that are kept in the browser: a `Work` for each in the store `work`, and its texts in `cells`.

import type { Journal } from "./journal";
import { type Stored, type Update, VERSION, type Work } from "./record";
import { applyUpdate1, isVersion1, readVersion1, type Update1, type Work1 } from "./version1";

/** Texts from two writers would not make one board, so an update must know the record as it is. */
function mayChange(old: Work | Work1 | undefined, { work, basedOn }: Update): boolean {
  if (!old) return basedOn === null;
  if (isVersion1(old)) return old.savedAt === basedOn;
  return old.writer === work.writer ? old.savedAt <= work.savedAt : old.editedAt === basedOn;
}

/** What a later release wrote is left alone. */
function isOurs(work: Work | Work1 | undefined): work is Work | Work1 {
  return work !== undefined && work.version <= VERSION;
}

function textsFrom(id: string, place: number): IDBKeyRange {
  return IDBKeyRange.bound([id, place], [id, Number.POSITIVE_INFINITY]);
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Store {
  #connection: Promise<IDBDatabase> | null = null;
  /** By id: those that this tab has forgotten, and can still bring back. */
  readonly #forgotten = new Map<string, Stored>();
  /** Ends once what closing tabs left in the journal has been moved across. What is refused stays there. */
  readonly #caughtUp: Promise<unknown>;

  /** Even asking for the factory throws, where storage is forbidden. */
  constructor(
    private readonly factory: () => IDBFactory,
    readonly journal: Journal,
  ) {
    this.#connection = this.#connect();
    // A refusal here comes again at the first edit, which tells the user.
    this.#caughtUp = Promise.allSettled([this.#connection, ...journal.all().map((update) => this.write(update))]);
  }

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

  /** A browser may close the connection at any time, as iOS does in a background tab. So it tries twice. */
  async #transact<T>(
    mode: IDBTransactionMode,
    use: (work: IDBObjectStore, cells: IDBObjectStore) => Promise<T>,
    isLastTry = false,
  ): Promise<T> {
    this.#connection ??= this.#connect();
    const connection = this.#connection;
    try {
      const transaction = (await connection).transaction(["work", "cells"], mode);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return (
        await Promise.all([use(transaction.objectStore("work"), transaction.objectStore("cells")), committed])
      )[0];
    } catch (error) {
      if (this.#connection === connection) this.#connection = null;
      if (isLastTry) throw error;
      return this.#transact(mode, use, true);
    }
  }

  /** Newest first. A record that has lost its cells is left out. */
  async list(): Promise<{ work: Work | Work1; isForgotten: boolean }[]> {
    await this.#caughtUp;
    const listing = this.#transact("readonly", async (work, cells) => {
      const all = (await result<(Work | Work1)[]>(work.getAll())).filter(isOurs);
      const counts = await Promise.all(all.map((one) => result(cells.count(isVersion1(one) ? one.id : [one.id, 0]))));
      return all.filter((_, place) => counts[place]).map((work) => ({ work, isForgotten: false }));
    });
    const forgotten = [...this.#forgotten.values()].map(({ work }) => ({ work, isForgotten: true }));
    // Where storage is forbidden there are none, and the first edit says so.
    return [...(await listing.catch(() => [])), ...forgotten].sort((a, b) => b.work.savedAt - a.work.savedAt);
  }

  async read(id: string): Promise<Stored | null> {
    await this.#caughtUp;
    return this.#transact("readonly", async (works, cells) => {
      const work = await result<Work | Work1 | undefined>(works.get(id));
      if (!isOurs(work)) return null;
      const texts = await result<string[]>(cells.getAll(isVersion1(work) ? id : textsFrom(id, 0)));
      if (!texts[0]) return null;
      return isVersion1(work) ? readVersion1(work, texts[0]) : { work, texts };
    });
  }

  /** All of it or none. Resolves to `false` if the record has been changed or forgotten since the update's `basedOn`. */
  async write(update: Update | Update1): Promise<boolean> {
    const { id, savedAt } = update.work;
    const isWritten = await this.#transact("readwrite", async (works, cells) => {
      const old = await result(works.get(id));
      if (!("texts" in update)) return applyUpdate1(old, update, works, cells);
      if (!mayChange(old, update)) return false;
      works.put(update.work);
      for (const [place, text] of update.texts) cells.put(text, [id, place]);
      cells.delete(textsFrom(id, update.work.length));
      // Version 1 had one text, under the id alone.
      cells.delete(id);
      return true;
    });
    this.journal.remove(id, savedAt);
    return isWritten;
  }

  async forget(id: string): Promise<void> {
    const stored = await this.read(id);
    await this.#transact("readwrite", async (works, cells) => {
      works.delete(id);
      cells.delete(id);
      cells.delete(textsFrom(id, 0));
    });
    this.journal.remove(id);
    if (stored) this.#forgotten.set(id, stored);
  }

  async unforget(id: string): Promise<void> {
    const stored = this.#forgotten.get(id);
    if (stored) await this.write({ work: stored.work, texts: [...stored.texts.entries()], basedOn: null });
    this.#forgotten.delete(id);
  }
}
