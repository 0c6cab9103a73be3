// Getting a pattern onto the board. If that fails, nothing has changed: not the board, nor any setting.

import type { Pairs } from "../generated/types";
import type { Source } from "../protocol/calls";
import { lifeError } from "../protocol/errors";
import type { LiveSettings } from "./live-settings";
import type { Parts } from "./parts";
import type { Player } from "./player";
import { settled } from "./queue";
import { type Drawing, newGesture } from "./remote-board";
import { cameraFrom, engineNamed, isOn, NAMES } from "./settings";
import type { Visits } from "./visits";

export interface Opening {
  source: Source;
  /** A link's keys and values, which replace the settings. Without them, the settings stay and apply to it. */
  settings?: Pairs;
  /** To carry on as a board that was open before. It is given a new one otherwise. */
  id?: string;
  /** What was drawn on it after `source` was written. */
  drawings?: Drawing[];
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
  #fetching = new AbortController();
  #again: (() => Promise<void>) | null = null;

  constructor(
    private readonly parts: Parts,
    private readonly player: Player,
    private readonly live: LiveSettings,
    private readonly visits: Visits,
  ) {}

  /** Loads the pattern that the markup or an address names, at its `gen`. A newer load replaces this one. */
  fetch(fetch: Fetch): Promise<void> {
    this.#again = () => this.fetch(fetch);
    const [signal, runSignal] = this.#stopEarlier();
    const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    // After a pause, so that attributes set together are read together.
    const fetched = Promise.race([Promise.resolve(signal).then(fetch), aborted]);
    // The load takes up any failure when its turn comes.
    settled(fetched);
    const loaded = this.#load(async () => {
      const opening = await fetched;
      signal.throwIfAborted();
      return opening;
    }, runSignal);
    return this.#waitFor(loaded.then((isLoaded) => (isLoaded ? undefined : (this.ready ?? undefined))));
  }

  /** Loads a pattern that a program has handed over, at its own generation. `otherwise` is for if it is refused. */
  async load(opening: Opening, otherwise: () => Promise<void>): Promise<void> {
    const before = this.ready;
    this.#again = () => this.load(opening, otherwise);
    this.#stopEarlier();
    const loaded = this.#load(async () => opening, null);
    const ready: Promise<void> = this.#waitFor(
      loaded.then(
        () => undefined,
        // Whoever called has the failure. `ready` goes on meaning what it did.
        () => before ?? (this.ready === ready ? otherwise() : undefined),
      ),
    );
    await loaded;
  }

  /** Makes `ready` wait for this too. */
  extend(change: Promise<void>): void {
    if (this.ready) this.#waitFor(this.ready.then(() => change));
  }

  #waitFor(ready: Promise<void>): Promise<void> {
    // A failure is shown on the board, so nobody need be listening for it here.
    settled(ready);
    this.ready = ready;
    return ready;
  }

  /** If there is no board because a load failed, tries that load again. */
  retry(): void {
    if (this.parts.machine.state.is === "failed" && this.#again) settled(this.#again());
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

  /** Resolves to false if a newer load replaced it. With no `runSignal`, it does not run to `gen`. */
  #load(fetched: () => Promise<Opening>, runSignal: AbortSignal | null): Promise<boolean> {
    const { tasks, machine, notice } = this.parts;
    return tasks.run(async () => {
      machine.send({ what: "fetch" });
      try {
        await this.#open(await fetched(), runSignal);
        return true;
      } catch (error) {
        machine.send(error === REPLACED ? { what: "finish" } : { what: "refuse", error: error as Error });
        if (error === REPLACED) return false;
        notice.report(error);
        throw error;
      }
    });
  }

  async #open(opening: Opening, runSignal: AbortSignal | null): Promise<void> {
    const [{ turns, stops, notice, machine, events, board }, { player }] = [this.parts, this];
    const gesture = newGesture();
    const warnings = await turns.run(() => this.#replaceBoard(gesture, opening, runSignal !== null));
    for (const drawing of opening.drawings ?? []) await notice.reportIfFails(this.#redraw(drawing));
    if (runSignal && stops.gen !== undefined) await notice.reportIfFails(player.runTo(gesture, stops.gen, runSignal));
    // A board that cannot be drawn as it is asked for is still open, and is drawn once that changes.
    await notice.reportIfFails(turns.run(() => player.draw()));
    machine.send({ what: "finish" });
    player.autoplay();
    events.emit("document", opening.drawings?.length && board.copy ? "edit" : "load");
    events.emit("load", { warnings });
  }

  /** Only from within a turn. Returns the pattern's warnings. */
  async #replaceBoard(
    gesture: number,
    { source, settings: pairs, id = newId() }: Opening,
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
    });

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
    for (const fault of NAMES.map((name) => settings.fault(name))) if (fault) notice.report(fault);
    await stops.read();

    // A place that was given is the one for `gen`. A script's is for the start, and drifts on from there.
    const isPlacedAtGen = isToGen && place.x !== undefined && board.copy?.script.drift;
    const generation = (isPlacedAtGen && stops.gen) || status.generation;
    const chosen = isFitted ? {} : settings.camera;
    viewpoint.reaim({ wanted: isFitted ? place : chosen, chosen, isHeld: false, generation });
    viewpoint.point(null);
    return notices;
  }

  async #redraw(drawing: Drawing): Promise<void> {
    const { board, turns } = this.parts;
    await this.player.runTo(newGesture(), drawing.generation, new AbortController().signal);
    const stroke = board.startStroke(drawing);
    await turns.run(() => board.draw(stroke).finally(() => board.finishStroke(stroke)));
  }
}
