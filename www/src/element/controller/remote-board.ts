// The board in the worker, and the copy of its document from which it can be rebuilt.

import type { Edit, Point } from "../../generated/types";
import type { Call, Gesture, Opened, OpenRequest, Outcome, Source, Status, Words } from "../../shared/protocol/calls";
import { lifeError } from "../../shared/protocol/errors";
import { Remote, type SharedWorker } from "./remote";

let lastGesture = 0;

export function newGesture(): Gesture {
  return ++lastGesture;
}

/** The part of a stroke that has yet to be drawn, from the last point that has been. */
export interface Stroke {
  path: Point[];
  /** `null` means the opposite of the path's first cell. */
  alive: boolean | null;
  /** A state, or `MARKER`. Without one, cells are brought to life. */
  pen?: number;
}

/** A document, as the controller's side holds it. It is replaced, never altered. */
export interface Copy extends Words {
  /** All of it, as `crates/editor/src/stored.rs` writes it. `null` if it is too large to write. */
  texts: string[] | null;
}

export interface Watcher {
  onLoss(): void;
  workerFor(engine: string): Promise<SharedWorker>;
  /** Whether the board is about to be replaced, so that there is no need to replay it. */
  isLoading(): boolean;
}

/** Its commands must not overlap. */
export class RemoteBoard {
  /** In bytes, for boards opened from now on. */
  memoryLimit = 128 * 2 ** 20;
  /** The text of rule files that any pattern may name. */
  ruleFiles: string[] = [];
  /** As last heard. */
  status: Status | null = null;
  /** As of the last command that changed the document. */
  copy: Copy | null = null;
  readonly remote: Remote;
  #wantsReplay = true;

  constructor(
    worker: SharedWorker,
    private readonly watcher: Watcher,
  ) {
    this.remote = new Remote(
      worker,
      (call) =>
        this.#rebuild(call).catch((error) => {
          // An author's engine would fail in the same place next time.
          if (error.code === "engine") this.#rewind();
          throw error;
        }),
      () => watcher.onLoss(),
    );
  }

  #adopt<T extends Outcome>(outcome: T): T {
    const isSameBoard = outcome.status.id === this.status?.id;
    this.status = outcome.status;
    if (!outcome.revision) return outcome;
    const { changes, ...words } = outcome.revision;
    const before = this.copy?.texts ?? [];
    const texts = before.slice(0, changes?.length);
    for (const [place, text] of changes?.texts ?? []) texts[place] = text;
    this.copy = { ...words, texts: changes && texts };
    // Undoing a run, for one, puts back a document with the same texts.
    return isSameBoard && changes && areSame(texts, before) ? { ...outcome, revision: null } : outcome;
  }

  /** Makes the next rebuild stop at the starting point. */
  #rewind(): void {
    this.status &&= { ...this.status, generation: this.status.start };
  }

  /** Carries out a command in the worker that `engine` needs. If it fails, the board stays in the one that it had. */
  async #on<T extends Outcome>(engine: string | null, command: () => Promise<T>): Promise<T> {
    const { remote } = this;
    const [before, worker] = [remote.worker, engine === null ? remote.worker : await this.watcher.workerFor(engine)];
    if (worker === before) return this.#adopt(await command());
    // The engine has been defined again, and its new code has made none of the generations so far.
    const isRedefined = engine === this.status?.engine;
    if (isRedefined) this.#rewind();
    remote.moveTo(worker);
    try {
      return this.#adopt(await command());
    } catch (error) {
      // The old code must not seem to be the new.
      if (!isRedefined) remote.moveTo(before);
      throw error;
    }
  }

  open(gesture: Gesture, request: Omit<OpenRequest, "memoryLimit">): Promise<Opened> {
    const { memoryLimit, ruleFiles } = this;
    const source = { ...request.source, ruleFiles };
    return this.#on(request.engine, () => this.remote.call("open", gesture, { ...request, source, memoryLimit }));
  }

  configure(rule: string | null, engine: string | null): Promise<Outcome> {
    return this.#on(engine, () => this.remote.call("configure", newGesture(), rule, engine));
  }

  async hold(source: Source): Promise<Outcome> {
    return this.#adopt(await this.remote.call("hold", newGesture(), { ...source, ruleFiles: this.ruleFiles }));
  }

  /** Returns the way to make the edit when its turn comes. It is meant for the tools as they are now. */
  prepareEdit(edit: Edit, gesture?: Gesture): () => Promise<Outcome> {
    const needsTools =
      typeof edit === "string"
        ? edit !== "selectAll"
        : !["describe", "marks", "select", "selectObject"].some((name) => name in edit);
    const call = needsTools ? this.remote.onlyHere() : this.remote.call;
    return async () => this.#adopt(await call("edit", gesture ?? newGesture(), edit));
  }

  /** Draws as much of the path as there is so far, and leaves its last point for the next line to start from. */
  async draw(gesture: Gesture, stroke: Stroke): Promise<Outcome> {
    const path = [...stroke.path];
    const outcome = await this.remote.call("draw", gesture, path, stroke.alive, stroke.pen);
    stroke.alive = outcome.alive;
    stroke.path.splice(0, path.length - 1);
    return this.#adopt(outcome);
  }

  /** Lets a rebuild under way stop short of the generation last shown. An edit must not, or it would land elsewhere. */
  stopReplay(): void {
    this.#wantsReplay = false;
  }

  /** Opens the copy, and replays to the generation that was last shown. */
  async #rebuild(call: Call): Promise<void> {
    const { status, copy, memoryLimit } = this;
    if (!status) return;
    if (!copy?.texts) throw lifeError("memory", "the engine stopped, and this board was too large to keep a copy of");
    const { id, engine, generation } = status;
    const source: Source = { kind: "stored", texts: copy.texts };
    const run = { gesture: newGesture(), goal: generation, millis: 10 };
    this.#wantsReplay = true;
    await call("open", run.gesture, {
      id,
      source,
      rule: null,
      engine,
      isEngineOptional: true,
      isChecked: false,
      memoryLimit,
    });
    while (!(await call("seek", run)) && this.#wantsReplay && !this.watcher.isLoading());
  }
}

export function areSame(texts: string[], others: string[]): boolean {
  return texts.length === others.length && texts.every((text, place) => text === others[place]);
}
