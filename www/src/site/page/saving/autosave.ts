// Keeps the page's board in the browser's storage. A change is stored first and shown afterwards, so whatever has been
// on the screen is still there, however the tab ends.

import type { Controller } from "../../../element/controller/controller";
import { CAMERA_KEYS, linkSettings } from "../../../element/controller/links";
import { newId, type Opening } from "../../../element/controller/loader";
import { Queue } from "../../../element/controller/queue";
import { areSame } from "../../../element/controller/remote-board";
import type { Pairs } from "../../../generated/types";
import { type Stored, type Update, VERSION, type Work } from "./record";
import type { Store } from "./store";
import { Unanswered } from "./unanswered";

/** In milliseconds. Storage that never answers must not freeze the board. */
const LONGEST_WAIT = 2000;

const REFUSED =
  "This browser's storage is full or forbidden, or does not answer, so only the address bar keeps your work. Download anything large from Share.";

type Board = Pick<Work, "name" | "population" | "settings" | "commands"> & { texts: string[] };

/** Where one opened board is stored. It has an id before it has a record, so that a tab can remember it from the start. */
interface Slot extends Pick<Update, "basedOn">, Pick<Work, "id" | "writer"> {
  /** The board that a reload would give: from its record, or else from the address. */
  kept?: Board;
  /** The texts that the record is known to have. */
  written: (string | null)[];
}

const newSlot = (): Slot => ({ id: newId(), writer: newId(), basedOn: null, written: [] });

/** Sends `change` when `id` or `isUpToDate` may have changed, and `edit` when an edit has been stored. */
export class Autosave extends EventTarget {
  /** Whether storage has refused the last write, or has yet to answer one that is overdue. */
  isFailing = false;
  /** Whether the journal has all that storage has refused. */
  #isInJournal = false;
  /** By the id of each board that this tab has opened. */
  readonly #slots = new Map<string, Slot>();
  #slot = newSlot();
  /** Whether another tab has the open board's record. */
  #isShared = false;
  #savedAt = 0;
  readonly #writes = new Queue();
  readonly #unanswered: Unanswered;

