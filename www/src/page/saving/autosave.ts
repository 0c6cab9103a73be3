// Keeps each board in the browser's storage, under the board's own id.
//
// A board gets a new id each time that it is opened, except by a reload. So neither a link nor a second tab can write
// over other work, and undoing a load goes back to the record that the earlier board had.

import type { Controller } from "../../controller/controller";
import { linkSettings } from "../../controller/links";
import { newId, type Opening } from "../../controller/loader";
import { Queue, settled } from "../../controller/queue";
import { isLoading } from "../../controller/state";
import type { Journal } from "./journal";
import { type Store, type Stored, type Update, VERSION, type Work } from "./store";

/** Where a board can be had again. One that has no place exists only in this tab. */
type Place =
  | { in: "address" }
  /** It has not been edited since it was opened from that record. */
  | { in: "another record"; id: string }
  /** `work` is what was last written there. */
  | { in: "own record"; work: Work }
  | { in: "nothing, by choice" };

export class Autosave {
  /** Called when a board that has been drawn on is stored. */
  onDrawnWork: () => void = () => undefined;
  readonly #places = new Map<string, Place>();
  /** What storage has not confirmed yet, by id. It stays here through any failure, and is tried again. */
  readonly #unsaved = new Map<string, Update>();
  readonly #forgotten = new Map<string, Stored>();
  /** Reads wait here too, so that they see all that was written before them. */
  readonly #writes = new Queue();
  #isFailing = false;

  constructor(
    private readonly controller: Controller,
    private readonly store: Store,
    private readonly journal: Journal,
  ) {
    // If storage fails here it will fail the first save too, which tells the user.
    settled(this.#writes.run(() => journal.moveTo(store)));
    settled(this.#writes.run(() => store.forgetOldest()));
    controller.events.on("document", (why) => {
      const [place, visit] = [this.#place, controller.visits.current];
      const isUnchanged = place?.in === "another record" && !visit?.isEdited;
      if (why === "edit" ? !isUnchanged : !place && visit?.isFromText) this.#save(true);
    });
  }

  get #place(): Place | undefined {
    return this.#places.get(this.controller.board.status?.id ?? "");
  }

  /** The record that holds the open board, if one does. */
  get recordId(): string | null {
    const place = this.#place;
    if (place?.in === "another record") return place.id;
    return place?.in === "own record" ? (this.controller.board.status?.id ?? null) : null;
  }

  /** When the open board was last handed to storage, or 0. */
  get savedAt(): number {
    const place = this.#place;
    return place?.in === "own record" ? place.work.savedAt : 0;
  }

  /** For a pattern that the address names, and which need not be stored until it is edited. */
  fromAddress(opening: Opening): Opening {
    const id = newId();
    this.#places.set(id, { in: "address" });
    return { ...opening, id };
  }

  /** Only a reload `carriesOn` in the same record. */
  fromRecord({ work, cells }: Stored, carriesOn: boolean): Opening {
    const id = carriesOn ? work.id : newId();
    this.#places.set(id, carriesOn ? { in: "own record", work } : { in: "another record", id: work.id });
    const drawings = work.drawings?.map((drawing) => ({ ...drawing, generation: BigInt(drawing.generation) }));
    return { id, source: { kind: "text", data: cells }, settings: work.settings, drawings };
  }

  read(id: string): Promise<Stored | null> {
    return this.#writes.run(() => this.journal.read(id) ?? this.store.read(id));
  }

  latest(): Promise<Stored | null> {
    return this.#writes.run(async () => {
      const [work] = await this.store.list();
      return work ? this.store.read(work.id) : null;
    });
  }

