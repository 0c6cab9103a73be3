// page-worker.js: what the page runs.

import { Board, glue, Pattern, parseFragment, parseGeneration } from "../../generated/quadlife-studio";
import { Ages } from "../../paint/ages";
import { paintTools } from "../../paint/tools";
import type { Status } from "../../protocol/calls";
import { boardCalls } from "../capabilities/board";
import { catalogueCalls, editorCalls } from "../capabilities/editor";
import { exportCalls } from "../capabilities/exports";
import { identifyCalls } from "../capabilities/identify";
import { fullPainter } from "../capabilities/overlays";
import { readAny, textCalls } from "../capabilities/text";
import type { Painter } from "../picture";
import { scriptFor } from "../serve";
import { Session } from "../session";
import { withThreads } from "../threads";

function status(board: Board): Status {
  return { ...board.status(), tools: board.tools() };
}

export const { release, serveOn, start } = scriptFor({
  size: "full",
  instantiate: withThreads(glue),
  compose(runtime) {
    const read = readAny(Pattern, () => session.boardIfAny?.ruleFile());
    const session: Session<Board, Pattern> = new Session(runtime, { Board, read, status });
    const ages = new Ages((colour) => runtime.pen.pixel(colour));
    const painter: Painter<Board> = { ...fullPainter(ages), top: paintTools };
    const calls = {
      ...boardCalls(session, painter, parseGeneration),
      ...textCalls(session, parseFragment),
      ...identifyCalls(session),
      ...editorCalls(session),
      ...catalogueCalls(session),
      ...exportCalls(session, ages),
    };
    return { session, calls };
  },
});