  constructor(
    private readonly controller: Controller,
    readonly store: Store,
    /** Resolves to whether no other tab has this record open. This tab then has it, until it claims another. */
    private readonly claim: (id: string) => Promise<boolean>,
  ) {
    super();
    this.#unanswered = new Unanswered(controller);
    controller.beforeShowing = () =>
      new Promise((resolve) => {
        this.#enter();
        const timer = setTimeout(() => resolve(this.#setFailing(true)), this.isFailing ? 0 : LONGEST_WAIT);
        this.save().then(() => resolve(clearTimeout(timer)));
      });
  }

  /** Of the open board's record, whether or not it has one yet. */
  get id(): string {
    return this.#slot.id;
  }

  /** Whether the record, with the journal, has all that was shown. */
  get isUpToDate(): boolean {
    return !this.isFailing || this.#isInJournal;
  }

  get hasRecord(): boolean {
    return this.#slot.basedOn !== null;
  }

  /** For a pattern that the address names, and which need not be stored until it is edited. */
  fromAddress(opening: Opening): Opening {
    return this.#inSlot(opening, newSlot());
  }

  #inSlot(opening: Opening, slot: Slot): Opening {
    const id = newId();
    this.#slots.set(id, slot);
    return { ...opening, id };
  }

  /** Other `settings` replace its own. If they name a rule, that makes a new board, and leaves the record alone. */
  fromRecord({ work, texts }: Stored, settings: Pairs = work.settings): Opening {
    const rule = new Map(settings).get("rule");
    const commands = rule ? [...work.commands, { rule }] : work.commands;
    const opening: Opening = { source: { kind: "stored", texts }, settings, commands };
    if (rule) return this.fromAddress(opening);
    // Undo may bring back an earlier opening of this record. While nobody else has edited it, the two are one board.
    const earlier = [...this.#slots.values()].find(({ id, basedOn }) => id === work.id && basedOn === work.editedAt);
    // Version 1, which has no writer, has its text elsewhere.
    const found = { id: work.id, basedOn: work.editedAt, kept: { ...work, texts }, written: work.writer ? texts : [] };
    return this.#inSlot(opening, Object.assign(earlier ?? newSlot(), found));
  }

  /** Turns to the board that is about to be shown, if that is another. */
  #enter(): void {
    const { status, copy, visit, notice } = this.controller;
    const id = status?.id as string;
    if (!copy?.texts) notice.show("note", "This board is too large to keep in the browser, so a reload will lose it.");
    if (this.#slots.get(id) === this.#slot) return;
    // Texts may be large. If undo brings the last board back, its next write is of them all.
    if (!this.isFailing) Object.assign(this.#slot, { kept: undefined, written: [] });
    else notice.show("note", REFUSED);
    // Text that was pasted or read from a file may be nowhere else.
    const needsRecord = !this.#slots.has(id) && visit?.isFromText;
    this.#slot = this.#slots.get(id) ?? newSlot();
    this.#slots.set(id, this.#slot);
    const shown = this.#shown();
    if (shown) this.#slot.kept ??= needsRecord ? { ...shown, texts: [] } : shown;
    this.#isShared = false;
    this.dispatchEvent(new Event("change"));
  }

  /** `null` for a board that is too large to write, or that has yet to be entered. */
  #shown(): Board | null {
    const { status, copy, state, stops } = this.controller;
    if (!status || !copy?.texts || this.#slots.get(status.id) !== this.#slot) return null;
    // The marks are in the texts. A board that is opening has yet to reach its generation and its view.
    const isOpening = state.is === "opening";
    const leftOut = isOpening ? ["marks", "gen", ...CAMERA_KEYS] : ["marks"];
    let settings = linkSettings(this.controller).filter(([name]) => !leftOut.includes(name));
    if (isOpening)
      settings = this.#slot.kept?.settings ?? (stops.gen ? [["gen", `${stops.gen}`], ...settings] : settings);
    return { texts: copy.texts, name: copy.name ?? "", population: `${status.population}`, settings, commands: [] };
  }

  /**
   * What would make the record hold `board`. Only an edit is worth a new record, so a change of view may give `null`.
   * A record that `isLost` to another tab is left alone, and the board gets a new one. */
  #update(slot: Slot, { texts, ...rest }: Board, isEdited: boolean, isLost: boolean): Update | null {
    const isMoved = `${rest.settings}` !== `${slot.kept?.settings}` || slot.kept?.commands.length !== 0;
    if (!isEdited && (isLost || slot.basedOn === null || !isMoved)) return null;
    if (isLost) {
      Object.assign(slot, newSlot());
      this.#isShared = false;
      this.dispatchEvent(new Event("change"));
    }
    // Until this update is known to have been written, the record may have either text in these places.
    slot.written = texts.map((text, at) => (text === slot.written[at] ? text : null));
    this.#savedAt = Math.max(Date.now(), this.#savedAt + 1);
    const population = isEdited ? rest.population : (slot.kept as Board).population;
    const { id, writer, basedOn } = slot;
    const times = { savedAt: this.#savedAt, editedAt: isEdited ? this.#savedAt : (basedOn as number) };
    const work = { ...rest, ...times, population, version: VERSION, id, writer, length: texts.length };
    return { work, texts: [...texts.entries()].filter(([at]) => slot.written[at] === null), basedOn };
  }

  /** Brings the open board's record up to date. With `needsRecord`, it gets one if it has never had one. */
  async save(needsRecord = false): Promise<void> {
    const slot = this.#slot;
    const board = this.#shown();
    if (!board) return;
    this.#setInJournal(false);
    const write = async (): Promise<void> => {
      this.#isShared = !(await this.claim(slot.id));
      const isEdited = (needsRecord && slot.basedOn === null) || !areSame(slot.kept?.texts ?? [], board.texts);
      let update = this.#update(slot, board, isEdited, this.#isShared);
      // If it is turned away, another tab has changed the record, or it has been forgotten.
      while (update && !(await this.store.write(update))) update = this.#update(slot, board, isEdited, true);
      if (!update) return;
      const { editedAt, population } = update.work;
      Object.assign(slot, { basedOn: editedAt, kept: { ...board, population }, written: board.texts });
      if (isEdited && this.controller.state.is !== "opening") this.dispatchEvent(new Event("edit"));
    };
    // What is refused is tried again at the next save.
    const [{ status }] = await Promise.allSettled([this.#writes.run(write)]);
    this.#setFailing(status === "rejected");
  }

  #setFailing(isFailing: boolean): void {
    if (isFailing === this.isFailing) return;
    this.isFailing = isFailing;
    if (isFailing) this.controller.notice.show("note", REFUSED);
    this.dispatchEvent(new Event("change"));
  }

  #setInJournal(isInJournal: boolean): void {
    this.#isInJournal = isInJournal;
    if (this.isFailing) this.dispatchEvent(new Event("change"));
  }

  /** Call when the tab may be about to close. Puts what storage lacks in the journal, and says if all is then safe. */
  secure(): boolean {
    const shown = this.#shown();
    const { copy, visit } = this.controller;
    if (!shown) return copy?.texts !== null || !visit?.isEdited;
    const { isWhole, ...ahead } = this.#unanswered.ahead(shown);
    const isEdited =
      ahead.commands.length > 0 ||
      ![shown.texts, ahead.texts].every((texts) => areSame(this.#slot.kept?.texts ?? [], texts));
    const update = this.#update(this.#slot, { ...shown, ...ahead }, isEdited, this.#isShared);
    const isKept = !update || this.store.journal.add(update) || !isEdited;
    this.#setInJournal(isKept);
    return isKept && isWhole && !(this.isFailing && isEdited);
  }
}
