// The substeps of a board's coming step, recorded once and kept while the board stays as it is.

import type { Board } from "../generated/quadlife-embed";
import type { Board as FullBoard } from "../generated/quadlife-engine";
import type { Recording, Rect } from "../generated/types";
import type { Run } from "../shared/protocol/calls";
import { isLifeError } from "../shared/protocol/errors";
import { areasOf, around, type Explanation, type Slow } from "../shared/protocol/substeps";
import type { Subject } from "./picture";

/** Nobody could watch more, and each has to be copied to the page's thread. */
const MOST_SUBSTEPS = 10_000;

/** `gosper` is taken through at most this many steps, one by one, on the way to a generation. */
const MOST_STRIDES = 1000n;

function record(board: Board, generations: bigint, area: Rect): Recording {
  const guest = (board as Partial<FullBoard>).guest?.();
  if (guest) return guest.explain(MOST_SUBSTEPS, area);
  return board.explain(generations, MOST_SUBSTEPS, area.x, area.y, area.width, area.height);
}

export class Explainer {
  #last: { explanation: Explanation; board: string; area: string } | null = null;

  /** If there are too many substeps, they are kept only for the cell that is followed, or else for those `inView`. */
  explain({ board, status }: Subject<Board>, { stride, only }: Slow, inView: Rect): Explanation {
    const generations = status.working === "gosper" ? stride : 1n;
    const area = only ? { ...only, width: 1, height: 1 } : inView;
    const key = {
      board: [status.id, status.revision, status.generation, status.working, generations].join(),
      area: JSON.stringify(area),
    };
    const last = this.#last;
    if (last?.board === key.board && (last.explanation.extent === "whole" || last.area === key.area))
      return last.explanation;
    const nothing: Explanation = {
      id: Math.random(),
      generations,
      fault: null,
      substeps: [],
      extent: "whole",
      nodes: [],
    };
    try {
      this.#last = { ...key, explanation: { ...nothing, ...record(board, generations, area) } };
    } catch (error) {
      if (!isLifeError(error)) throw error;
      this.#last = { ...key, explanation: { ...nothing, fault: error.message } };
    }
    return this.#last.explanation;
  }
}

/** What the camera should fit. When dull substeps are skipped, the outermost ones only say where the rest will be. */
export function stageOf({ substeps, extent }: Explanation, { skipsDull }: Slow): Rect | null {
  const lively = substeps.filter(({ substep }) => !substep.dull && (substep.depth > 0 || substep.writes));
  return extent === "whole" ? around((skipsDull ? lively : substeps).flatMap(areasOf)) : null;
}

/**
 * Brings `gosper` to within a stride of the goal by whole strides, as a reader would who stepped there. Its cache, and its
 * nodes' numbers, are then the same whichever way a generation is reached. Returns false if it needs more time.
 */
export function approachByStrides(board: Board, { gesture, goal, millis }: Run, stride: bigint): boolean {
  const [{ working, start, generation }, began] = [board.status(), performance.now()];
  const from = goal < generation ? start : generation;
  if (working !== "gosper" || goal < from || (goal - from) / stride > MOST_STRIDES) return true;
  for (let next = from; next < goal; next += stride) {
    if (!board.seek(gesture, next, millis)) return false;
    if (next > from && performance.now() - began > millis) return false;
  }
  return true;
}
