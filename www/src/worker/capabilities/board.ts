// What every build can do: open, run, draw on and paint a board.

import { toBytes } from "../../engine/wasm";
import type { Board, Pattern } from "../../generated/quadlife-slim";
import type { BoardCalls } from "../../protocol/calls";
import { type Failure, isLifeError, toFailure } from "../../protocol/errors";
import { NEEDS_READER } from "../needs";
import { type Painter, paintShot, type Subject } from "../picture";
import type { ReadSource, Session } from "../session";

interface PlainReaders<P> {
  empty(rule: string | null): P;
  read(bytes: Uint8Array, rule: string | null, memoryLimit: number): P | undefined;
  named(name: string, rule: string | null): P | undefined;
}

export function readPlain<P>(readers: PlainReaders<P>): ReadSource<P> {
  return (source, rule, memoryLimit) => {
    const pattern =
      (source.kind === "empty" && readers.empty(rule)) ||
      (source.kind === "text" && readers.read(toBytes(source.data), rule, memoryLimit)) ||
      (source.kind === "named" && readers.named(source.name, rule));
    if (!pattern) throw NEEDS_READER;
    return pattern;
  };
}

export function subjectOf<B extends Board, P extends Pattern>(session: Session<B, P>): Subject<B> {
  return { board: session.board, status: session.status(), script: session.script, memory: session.runtime.memory };
}

export function boardCalls<B extends Board, P extends Pattern>(
  session: Session<B, P>,
  painter: Painter<B>,
  parseGeneration: (text: string) => bigint,
): BoardCalls {
  const seek: BoardCalls["seek"] = ({ gesture, goal, millis }) => session.board.seek(gesture, goal, millis);
  return {
    open: (gesture, request) => session.open(gesture, request),
    configure: (gesture, rule, engine) => session.outcome(session.board.configure(gesture, rule, engine)),
    draw: (gesture, path, alive) =>
      session.board.draw(gesture, Float64Array.from(path.flatMap(({ x, y }) => [x, y])), alive),
    finishStroke: () => session.outcome(),
    seek,
    parseGeneration,
    frame(request) {
      const [{ board }, { pen }] = [session, session.runtime];
      let failure: Failure | null = null;
      try {
        board.watch(request.look.overlay);
        if (request.run && !seek(request.run) && request.isHurried) return null;
      } catch (error) {
        // The board is still whole, so it is shown where it stopped.
        if (!isLifeError(error)) throw error;
        failure = toFailure(error);
      }
      const subject = subjectOf(session);
      pen.start(request.size);
      return { ...subject.status, ...paintShot(subject, request, painter, pen), picture: pen.finish(), failure };
    },
  };
}
