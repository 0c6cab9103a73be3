// Getting a pattern onto the board. If that fails, nothing has changed: not the board, nor any setting.

import type { Pairs } from "../../generated/types";
import type { Source } from "../../shared/protocol/calls";
import { lifeError } from "../../shared/protocol/errors";
import { type Command, carryOut } from "./commands";
import type { LiveSettings } from "./live-settings";
import type { Parts } from "./parts";
import type { Player } from "./player";
import { settled } from "./queue";
import { newGesture } from "./remote-board";
import { cameraFrom, engineNamed, isBuiltIn, isOn, NAMES } from "./settings";
import type { Visits } from "./visits";

export interface Opening {
  source: Source;
  /** A link's keys and values, which replace the settings. Without them, the settings stay and apply to it. */
  settings?: Pairs;
  /** For whoever must know the board when it has opened. It is given a new one otherwise. */
  id?: string;
  /** Carried out once the board is open, and before it is first shown. */
  commands?: Command[];
}

/** It is called again if the load is retried. */
export type Fetch = (signal: AbortSignal) => Promise<Opening>;

/** Why a fetch is aborted when a newer load is asked for. */
const REPLACED = Symbol("replaced");

export function newId(): string {
  return `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
}

export class Loader {
  /** Resolves when the board is as its settings describe it. `null` until anything has been asked for. */
  ready: Promise<void> | null = null;
  /** Ends with the last load or change that has been asked for. */
  #last: Promise<unknown> = Promise.resolve();
  #loadsLeft = 0;
  /** Why the pattern that the markup or the address names is not on the board, if that has been tried. */
  #refusal: unknown = null;
  /** The latest fetch, until it has had its chance. One that a refused `load` replaced is made again. */
  #owed: Fetch | null;
  #fetching = new AbortController();
  /** Makes the latest load once more. */
  again: () => unknown = () => undefined;

  constructor(
    private readonly parts: Parts,
    private readonly player: Player,
    private readonly live: LiveSettings,
    private readonly visits: Visits,
    fetchMarkup: Fetch,
  ) {
    this.#owed = fetchMarkup;
  }

  /** Loads the pattern that the markup or an address names, at its `gen`. A newer load replaces this one. */
  fetch(fetch: Fetch): Promise<void> {
    const [signal, runSignal] = this.#stopEarlier();
    [this.#owed, this.again] = [fetch, () => this.fetch(fetch)];
    const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    // After a pause, so that attributes set together are read together. The engine downloads meanwhile.
    const { board, settings } = this.parts;
    const both = Promise.all([
      Promise.resolve(signal).then(fetch),
      isBuiltIn(settings.engine) && board.remote.connect(),
    ]);
    const fetched = Promise.race([both, aborted]);
    // The load takes up any failure when its turn comes.
    settled(fetched);
    const load = async (): Promise<void> => {
      const [opening] = await fetched;
      signal.throwIfAborted();
      await this.#open(opening, runSignal);
    };
    this.#queue(load, (error) => {
      this.#refusal = error;
      if (signal === this.#fetching.signal) this.#owed = null;
    });
    return this.ready as Promise<void>;
  }

  /** Loads a pattern that a program has handed over, at its own generation. */
  load(opening: Opening): Promise<void> {
    const [signal] = this.#stopEarlier();
    // Whoever asked for it again sees a failure on the board.
    this.again = () => settled(this.load(opening));
    return this.#queue(
      () => this.#open(opening, null),
      (error) => {
        if (!error) this.#refusal = null;
        if (signal !== this.#fetching.signal) return;
        if (error && this.#owed) this.fetch(this.#owed);
        else this.#owed = null;
      },
    );
  }

  /** Makes `ready` wait for this too. It does not fail with it, since only a fetch's failure is `ready`'s to tell. */
  extend(change: Promise<void>): void {
    const before = this.#last;
    this.#last = settled(change).then(() => before);
    const wait = async (): Promise<void> => {
      do await this.#last;
      while (this.#loadsLeft > 0);
      if (this.#refusal) throw this.#refusal;
    };
    this.ready = wait();
    // A failure is shown on the board, so nobody need be listening for it here.
    settled(this.ready);
  }

  /** Whether there is no board because a load failed, and no other is on its way. */
  get hasFailed(): boolean {
    return this.parts.machine.state.is === "failed" && this.#loadsLeft === 0;
  }

  retry(): void {
    if (this.hasFailed) this.again();
  }

  cancel(): void {
    this.#fetching.abort(lifeError("argument", "loading was cancelled"));
  }

  /** Returns the signals for the new load's fetch, and for its run. */
  #stopEarlier(): [AbortSignal, AbortSignal] {
    this.player.stopRuns();
    this.#fetching.abort(REPLACED);
    this.#fetching = new AbortController();
    return [this.#fetching.signal, this.player.runSignal];
  }

  /** `onEnd` gets the failure, or `null`. It is not called for a load that is replaced. */
  #queue(load: () => Promise<void>, onEnd: (error: unknown) => void): Promise<void> {
    const { tasks, machine, notice } = this.parts;
    this.#loadsLeft++;
    const loaded = tasks.run(async () => {
      machine.send({ what: "fetch" });
      try {
        await load().finally(() => this.#loadsLeft--);
        onEnd(null);
      } catch (error) {
        if (error === REPLACED) return machine.send({ what: "finish" });
        machine.send({ what: "refuse", error: error as Error });
        onEnd(error);
        notice.report(error);
        throw error;
      }
    });
    this.extend(loaded);
    return loaded;
  }

  async #open(opening: Opening, runSignal: AbortSignal | null): Promise<void> {
    const { board, turns, stops, notice, machine, events, settings } = this.parts;
    const { player } = this;
    const gesture = newGesture();
    const warnings = await turns.run(() => this.#replaceBoard(gesture, opening, runSignal !== null));
    await this.parts.surroundings.beforeFirstFrame?.();
    // A stored board opens at its last snapshot, which may be before its last edit.
    const goal = stops.gen ?? (opening.source.kind === "stored" ? board.status?.start : undefined);
    if (runSignal && goal !== undefined) await notice.reportIfFails(player.runTo(gesture, goal, runSignal));
    // A link's `gen` was only where its sender stood. It must not become the start of a loop that is added later.
    if (opening.settings && !stops.end(0n, 0n) && settings.put("gen", null)) await stops.read();
    await turns.run(() => player.draw());
    if (runSignal) this.live.showSubstep();
    machine.send({ what: "finish" });
    player.autoplay();
    events.emit("document", "load");
    events.emit("load", { warnings });
  }

  /** Only from within a turn. Returns the pattern's warnings. */
  async #replaceBoard(
    gesture: number,
    { source, settings: pairs, id = newId(), commands = [] }: Opening,
    isToGen: boolean,
  ): Promise<string[]> {
    const { board, settings, stops, viewpoint, notice, machine } = this.parts;
    const given = new Map(pairs ?? settings.pairs(NAMES));
    const [rule, engine] = [given.get("rule")?.trim() || null, engineNamed(given.get("engine"))];
    const { status, notices, ownRule } = await board.open(gesture, {
      id,
      source,
      rule,
      engine,
      isEngineOptional: Boolean(pairs),
      isChecked: isOn(given.get("check") ?? null),
    });
    // On the page, marks are the document's. A link's join it as part of the load.
    const marks = status.tools && source.kind !== "stored" && given.get("marks");
    if (marks) await board.prepareEdit({ marks }, gesture)();
    const failure = await carryOut(board, gesture, commands);
    if (status.tools) given.delete("marks");
    if (board.copy?.marks) given.set("marks", board.copy.marks);

    this.visits.start(id, { ownRule, warnings: notices, isFromText: source.kind === "text", isEdited: false });
    const place = cameraFrom((name) => given.get(name));
    const isFitted = given.has("fitted");
    if (pairs) {
      // A link without `autoplay` opens paused, whatever its pattern's own script says.
      if (!isOn(given.get("autoplay") ?? null)) given.set("autoplay", "false");
      if (status.engine !== engine) given.delete("engine");
      if (isFitted) for (const part of ["x", "y", "zoom"]) given.delete(part);
      machine.send({ what: "pause" });
      this.visits.replaceSettings(given);
    }
    if (isToGen) this.live.skip((name) => (given.get(name) ?? null) === settings.given(name));
    machine.send({ what: "open" });
    notice.clear();
    if (failure) notice.report(failure);
    for (const fault of NAMES.map((name) => settings.fault(name))) if (fault) notice.tellAuthor(fault);
    await stops.read(true);

    // A place that was given is the one for `gen`. A script's is for the start, and drifts on from there.
    const isPlacedAtGen = isToGen && (place.x ?? place.y) !== undefined && board.copy?.script?.drift;
    const generation = (isPlacedAtGen && stops.gen) || status.generation;
    const chosen = isFitted ? {} : settings.camera;
    viewpoint.reaim({
      wanted: isFitted ? place : chosen,
      chosen,
      isPinned: given.get("fitted") === "zoom",
      generation,
    });
    viewpoint.isToured = isFitted || ["x", "y", "zoom"].every((part) => !given.has(part));
    viewpoint.point(settings.probe);
    await this.parts.beforeShowing();
    return notices;
  }
}
