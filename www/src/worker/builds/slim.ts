// quadlife-worker.js: what a plain embed runs.

import instantiate, { Board, Pattern, parseGeneration } from "../../generated/quadlife-slim";
import { boardCalls, readPlain } from "../capabilities/board";
import { scriptFor } from "../serve";
import { Session } from "../session";

export const { release, serveOn, start } = scriptFor({
  isSlim: true,
  instantiate,
  compose(runtime) {
    const session = new Session(runtime, { Board, read: readPlain(Pattern), status: (board) => board.status() });
    return { session, calls: boardCalls(session, {}, parseGeneration) };
  },
});
