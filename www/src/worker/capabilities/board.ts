// What every build can do: open, run, draw on and paint a board.

import type { Board, Pattern } from "../../generated/quadlife-embed";
import type { BoardCalls } from "../../shared/protocol/calls";
import { type Failure, isLifeError, toFailure } from "../../shared/protocol/errors";
import { type Painter, paintShot, type Subject } from "../picture";
import type { Session } from "../session";

export function subjectOf<B extends Board, P extends Pattern>(session: Session<B, P>): Subject<B> {
  return { board: session.board, status: session.status(), script: session.script, memory: session.runtime.memory };
}

export function boardCalls<B extends Board, P extends Pattern>(
  session: Session<B, P>,
  painter: Painter<B>,
  parseGeneration: (text: string) => bigint,
): BoardCalls {
  return {
    open: (gesture, request) => session.open(gesture, request),
    configure: (gesture, rule, engine) => session.outcome(session.board.configure(gesture, rule, engine)),
    draw: (gesture, path, alive, pen) => ({
      alive: session.board.draw(gesture, Float64Array.from(path.flatMap(({ x, y }) => [x, y])), alive, pen),
      ...session.outcome(),
    }),
    seek: (run) => session.seek(run),
    parseGeneration,
    frame(request) {
      const [{ board }, { pen }] = [session, session.runtime];
      let failure: Failure | null = null;
      try {
        board.watch(request.look.overlay, request.isChecked);
        if (request.run && !session.seek(request.run) && request.isHurried) return null;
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
