// quadlife-full-worker.js: what an embed runs once it needs more.

import {
  Board,
  glue,
  invite,
  Pattern,
  parseFragment,
  parseGeneration,
  Universe,
} from "../../generated/quadlife-engine";
import { boardCalls } from "../capabilities/board";
import { Guest } from "../capabilities/guest";
import { inquiryCalls } from "../capabilities/inquiries";
import { boardPainter, inspectCalls } from "../capabilities/overlays";
import { raceCalls } from "../capabilities/race";
import { readAny, textCalls } from "../capabilities/text";
import { Ages } from "../paint/ages";
import { scriptFor } from "../serve";
import { Session } from "../session";
import { withThreads } from "../threads";

const guest = new Guest(invite);

export const { release, serveOn, start } = scriptFor({
  isFull: true,
  instantiate: withThreads(glue),
  compose(runtime) {
    const read = readAny(Pattern, () => session.boardIfAny?.ruleFile());
    const session: Session<Board, Pattern> = new Session(runtime, {
      newBoard: (_, ...parameters) => new Board(...parameters),
      read,
      status: (board) => guest.status(board),
    });
    const painter = boardPainter(new Ages((colour) => runtime.pen.pixel(colour)));
    const calls = {
      ...boardCalls(session, painter, parseGeneration),
      ...inspectCalls(session, painter),
      ...textCalls(session, parseFragment),
      ...inquiryCalls(session),
      ...raceCalls(session, Universe, guest),
      invite: guest.invite,
    };
    return { session, calls };
  },
});
