// A closing tab cannot wait for IndexedDB. So what it has not yet stored goes to `localStorage`, which needs no
// waiting, and the next tab to open takes it from there.

import type { Update } from "./record";
import type { Update1 } from "./version1";

const PREFIX = "quadlife unsaved ";

// JSON has no bigints, and commands do.
const writeBigint = (_: string, value: unknown): unknown =>
  typeof value === "bigint" ? { bigint: `${value}` } : value;
const readBigint = (_: string, value: { bigint?: string } | null): unknown =>
  value?.bigint === undefined ? value : BigInt(value.bigint);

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

  #read(key: string): Update | Update1 | null {
    const update = this.#try((storage) => JSON.parse(storage.getItem(key) ?? "null", readBigint), null);
    return update?.work?.id ? update : null;
  }

  /** Says whether there was room. */
  add(update: Update): boolean {
    const key = PREFIX + update.work.id;
    return this.#try((storage) => storage.setItem(key, JSON.stringify(update, writeBigint)) ?? true, false);
  }

  has(id: string): boolean {
    return this.#read(PREFIX + id) !== null;
  }

  all(): (Update | Update1)[] {
    const keys = this.#try((storage) => Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? ""), []);
    return keys.flatMap((key) => (key.startsWith(PREFIX) && this.#read(key)) || []);
  }

  /** Unless it is from after `savedAt`: its tab may still be open, and have added to it. */
  remove(id: string, savedAt = Number.POSITIVE_INFINITY): void {
    const entry = this.#read(PREFIX + id);
    if (entry && entry.work.savedAt <= savedAt) this.storage().removeItem(PREFIX + id);
  }
}
