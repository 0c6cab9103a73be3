// page-worker.js: what the page runs. It is the full build, with the editor's calls.

import { Board, glue, Pattern, parseFragment, parseGeneration } from "../../generated/quadlife-engine";
import type { Status } from "../../shared/protocol/calls";
import { boardCalls } from "../capabilities/board";
import { catalogueCalls, editorCalls } from "../capabilities/editor";
import { exportCalls } from "../capabilities/exports";
import { inquiryCalls } from "../capabilities/inquiries";
import { boardPainter, inspectCalls } from "../capabilities/overlays";
import { searchCalls } from "../capabilities/search";
import { readAny, textCalls } from "../capabilities/text";
import { Ages } from "../paint/ages";
import { paintTools } from "../paint/tools";
import type { Painter } from "../picture";
import { scriptFor } from "../serve";
import { Session } from "../session";
import { withThreads } from "../threads";

function status(board: Board): Status {
  return { ...board.status(), tools: board.tools() };
}

export const { release, serveOn, start } = scriptFor({
  isFull: true,
  instantiate: withThreads(glue),
  compose(runtime) {
    const read = readAny(Pattern, () => session.boardIfAny?.ruleFile());
    const session: Session<Board, Pattern> = new Session(runtime, {
      newBoard: Board.withEditor,
      read,
      status,
      marks: (board) => board.marks(),
    });
    const ages = new Ages((colour) => runtime.pen.pixel(colour));
    const shared = boardPainter(ages);
    const painter: Painter<Board> = { ...shared, top: (scene) => [shared.top?.(scene), paintTools(scene)] };
    const calls = {
      ...boardCalls(session, painter, parseGeneration),
      ...inspectCalls(session, painter),
      ...textCalls(session, parseFragment),
      ...inquiryCalls(session),
      ...searchCalls(),
      ...editorCalls(session),
      ...catalogueCalls(session),
      ...exportCalls(session, ages),
    };
    return { session, calls };
  },
});