  /** Newest first, and with those that this tab has forgotten and can still bring back. */
  async list(): Promise<{ work: Work; isForgotten: boolean }[]> {
    const kept = (await this.#writes.run(() => this.store.list())).map((work) => ({ work, isForgotten: false }));
    const forgotten = [...this.#forgotten.values()].map(({ work }) => ({ work, isForgotten: true }));
    return [...kept, ...forgotten].sort((a, b) => b.work.savedAt - a.work.savedAt);
  }

  async forget(id: string): Promise<void> {
    await this.#writes.run(async () => {
      const stored = await this.store.forget(id);
      if (stored) this.#forgotten.set(id, stored);
      this.#unsaved.delete(id);
      this.journal.remove(id);
      for (const [board, place] of this.#places)
        if (board === id || (place.in === "another record" && place.id === id))
          this.#places.set(board, { in: "nothing, by choice" });
    });
  }

  async unforget(id: string): Promise<void> {
    const stored = this.#forgotten.get(id);
    if (!stored) return;
    await this.#writes.run(() => this.store.write({ ...stored, work: { isDrawn: true, ...stored.work } }, true));
    this.#forgotten.delete(id);
    if (this.#places.has(id)) this.#places.set(id, { in: "own record", work: stored.work });
  }

  /** Stores the view of a board that has a record. With `needsRecord`, one that has none gets one. */
  saveView(needsRecord: boolean): Promise<void> {
    const place = this.#place;
    return this.#save(needsRecord && (!place || place.in === "address"));
  }

  /** The open board as storage should have it. `null` if that cannot be told, or if there is no record to update. */
  #update(withCells: boolean): Update | null {
    const [{ board, visits, machine }, place] = [this.controller, this.#place];
    const [{ status, copy }, isOpening] = [board, machine.state.is === "opening"];
    if (!status || !copy?.saved || isOpening || (!withCells && place?.in !== "own record")) return null;
    // What is stored is the last edit, even while the board shows a time before it.
    const settings = linkSettings(this.controller).filter(
      ([name]) => name !== "gen" || status.generation > status.start,
    );
    const work: Work = {
      version: VERSION,
      id: status.id,
      savedAt: Date.now(),
      name: copy.name ?? "",
      population: String(copy.saved.population),
      settings,
      isDrawn: visits.current?.isEdited,
    };
    const cells = withCells ? copy.saved.macrocell : this.#unsaved.get(status.id)?.cells;
    return { work, cells };
  }

  #isNewView({ work }: Update): boolean {
    const place = this.#place;
    return place?.in === "own record" && JSON.stringify(place.work.settings) !== JSON.stringify(work.settings);
  }

  #save(withCells: boolean): Promise<void> {
    const update = this.#update(withCells);
    if (update && (withCells || this.#isNewView(update))) {
      this.#places.set(update.work.id, { in: "own record", work: update.work });
      this.#unsaved.set(update.work.id, update);
      this.#forgotten.delete(update.work.id);
    } else if (withCells && !this.controller.board.copy?.saved) {
      this.controller.notice.show("note", "This board is too large to keep in the browser, so a reload will lose it.");
    }
    return this.#writes.run(() => this.#flush());
  }

  async #flush(): Promise<void> {
    const wasFailing = this.#isFailing;
    let isFailing = false;
    for (const [id, update] of [...this.#unsaved]) {
      try {
        await this.store.write(update);
        if (this.#unsaved.get(id) === update) this.#unsaved.delete(id);
        if (!this.#unsaved.has(id)) this.journal.remove(id);
        if (update.work.isDrawn) this.onDrawnWork();
      } catch {
        // The notice below says so. One board that is too large must not stop the others from being stored.
        isFailing = true;
      }
    }
    this.#isFailing = isFailing;
    if (isFailing && !wasFailing) this.controller.notice.show("note", REFUSED);
  }

  /** Call when the tab may be about to close. Says whether all its work is safe. */
  secure(): boolean {
    const [{ board, machine }, place] = [this.controller, this.#place];
    const updates = new Map(this.#unsaved);
    const strokes = isLoading(machine.state) ? [] : [...board.strokes];
    const update = this.#update(strokes.length > 0 && place?.in !== "own record");
    if (update && strokes.length > 0) {
      update.work.drawings = strokes.map(({ generation, path, alive }) => ({
        generation: String(generation),
        path,
        alive,
      }));
      update.work.isDrawn = true;
    }
    if (update && (strokes.length > 0 || this.#isNewView(update))) updates.set(update.work.id, update);
    return (
      [...updates.values()].filter((one) => !this.journal.add(one) && (one.cells || one.work.drawings)).length === 0
    );
  }
}

const REFUSED =
  "This browser's storage is full or forbidden, so only the address bar keeps your work. Download anything large from Share.";
