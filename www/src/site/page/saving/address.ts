// The address bar: it says which board to open, and then follows the board.

import type { Controller } from "../../../element/controller/controller";
import { fromFragment, linkSettings } from "../../../element/controller/links";
import type { Opening } from "../../../element/controller/loader";
import { settled } from "../../../element/controller/queue";
import { isLoading, progressOf } from "../../../element/controller/state";
import type { Source } from "../../../shared/protocol/calls";
import { lifeError } from "../../../shared/protocol/errors";
import type { Autosave } from "./autosave";

export interface AddressBar {
  /** With its `#`, or empty. */
  readonly hash: string;
  /** The id of the record whose board was last open here. It has more than the hash. It is `null` while it lacks a change. */
  readonly work: string | null;
  replace(hash: string, work: string | null): void;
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
    const { events } = controller;
    const onTouch = (): void => {
      if (isLoading(controller.state)) return;
      this.#sampleId = null;
      this.#followSoon(true);
    };
    autosave.addEventListener("change", () => this.#write(this.#hash));
    events.on("document", (why) => why === "edit" && onTouch());
    events.on("load", () => this.#followSoon(!controller.isPlaying));
    events.on("setting", onTouch);
    events.on("substep", () => this.#followSoon(!controller.isPlaying));
    events.on("state", (before) => before.is === "playing" && controller.state.is === "paused" && onTouch());
    events.on("frame", ({ frame, before }) => {
      const isStep = frame.generation !== before?.generation && !controller.isPlaying && !progressOf(controller.state);
      this.#followSoon(isStep);
    });
  }

  /** Opens what the address names. */
  open(): Promise<void> {
    const { hash, work } = this.bar;
    this.#hash = hash;
    return this.controller.fetch((signal) => this.#find(hash, work, signal));
  }

  async #find(hash: string, work: string | null, signal: AbortSignal): Promise<Opening> {
    const { controller, autosave, options } = this;
    // If storage cannot be read, or still refuses what the journal has, the hash is the next best thing.
    const own = work && (await autosave.store.read(work).catch(() => null));
    if (own && !(hash.includes("&p=") && autosave.store.journal.has(work))) return autosave.fromRecord(own);

    const named = /^#work=(\w+)/.exec(hash)?.[1];
    if (named) {
      const stored = await autosave.store.read(named);
      if (!stored)
        throw lifeError(
          "argument",
          "this address names work that was too big for a link, and is not stored in this browser",
        );
      return autosave.fromRecord(stored, hash.includes("&") ? await controller.ask("parseFragment", hash) : undefined);
    }
    const isPlain = hash.length <= 1;
    const newest = isPlain && (await autosave.store.list()).find(({ isForgotten }) => !isForgotten);
    const latest = newest && (await autosave.store.read(newest.work.id));
    if (latest) return autosave.fromRecord(latest);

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
    const delay = mayHurry ? 0 : (this.controller.isPlaying ? 4 : 1) * BETWEEN_CHANGES;
    // If the engine fails here it fails the user's next action too, which shows why.
    this.#timer = setTimeout(() => settled(this.follow()), delay);
  }

  /** Brings the address, and the board's record, up to date. */
  async follow(): Promise<void> {
    const { controller, autosave } = this;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const id = controller.status?.id;
    const isCurrent = (): boolean => controller.status?.id === id && !isLoading(controller.state);
    if (!id || !isCurrent() || id === this.#sampleId) return;
    this.#paidAt = Math.max(this.#paidAt, performance.now()) + BETWEEN_CHANGES;
    // In a turn of its own, so that a long run does not hold it up.
    const fragment = await controller.peek((call) => call("toFragment", linkSettings(controller)));
    if (!isCurrent()) return;
    const saving = autosave.save(fragment === null);
    // A link to a time before the last edit lacks that edit, so it must not be all that keeps the board.
    if (autosave.isFailing && controller.status && controller.status.generation < controller.status.start) return;
    if (fragment !== null) this.#write(`#${fragment}`);
    // An address that names a record is of no use until the record is there.
    await saving;
    if (fragment !== null || !isCurrent()) return;
    const pairs = [["work", autosave.id], ...linkSettings(this.controller)];
    this.#write(autosave.hasRecord ? `#${pairs.map((pair) => pair.map(encodeURIComponent).join("=")).join("&")}` : "");
  }

  #write(hash: string): void {
    const { bar, autosave } = this;
    // A record that storage cannot keep up to date must not be opened in place of the hash.
    const work = autosave.isUpToDate ? autosave.id : null;
    if (bar.hash !== this.#hash || (hash === bar.hash && work === bar.work)) return;
    bar.replace(hash, work);
    this.#hash = bar.hash;
  }
}
