// A closing tab cannot wait for IndexedDB. So what it has not yet stored goes to `localStorage`, which needs no
// waiting, and the next tab to open moves it across.

import type { Store, Stored, Update } from "./store";

const PREFIX = "quadlife unsaved ";

export class Journal {
  /** Even asking for the storage throws, where it is forbidden. */
  constructor(private readonly storage: () => Storage) {}

  /** Says whether there was room. */
  add(update: Update): boolean {
    try {
      this.storage().setItem(PREFIX + update.work.id, JSON.stringify(update));
      return true;
    } catch {
      // Whoever called warns the user.
      return false;
    }
  }

  /** A whole board that has not been moved across, as happens when IndexedDB is full. */
  read(id: string): Stored | null {
    try {
      const { work, cells } = JSON.parse(this.storage().getItem(PREFIX + id) ?? "{}");
      return cells === undefined ? null : { work, cells };
    } catch {
      // Where it is forbidden, nothing was added.
      return null;
    }
  }

  remove(id: string): void {
    try {
      this.storage().removeItem(PREFIX + id);
    } catch {
      // Where it is forbidden, nothing was added.
    }
  }

  async moveTo(store: Store): Promise<void> {
    const storage = this.storage();
    const keys = Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? "");
    for (const key of keys.filter((key) => key.startsWith(PREFIX))) {
      const text = storage.getItem(key);
      if (text) await store.write(JSON.parse(text), true);
      // Its tab may still be open, and have added to it meanwhile.
      if (storage.getItem(key) === text) storage.removeItem(key);
    }
  }
}
