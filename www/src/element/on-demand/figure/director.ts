// Carrying out cues on one board, and remembering what its author wrote, so that they can be undone.

import type { Source } from "../../../shared/protocol/calls";
import type { Camera } from "../../../shared/protocol/view";
import type { Controller } from "../../controller/controller";
import { isOn, NAMES, type Name, toNumber } from "../../controller/settings";
import { type Cue, opensPattern, PLACE, SOURCES } from "./cues";
import { fly } from "./flight";

/** These say where to go, and do not become settings. */
const GOALS: string[] = [...PLACE, "gen", "substep", "autoplay"];

/** Among synced boards, these are the leader's. */
const SHARED: Name[] = ["speed", "stride", "stop", "loop", "restart", "follow", "probe"];

export class Director {
  /** Whether a cue has opened a pattern that is not the author's. */
  isOnAnotherPattern = false;
  /** Each setting as it was before a cue first changed it. */
  readonly #authors = new Map<Name, string | null>();
  /** The camera as it was before a cue first moved it. */
  #home: Camera | null = null;
  /** An earlier cue gives way to it. */
  #latest: Cue | null = null;

  constructor(private readonly controller: Controller) {}

  #ownerOf(name: Name): Controller {
    return (SHARED.includes(name) && this.controller.leader) || this.controller;
  }

  #authorsOwn(name: Name): string | null {
    if (!this.#authors.has(name)) this.#authors.set(name, this.#ownerOf(name).settings.given(name));
    return this.#authors.get(name) ?? null;
  }

  #set(name: Name, value: string | null): void {
    const authors = this.#authorsOwn(name);
    this.#ownerOf(name).set(name, value ?? authors, value !== null && SOURCES.includes(name));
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
    const isAuthors = !source && names.every((name) => isBack || cue.get(name) === this.#authorsOwn(name));
    this.isOnAnotherPattern = !isAuthors;
    for (const name of names) this.#set(name, cue.get(name) ?? null);
    if (isBack) controller.markupChanged();
    const loaded = source && controller.load({ source });
    // What earlier cues set for the pattern before is no part of this one.
    for (const name of ["rule", "marks"] as const) if (!cue.has(name)) this.#set(name, null);
    return loaded;
  }

  /** A cue that names a generation pauses there, unless it has `autoplay`. */
  async obey(cue: Cue): Promise<void> {
    const { controller } = this;
    const isLatest = (): boolean => this.#latest === cue;
    this.#latest = cue;
    controller.notice.clear("failure");
    // A flight turns it off.
    this.#authorsOwn("follow");
    const loaded = this.#open(cue);
    for (const name of NAMES)
      if (cue.has(name) && !GOALS.includes(name) && !SOURCES.includes(name)) this.#set(name, cue.get(name) ?? null);
    await loaded;
    await controller.ready;

    const step = cue.get("step");
    const autoplay =
      cue.get("autoplay") === null ? controller.settings.flag("autoplay") : isOn(cue.get("autoplay") ?? null);
    const moves = ["gen", "step", "substep"].some((key) => cue.has(key));
    if (moves || (cue.has("autoplay") && !autoplay)) await controller.pause();
    const gen = await this.#goalOf(cue);
    if (!isLatest() && !step) return;
    await fly(controller, { ...this.#placeOf(cue), gen, ms: toNumber(cue.get("ms")) });
    if (step)
      await controller.seek(({ generation, start }) =>
        generation + BigInt(step) < start ? start : generation + BigInt(step),
      );
    if (cue.has("substep") && isLatest()) {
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
    const named =
      text === null
        ? undefined
        : await controller.ask("parseGeneration", text).catch((error) => void controller.notice.tellAuthor(error));
    if (text !== null && named === undefined) return undefined;
    for (const board of new Set([clock, controller])) {
      if (!board.visit?.isEdited || (named ?? clock.stops.gen ?? 0n) >= (board.status?.earliest ?? 0n)) continue;
      board.loadAgain();
      await board.ready;
      await board.pause();
    }
    return named ?? clock.stops.home(clock.status?.start ?? 0n);
  }

  #placeOf(cue: Cue): Partial<Camera> {
    const { viewpoint, settings } = this.controller.leader ?? this.controller;
    const { x, y, zoom } = viewpoint.camera;
    // A flight's place is a cell, and the camera's is that cell's middle.
    if (PLACE.some((part) => cue.get(part) != null)) this.#home ??= { x: x - 0.5, y: y - 0.5, zoom };
    const [isFollowing, home] = [cue.get("follow") === null && settings.flag("follow"), this.#home];
    const partOf = (part: keyof Camera): number | undefined =>
      cue.get(part) !== null ? toNumber(cue.get(part)) : isFollowing && part !== "zoom" ? undefined : home?.[part];
    return Object.fromEntries(PLACE.map((part) => [part, partOf(part)]));
  }
}
