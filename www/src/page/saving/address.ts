// The address bar: it says which board to open, and then follows the board.

import type { Controller } from "../../controller/controller";
import { fromFragment, linkSettings } from "../../controller/links";
import type { Opening } from "../../controller/loader";
import { settled } from "../../controller/queue";
import { isLoading, progressOf } from "../../controller/state";
import type { Source } from "../../protocol/calls";
import { lifeError } from "../../protocol/errors";
import type { Autosave } from "./autosave";

/** What an entry of the tab's history remembers, besides its hash. */
export interface EntryState {
  /** The id of the board that was last open there. Its record may be a stroke ahead of the hash. */
  work: string;
  /** When the board was saved as the hash has it. A record from before then has missed something. */
  savedAt?: number;
}

export interface AddressBar {
  /** With its `#`, or empty. */
  readonly hash: string;
  readonly state: EntryState | null;
  replace(hash: string, state: EntryState): void;
}

export interface AddressOptions {
  /** The fragment to open when there is no address and no stored work. */
  sample: string;
  download(address: string, signal: AbortSignal): Promise<Source>;
}

/** Safari allows a hundred changes of address in thirty seconds. */
const BETWEEN_CHANGES = 450;
const BURST = 12;

export class Address {
  /** The hash that the board was opened from, or last written to. Any other is one that the user has just gone to. */
  #hash = "";
  /** The sample's id, while it is only being watched. A first visit leaves the address plain. */
  #sampleId: string | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** When the changes made so far will have been paid for. */
  #paidAt = 0;

  constructor(
    private readonly controller: Controller,
    private readonly autosave: Autosave,
    private readonly bar: AddressBar,
    private readonly options: AddressOptions,
  ) {
    const { events, machine } = controller;
    const onTouch = (): void => {
      if (isLoading(machine.state)) return;
      this.#sampleId = null;
      this.#followSoon(true);
    };
    events.on("document", (why) => {
      if (bar.state?.work !== controller.board.status?.id) this.#write(this.#hash, 0);
      if (why === "edit") onTouch();
    });
    events.on("load", () => this.#followSoon(!machine.isPlaying));
    events.on("setting", onTouch);
    events.on("state", (before) => before.is === "playing" && machine.state.is === "paused" && onTouch());
    events.on("frame", ({ frame, before }) => {
      const isStep = frame.generation !== before?.generation && !machine.isPlaying && !progressOf(machine.state);
      this.#followSoon(isStep);
    });
  }

  /** Opens what the address names. */
  open(isReload: boolean): Promise<void> {
    const { hash, state } = this.bar;
    this.#hash = hash;
    return this.controller.loader.fetch((signal) => this.#find(hash, state, isReload, signal));
  }

  async #find(hash: string, state: EntryState | null, isReload: boolean, signal: AbortSignal): Promise<Opening> {
    const { controller, autosave, options } = this;
    // If storage cannot be read, the hash is the next best thing.
    const own = state && (await autosave.records.read(state.work).catch(() => null));
    if (own && own.work.savedAt >= (state.savedAt ?? 0)) return autosave.fromRecord(own, isReload);

    const named = /^#work=(\w+)/.exec(hash)?.[1];
    if (named) {
      const stored = await autosave.records.read(named);
      if (!stored)
        throw lifeError(
          "argument",
          "this address names work that was too big for a link, and is not stored in this browser",
        );
      const opening = autosave.fromRecord(stored, false);
      return hash.includes("&") ? { ...opening, settings: await controller.ask("parseFragment", hash) } : opening;
    }
    const isPlain = hash.length <= 1;
    const [newest] = isPlain ? await autosave.records.list() : [];
    const latest = newest && (await autosave.records.read(newest.id));
    if (latest) return autosave.fromRecord(latest, false);

    const download = (address: string): Promise<Source> => options.download(address, signal);
    const opening = autosave.fromAddress(await fromFragment(controller, isPlain ? options.sample : hash, download));
    if (isPlain) this.#sampleId = opening.id ?? null;
    return opening;
  }

  /** An edit or a step is followed at once, while the allowance lasts. A moving view is followed now and then. */
  #followSoon(isUrgent: boolean): void {
    const mayHurry = isUrgent && this.#paidAt < performance.now() + BURST * BETWEEN_CHANGES;
    if (!mayHurry && this.#timer !== undefined) return;
    clearTimeout(this.#timer);
    const delay = mayHurry ? 0 : (this.controller.machine.isPlaying ? 4 : 1) * BETWEEN_CHANGES;
    // If the engine fails here it fails the user's next action too, which shows why.
    this.#timer = setTimeout(() => settled(this.follow()), delay);
  }

  /** Brings the address, and the board's record, up to date. */
  async follow(): Promise<void> {
    const [{ board, machine, turns }, { autosave }] = [this.controller, this];
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const id = board.status?.id;
    const isCurrent = (): boolean => board.status?.id === id && !isLoading(machine.state);
    if (!id || !isCurrent() || id === this.#sampleId) return;
    this.#paidAt = Math.max(this.#paidAt, performance.now()) + BETWEEN_CHANGES;
    // In a turn of its own, so that a long run does not hold it up.
    const fragment = await turns.run(() => board.remote.call("toFragment", linkSettings(this.controller)));
    if (!isCurrent()) return;
    const saving = autosave.saveView(fragment === null);
    if (board.status && board.status.generation < board.status.start) {
      // A link to a time before the last edit lacks that edit, so storage must have it first.
      await saving;
      if (autosave.records.isBehind(id) || !isCurrent()) return;
    }
    if (fragment !== null) return this.#write(`#${fragment}`, autosave.own?.savedAt ?? 0);
    // An address that names a record is of no use until the record is there.
    await saving;
    const pairs = [["work", autosave.recordId ?? ""], ...linkSettings(this.controller)];
    const byRecord = `#${pairs.map((pair) => pair.map(encodeURIComponent).join("=")).join("&")}`;
    if (isCurrent()) this.#write(autosave.recordId ? byRecord : "", 0);
  }

  #write(hash: string, savedAt: number): void {
    const [{ bar }, work] = [this, this.controller.board.status?.id];
    const isSame = hash === bar.hash && work === bar.state?.work && savedAt === bar.state?.savedAt;
    if (!work || bar.hash !== this.#hash || isSame) return;
    bar.replace(hash, { work, savedAt });
    this.#hash = bar.hash;
  }
}
