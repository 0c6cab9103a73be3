// quadlife-worker.js: what a plain embed runs.

import { Board, glue, Pattern, parseGeneration } from "../../generated/quadlife-slim";
import { boardCalls, readPlain } from "../capabilities/board";
import { scriptFor } from "../serve";
import { Session } from "../session";

export const { release, serveOn, start } = scriptFor({
  isSlim: true,
  async instantiate(module) {
    const instance = await WebAssembly.instantiate(module, glue.imports());
    glue.adopt(instance);
    return instance.exports.memory as WebAssembly.Memory;
  },
  compose(runtime) {
    const session = new Session(runtime, { Board, read: readPlain(Pattern), status: (board) => board.status() });
    return { session, calls: boardCalls(session, {}, parseGeneration) };
  },
});
