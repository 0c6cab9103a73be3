// What every build can do: open, run, draw on and paint a board.

import type { Board, Pattern } from "../../generated/quadlife-embed";
import type { BoardCalls } from "../../shared/protocol/calls";
import { type Failure, isLifeError, toFailure } from "../../shared/protocol/errors";
import { approachByStrides, Explainer, stageOf } from "../explainer";
import { areaToFit, type Painter, paintShot, type Subject, sceneOf } from "../picture";
import type { Session } from "../session";

export function subjectOf<B extends Board, P extends Pattern>(session: Session<B, P>): Subject<B> {
  return { board: session.board, status: session.status(), script: session.script, memory: session.runtime.memory };
}

export function boardCalls<B extends Board, P extends Pattern>(
  session: Session<B, P>,
  painter: Painter<B>,
  parseGeneration: (text: string) => bigint,
): BoardCalls {
  const explainer = new Explainer();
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
      const [{ board }, { pen }, { run, slow }] = [session, session.runtime, request];
      let failure: Failure | null = null;
      let isOnItsWay = false;
      try {
        board.watch(request.look.overlay, Boolean(slow), request.isChecked);
        if (run) isOnItsWay = (slow && !approachByStrides(board, run, slow.stride)) || !session.seek(run);
        if (isOnItsWay && request.isHurried) return null;
      } catch (error) {
        // The board is still whole, so it is shown where it stopped.
        if (!isLifeError(error)) throw error;
        failure = toFailure(error);
      }
      const subject = subjectOf(session);
      const explanation =
        slow && !isOnItsWay && explainer.explain(subject, slow, sceneOf(subject, request, painter, pen).view.area);
      if (explanation) subject.stage = stageOf(explanation, slow);
      pen.start(request.size);
      const { scene, ...painted } = paintShot(subject, request, painter, pen);
      const { camera, overlayFault } = scene;
      const toFit = request.reportsFit && areaToFit(subject, { ...request, ...request.reportsFit });
      const frame = { ...subject.status, ...painted, camera, overlayFault, toFit, picture: pen.finish(), failure };
      if (!explanation) return frame;
      const [cells, isKnown] = [scene.cells(), explanation.id === request.knownExplanation];
      return {
        ...frame,
        slow: { explanation: isKnown ? null : explanation, cells: { ...cells, quads: cells.quads.slice() } },
      };
    },
  };
}
