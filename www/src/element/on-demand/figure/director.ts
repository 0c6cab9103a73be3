// Carrying out cues on one board, and remembering what its author wrote, so that they can be undone.

import type { Source } from "../../../shared/protocol/calls";
import type { Camera } from "../../../shared/protocol/view";
import type { Controller } from "../../controller/controller";
import { isOn, NAMES, type Name, toNumber } from "../../controller/settings";
import { type Cue, opensPattern, PLACE, SOURCES } from "./cues";
import { fly } from "./flight";
import { groupOf } from "./group";

/** These say where to go, and do not become settings. */
const GOALS: string[] = [...PLACE, "gen", "substep", "autoplay"];

/** Among synced boards, these are the leader's. */
const SHARED: Name[] = ["speed", "stride", "stop", "loop", "restart", "follow", "probe"];

/** What a cue sets these to, or its flight does, holds only for the pattern that is open. */
const OF_ONE_PATTERN: Name[] = ["rule", "marks", "follow"];

/** The cue that goes back to the author's pattern. */
const HOME: Cue = new Map([["pattern", null]]);

export class Director {
  /** Whether a cue has opened a pattern that is not the author's. */
  isOnAnotherPattern = false;
  /** Each setting as it was before a cue first changed it. */
  readonly #authors = new Map<Name, string | null>();
  /** The camera as the pattern was opened. */
  #home: Camera | undefined;
  /** An earlier cue gives way to it. */
  #latest: Cue | null = null;

  constructor(
    private readonly controller: Controller,
    /** The pattern that is written in the element. */
    private readonly authorsText: () => string,
  ) {
    const noteHome = (): void => {
      this.#home = controller.frame?.camera;
    };
    controller.events.on("load", noteHome);
    noteHome();
  }

  #ownerOf(name: Name): Controller {
    return (SHARED.includes(name) && this.controller.leader) || this.controller;
  }

  #authorsOwn(name: Name): string | null {
    if (!this.#authors.has(name)) this.#authors.set(name, this.#ownerOf(name).settings.given(name));
    return this.#authors.get(name) ?? null;
  }

  /** `null` is the author's own value, except that the author's marks are not for another pattern. */
  #set(name: Name, value: string | null): void {
    const authors = this.#authorsOwn(name);
    const usual = name === "marks" && this.isOnAnotherPattern ? null : authors;
    this.#ownerOf(name).set(name, value ?? usual, value !== null && SOURCES.includes(name));
  }

  /** The pattern is asked for first, so that a rule which comes with it is never tried on the one before. */
  #open(cue: Cue): Promise<void> | null {
    const { controller } = this;
    const [data, packed] = [cue.get("rle"), cue.get("p")];
    const source: Source | null =
      data != null ? { kind: "text", data } : packed != null ? { kind: "linked", packed } : null;
    const isBack = !opensPattern(cue) && SOURCES.some((key) => cue.has(key)) && this.isOnAnotherPattern;
    if (!opensPattern(cue) && !isBack) return null;
    const names = (["src", "pattern"] as const).filter((name) => isBack || cue.get(name) != null);
    this.isOnAnotherPattern = source
      ? data?.trim() !== this.authorsText().trim()
      : !isBack && names.some((name) => cue.get(name) !== this.#authorsOwn(name));
    for (const name of names) this.#set(name, cue.get(name) ?? null);
    if (isBack) controller.markupChanged();
    const loaded = source && controller.load({ source });
    for (const name of OF_ONE_PATTERN) if (!cue.has(name)) this.#set(name, null);
    return loaded;
  }

  /** Returns false if the cue names a pattern that cannot be opened. The board then has its author's again. */
  async #arrange(cue: Cue): Promise<boolean> {
    const { controller } = this;
    // A flight turns it off.
    this.#authorsOwn("follow");
    const loaded = this.#open(cue);
    for (const name of NAMES)
      if (cue.has(name) && !GOALS.includes(name) && !SOURCES.includes(name)) this.#set(name, cue.get(name) ?? null);
    try {
      await loaded;
      await controller.ready;
      return true;
    } catch (error) {
      if (!opensPattern(cue) || !this.isOnAnotherPattern || this.#latest !== cue) throw error;
      await this.#arrange(HOME);
      // A file that does not come may be no mistake of the author's.
      if (cue.get("src")) throw error;
      controller.notice.tellAuthor(error);
      return false;
    }
  }

  /** A cue that names a generation pauses there, unless it has `autoplay`. */
  async obey(cue: Cue): Promise<void> {
    const [{ controller }, step] = [this, cue.get("step")];
    const isLatest = (): boolean => this.#latest === cue;
    this.#latest = cue;
    controller.notice.clear("failure");
    if (!(await this.#arrange(cue))) return;

    const clock = controller.leader ?? controller;
    const autoplay = cue.get("autoplay") === null ? clock.settings.flag("autoplay") : isOn(cue.get("autoplay") ?? null);
    const moves = ["gen", "step", "substep"].some((key) => cue.has(key));
    if (moves || (cue.has("autoplay") && !autoplay)) await controller.pause();
    const gen = await this.#goalOf(cue);
    if (!isLatest() && !step) return;
    const followsAgain = cue.get("follow") === null && clock.settings.flag("follow");
    await fly(controller, { ...this.#placeOf(cue, followsAgain), gen, ms: toNumber(cue.get("ms")) });
    if (step)
      await controller.seek(({ generation, start }) =>
        generation + BigInt(step) < start ? start : generation + BigInt(step),
      );
    if (!isLatest()) return;
    if (followsAgain && cue.get("zoom") == null) clock.set("follow", clock.settings.given("follow"), true);
    if (cue.has("substep")) {
      const authors = this.#authorsOwn("substep");
      controller.set("substep", cue.get("substep") ?? (cue.get("gen") == null ? authors : null), true);
      await controller.ready;
    }
    if (autoplay && isLatest() && !controller.surroundings.prefersReducedMotion()) await controller.play();
  }

  /** A board forgets what came before its reader's edit. So to go back that far, it is given its author's pattern again. */
  async #goalOf(cue: Cue): Promise<bigint | undefined> {
    const [{ controller }, text] = [this, cue.get("gen")];
    if (text === undefined) return undefined;
    const clock = controller.leader ?? controller;
    const parse = (text: string): Promise<bigint | undefined> =>
      controller.ask("parseGeneration", text).catch((error) => void controller.notice.tellAuthor(error));
    const named = text === null ? undefined : await parse(text);
    if (text !== null && named === undefined) return undefined;
    for (const board of groupOf(clock)) {
      if (!board.visit?.isEdited || (named ?? clock.stops.gen ?? 0n) >= (board.status?.earliest ?? 0n)) continue;
      board.loadAgain();
      await board.ready;
      await board.pause();
    }
    return named ?? clock.stops.home(clock.status?.start ?? 0n);
  }

  /** A part that is `null` goes home, unless the camera is to follow the pattern. */
  #placeOf(cue: Cue, isFollowing: boolean): Partial<Camera> {
    // A flight's place is a cell, and the camera's is that cell's middle.
    const home = this.#home && !isFollowing ? { ...this.#home, x: this.#home.x - 0.5, y: this.#home.y - 0.5 } : null;
    return Object.fromEntries(
      PLACE.map((part) => [part, cue.get(part) === null ? home?.[part] : toNumber(cue.get(part))]),
    );
  }
}
