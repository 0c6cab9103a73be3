// The stored boards as this tab knows them: what storage holds, under any updates that it has yet to accept.

import { Queue, settled } from "../../controller/queue";
import type { Journal } from "./journal";
import { type Store, type Stored, type Update, updated, type Work } from "./store";

export class Records {
  /** By id. An update stays here through any failure, and is tried again with the next. */
  readonly #waiting = new Map<string, Update>();
  /** Those that another tab left, which may be older than what storage has. */
  readonly #inherited: WeakSet<Update>;
  /** Reads wait here too, so that they see all that was written before them. */
  readonly #queue = new Queue();

  constructor(
    private readonly store: Store,
    private readonly journal: Journal,
  ) {
    const left = journal.all();
    this.#inherited = new WeakSet(left);
    for (const update of left) this.#waiting.set(update.work.id, update);
    this.flush();
    // If storage fails here it will fail the first save too, which tells the user.
    settled(this.#queue.run(() => store.forgetOldest()));
  }

  /** Call `flush` afterwards. */
  add(update: Update): void {
    this.#waiting.set(update.work.id, this.#afterWaiting(update));
  }

  #afterWaiting(update: Update): Update {
    const earlier = this.#waiting.get(update.work.id);
    return earlier ? { work: updated(earlier.work, update), cells: update.cells ?? earlier.cells } : update;
  }

  /** Whether storage lacks a board's latest cells. */
  isBehind(id: string): boolean {
    return this.#waiting.get(id)?.cells !== undefined;
  }

  /** Resolves to whether storage took everything. */
  flush(): Promise<boolean> {
    return this.#queue.run(async () => {
      let isAllTaken = true;
      for (const [id, update] of [...this.#waiting]) {
        try {
          await this.store.write(update, this.#inherited.has(update));
          if (this.#waiting.get(id) === update) this.#waiting.delete(id);
          this.journal.remove(id, update.work.savedAt);
        } catch {
          // The caller tells the user. One board that is too large must not stop the others from being stored.
          isAllTaken = false;
        }
      }
      return isAllTaken;
    });
  }

  /** Puts all that is waiting, and one `last` update, where a closing tab can. Says whether no cells were left out. */
  secure(last: Update | null): boolean {
    const updates = new Map(this.#waiting);
    if (last) updates.set(last.work.id, this.#afterWaiting(last));
    const refused = [...updates.values()].filter((update) => !this.journal.add(update));
    return !refused.some(({ cells, work }) => cells ?? work.drawings);
  }

  async #read(id: string): Promise<Stored | null> {
    const update = this.#waiting.get(id);
    // A board that is waiting whole can be had without storage.
    const stored = await this.store.read(id).catch((error) => (update?.cells ? null : Promise.reject(error)));
    if (!update || (stored && this.#inherited.has(update) && stored.work.savedAt > update.work.savedAt)) return stored;
    const cells = update.cells ?? stored?.cells;
    return cells === undefined ? null : { work: updated(stored?.work, update), cells };
  }

  read(id: string): Promise<Stored | null> {
    return this.#queue.run(() => this.#read(id));
  }

  /** Newest first. */
  list(): Promise<Work[]> {
    return this.#queue.run(async () => {
      // Where storage is forbidden there is only what is waiting, and the first edit has said so.
      const all = new Map((await this.store.list().catch(() => [])).map((work) => [work.id, work]));
      for (const [id, { work, cells }] of this.#waiting) if (cells !== undefined) all.set(id, work);
      return [...all.values()].sort((a, b) => b.savedAt - a.savedAt);
    });
  }

  /** Returns what was there. */
  forget(id: string): Promise<Stored | null> {
    return this.#queue.run(async () => {
      const stored = await this.#read(id);
      await this.store.forget(id);
      this.#waiting.delete(id);
      this.journal.remove(id);
      return stored;
    });
  }
}
