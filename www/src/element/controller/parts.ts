// What a controller is made of, and what it needs from whatever shows it.

import type { Emitter, Events } from "./events";
import type { Notice } from "./notice";
import type { Queue } from "./queue";
import type { SharedWorker } from "./remote";
import type { RemoteBoard } from "./remote-board";
import type { Settings } from "./settings";
import type { Machine } from "./state";
import type { Stops } from "./stops";
import type { Substeps } from "./substeps";
import type { Viewpoint } from "./viewpoint";

/** All that the controller knows of the browser. */
export interface Surroundings {
  worker: SharedWorker;
  /** That same one, unless the engine is an author's. */
  workerFor(engine: string): Promise<SharedWorker>;
  onNextFrame(callback: () => void): void;
  prefersReducedMotion(): boolean;
  /** Awaited once a pattern has opened, for whatever its link or its script needs, such as marks that a fit must show. */
  beforeFirstFrame?(): Promise<unknown>;
}

export interface Parts {
  surroundings: Surroundings;
  events: Emitter<Events>;
  machine: Machine;
  board: RemoteBoard;
  settings: Settings;
  stops: Stops;
  substeps: Substeps;
  viewpoint: Viewpoint;
  notice: Notice;
  /** What was asked for, in order: loads, runs, edits. One may take minutes. */
  tasks: Queue;
  /** Exchanges with the worker. Each is short, so frames and reads can slip in between those of a long task. */
  turns: Queue;
  /** Awaited after the document changes, and before that is shown. The page stores its board here. */
  beforeShowing(): Promise<unknown>;
}
