// What the controller knows of each board that it has had, besides the document.

import type { Parts } from "./parts";
import { NAMES, type Name } from "./settings";
import type { Aim } from "./viewpoint";

/** One board, from when it is opened. */
export interface Visit {
  /** The rule that it would have had, if none had replaced it. */
  ownRule: string;
  warnings: string[];
  /** Whether it came as text, which nothing else may have a copy of. */
  isFromText: boolean;
  isEdited: boolean;
  /** How it was being looked at when another board took its place. */
  left?: { settings: Map<string, string>; aim: Aim };
}

/** As many as there can be undo steps. */
const MOST_REMEMBERED = 1000;

/** Undoing a load brings back a document. This brings back the view and settings that went with it. */
export class Visits {
  /** The settings that belong to the element, and stay as they are whatever board it shows. */
  fixed: readonly Name[] = ["src", "pattern"];
  readonly #all = new Map<string, Visit>();
  #current: Visit | null = null;

  constructor(private readonly parts: Parts) {}

  get current(): Visit | null {
    return this.#current;
  }

  #leave(): void {
    const { settings, viewpoint } = this.parts;
    if (this.#current) this.#current.left = { settings: new Map(settings.pairs(NAMES)), aim: viewpoint.aim };
  }

  replaceSettings(given: Map<string, string>): void {
    for (const name of NAMES) if (!this.fixed.includes(name)) this.parts.settings.put(name, given.get(name) ?? null);
  }

  /** Call once a new board is open, before its settings are taken on. */
  start(id: string, visit: Visit): void {
    this.#leave();
    this.#current = visit;
    const hasUndo = this.parts.board.status?.tools !== undefined;
    this.#all.set(id, visit);
    for (const old of [...this.#all.keys()].slice(0, hasUndo ? -MOST_REMEMBERED : -1)) this.#all.delete(old);
  }

  /** Call after any command, since it may have been an undo. Says whether it brought back another board. */
  follow(id: string): boolean {
    const visit = this.#all.get(id);
    if (!visit?.left || visit === this.#current) return false;
    this.#leave();
    this.#current = visit;
    this.replaceSettings(visit.left.settings);
    this.parts.viewpoint.reaim(visit.left.aim);
    return true;
  }
}
