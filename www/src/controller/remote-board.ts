// The board in the worker, and the copy of its document from which it can be rebuilt.

import type { Edit, Point } from "../generated/types";
import type { Call, Copy, Gesture, Opened, OpenRequest, Outcome, Source, Status } from "../protocol/calls";
import { lifeError } from "../protocol/errors";
import { Remote, type SharedWorker } from "./remote";

let lastGesture = 0;

export function newGesture(): Gesture {
  return ++lastGesture;
}

/** Cells drawn at one generation. */
export interface Drawing {
  generation: bigint;
  path: Point[];
  /** `null` means the opposite of the path's first cell. */
  alive: boolean | null;
  /** A state, or `MARKER`. Without one, cells are brought to life. */
  pen?: number;
}

export interface Stroke extends Drawing {
  readonly gesture: Gesture;
  /** Of the board that it was begun on. */
  readonly id: string | undefined;
  /** How many points of the path the worker has drawn. */
  drawn: number;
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
  /** Strokes that the copy lacks. Writing the whole pattern for each move of a pen would be too slow. */
  readonly strokes = new Set<Stroke>();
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
    const [{ status, copy }, before] = [outcome, { id: this.status?.id, text: this.copy?.saved?.macrocell }];
    this.status = status;
    if (!copy) return outcome;
    this.copy = copy;
    // What a stroke has drawn so far is in the copy now. Its last point stays, for the next line to start from.
    for (const stroke of this.strokes) stroke.drawn -= stroke.path.splice(0, stroke.drawn - 1).length;
    // Undoing a run, for one, puts back a document with the same starting point.
    const isSame = status.id === before.id && copy.saved?.macrocell === before.text && copy.saved !== null;
    return isSame ? { ...outcome, copy: null } : outcome;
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
    const needsTools = typeof edit === "string" ? edit !== "selectAll" : !("describe" in edit || "select" in edit);
    const call = needsTools ? this.remote.onlyHere() : this.remote.call;
    return async () => this.#adopt(await call("edit", gesture ?? newGesture(), edit));
  }

  startStroke(drawing: Drawing): Stroke {
    const stroke = { ...drawing, gesture: newGesture(), id: this.status?.id, drawn: 0 };
    this.strokes.add(stroke);
    return stroke;
  }

  /** Draws as much of the path as there is so far. */
  async draw(stroke: Stroke): Promise<void> {
    const { gesture, path, drawn, alive, pen } = stroke;
    const end = path.length;
    if (drawn === end) return;
    stroke.alive = await this.remote.call("draw", gesture, path.slice(Math.max(drawn - 1, 0)), alive, pen);
    [stroke.drawn, stroke.generation] = [end, this.status?.generation ?? 0n];
  }

  async finishStroke(stroke: Stroke): Promise<Outcome> {
    try {
      return this.#adopt(await this.remote.call("finishStroke"));
    } finally {
      this.strokes.delete(stroke);
    }
  }

  /** Lets a rebuild under way stop short of the generation last shown. An edit must not, or it would land elsewhere. */
  stopReplay(): void {
    this.#wantsReplay = false;
  }

  /** Opens the copy, draws the strokes that it lacks, and replays to the generation that was last shown. */
  async #rebuild(call: Call): Promise<void> {
    const { status, copy, memoryLimit } = this;
    if (!status) return;
    if (!copy?.saved) throw lifeError("memory", "the engine stopped, and this board was too large to keep a copy of");
    const gesture = newGesture();
    this.#wantsReplay = true;
    const source: Source = { kind: "text", data: copy.saved.macrocell };
    const request = {
      id: status.id,
      source,
      rule: null,
      engine: status.engine,
      isEngineOptional: true,
      isPlain: true,
      memoryLimit,
    };
    let { start } = (await call("open", gesture, request)).status;
    // The past before the last edit went with the worker.
    const replayTo = async (generation: bigint, mayStop: () => boolean): Promise<void> => {
      const run = { gesture, goal: generation > start ? generation : start, millis: 10 };
      while (!(await call("seek", run)) && !mayStop());
    };
    for (const { generation, path, drawn, alive, pen } of this.strokes) {
      if (drawn === 0 || generation < start) continue;
      await replayTo(generation, () => false);
      await call("draw", gesture, path.slice(0, drawn), alive, pen);
      start = generation;
    }
    await replayTo(status.generation, () => !this.#wantsReplay || this.watcher.isLoading());
  }
}
