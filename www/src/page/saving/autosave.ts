// Keeps each board in the browser's storage, under the board's own id.
//
// A board gets a new id each time that it is opened, except by a reload. So neither a link nor a second tab can write
// over other work, and undoing a load goes back to the record that the earlier board had.

import type { Controller } from "../../controller/controller";
import { linkSettings } from "../../controller/links";
import { newId, type Opening } from "../../controller/loader";
import type { Records } from "./records";
import { type Stored, type Update, VERSION, type Work } from "./store";

/** Where a board can be had again. One that has no place exists only in this tab. */
type Place =
  | { in: "address" }
  /** It has not been edited since it was opened from that record. */
  | { in: "another record"; work: Work }
  /** `work` is what was last written there. */
  | { in: "own record"; work: Work };

const REFUSED =
  "This browser's storage is full or forbidden, so only the address bar keeps your work. Download anything large from Share.";

export class Autosave {
  /** Called when a board that has been drawn on is stored. */
  onDrawnWork: () => void = () => undefined;
  /** By the board's id. */
  readonly #places = new Map<string, Place>();
  /** By the record's id: those that this tab has forgotten, and can still bring back. */
  readonly #forgotten = new Map<string, Stored>();
  #hasWarned = false;

  constructor(
    private readonly controller: Controller,
    readonly records: Records,
  ) {
    controller.events.on("document", (why) => {
      const [place, visit] = [this.#place, controller.visits.current];
      const isUnchanged = place?.in === "another record" && !visit?.isEdited;
      if (why === "load") this.#hasWarned = false;
      if (why === "edit" ? !isUnchanged : !place && visit?.isFromText) this.#save(true);
    });
  }

  get #place(): Place | undefined {
    return this.#places.get(this.controller.board.status?.id ?? "");
  }

  /** The record that holds the open board, if one does. */
  get recordId(): string | null {
    const place = this.#place;
    return place && place.in !== "address" && !this.#forgotten.has(place.work.id) ? place.work.id : null;
  }

  /** What was last written for the open board, if it has a record of its own. */
  get own(): Work | null {
    const place = this.#place;
    return place?.in === "own record" && this.recordId ? place.work : null;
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
    this.#places.set(id, { in: carriesOn ? "own record" : "another record", work });
    const drawings = work.drawings?.map((drawing) => ({ ...drawing, generation: BigInt(drawing.generation) }));
    return { id, source: { kind: "text", data: cells }, settings: work.settings, drawings };
  }

  /** Newest first. */
  async list(): Promise<{ work: Work; isForgotten: boolean }[]> {
    const kept = (await this.records.list()).map((work) => ({ work, isForgotten: false }));
    const forgotten = [...this.#forgotten.values()].map(({ work }) => ({ work, isForgotten: true }));
    return [...kept, ...forgotten].sort((a, b) => b.work.savedAt - a.work.savedAt);
  }

  async forget(id: string): Promise<void> {
    const stored = await this.records.forget(id);
    if (stored) this.#forgotten.set(id, stored);
  }

  async unforget(id: string): Promise<void> {
    const stored = this.#forgotten.get(id);
    if (stored) await this.#write({ ...stored, work: { isDrawn: true, ...stored.work } });
  }

  /** Stores the view of a board that has a record. With `needsRecord`, one that never had one gets one. */
  saveView(needsRecord: boolean): Promise<void> {
    const place = this.#place;
    return this.#save(needsRecord && (!place || place.in === "address"));
  }

  /** The open board as storage should have it. Without cells, it is `null` unless there is a record to update. */
  #update(withCells: boolean): Update | null {
    const [{ board, visits, machine }, { own }] = [this.controller, this];
    const { status, copy } = board;
    if (!status || !copy?.saved || (!withCells && !own)) return null;
    // What is stored is the last edit, even while the board shows a time before it.
    const view = linkSettings(this.controller).filter(([name]) => name !== "gen" || status.generation > status.start);
    const work: Work = {
      version: VERSION,
      id: status.id,
      savedAt: Date.now(),
      name: copy.name ?? "",
      population: String(copy.saved.population),
      // Until a board has reached its generation, it does not show the view that it was stored with.
      settings: machine.state.is === "opening" && own ? own.settings : view,
      isDrawn: visits.current?.isEdited,
    };
    return { work, cells: withCells ? copy.saved.macrocell : undefined };
  }

  #isNews({ work, cells }: Update): boolean {
    return cells !== undefined || JSON.stringify(work.settings) !== JSON.stringify(this.own?.settings);
  }

  async #save(withCells: boolean): Promise<void> {
    const update = this.#update(withCells);
    if (withCells && !update)
      this.controller.notice.show("note", "This board is too large to keep in the browser, so a reload will lose it.");
    if (!update || !this.#isNews(update)) return this.#write(null);
    this.#places.set(update.work.id, { in: "own record", work: update.work });
    return this.#write(update);
  }

  /** With no update, it only tries again whatever storage has refused. */
  async #write(update: Update | null): Promise<void> {
    if (update) {
      this.#forgotten.delete(update.work.id);
      this.records.add(update);
    }
    const isStored = await this.records.flush();
    if (isStored && update?.work.isDrawn) this.onDrawnWork();
    if (!isStored && !this.#hasWarned) this.controller.notice.show("note", REFUSED);
    this.#hasWarned = !isStored;
  }

  /** Call when the tab may be about to close. Says whether all its work is safe. */
  secure(): boolean {
    const { strokes, status } = this.controller.board;
    const drawings = [...strokes]
      .filter(({ id }) => id === status?.id)
      .map(({ generation, path, alive }) => ({ generation: String(generation), path, alive }));
    const update = this.#update(drawings.length > 0 && !this.own);
    if (update && drawings.length > 0)
      return this.records.secure({ ...update, work: { ...update.work, drawings, isDrawn: true } });
    return this.records.secure(update && this.#isNews(update) ? update : null);
  }
}
