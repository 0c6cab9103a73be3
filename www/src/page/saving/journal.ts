// A closing tab cannot wait for IndexedDB. So what it has not yet stored goes to `localStorage`, which needs no
// waiting, and the next tab to open takes it from there.

import type { Update } from "./store";

const PREFIX = "quadlife unsaved ";

export class Journal {
  /** Even asking for the storage throws, where it is forbidden. */
  constructor(private readonly storage: () => Storage) {}

  #try<T>(use: (storage: Storage) => T, otherwise: T): T {
    try {
      return use(this.storage());
    } catch {
      // Forbidden, full or spoilt: each caller has its own way to do without.
      return otherwise;
    }
  }

  #read(key: string): Update | null {
    const update = this.#try((storage) => JSON.parse(storage.getItem(key) ?? "null"), null);
    return update?.work?.id ? update : null;
  }

  /** Says whether there was room. */
  add(update: Update): boolean {
    return this.#try((storage) => storage.setItem(PREFIX + update.work.id, JSON.stringify(update)) ?? true, false);
  }

  all(): Update[] {
    const keys = this.#try((storage) => Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? ""), []);
    return keys.flatMap((key) => (key.startsWith(PREFIX) && this.#read(key)) || []);
  }

  /** Unless it is from after `savedAt`: its tab may still be open, and have added to it. */
  remove(id: string, savedAt = Number.POSITIVE_INFINITY): void {
    const entry = this.#read(PREFIX + id);
    if (entry && entry.work.savedAt <= savedAt) this.storage().removeItem(PREFIX + id);
  }
}
