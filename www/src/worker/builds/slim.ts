// quadlife-worker.js: what a plain embed runs.

import { toBytes } from "../../engine/wasm";
import { Board, glue, Pattern, parseGeneration } from "../../generated/quadlife-slim";
import { lifeError } from "../../protocol/errors";
import { boardCalls } from "../capabilities/board";
import { LACKING } from "../needs";
import { scriptFor } from "../serve";
import { type ReadSource, Session } from "../session";

const read: ReadSource<Pattern> = (source, rule, memoryLimit) => {
  if (source.kind === "text") return Pattern.readCommon(toBytes(source.data), rule, memoryLimit);
  if (source.kind === "named") return Pattern.named(source.name, rule);
  if (source.kind === "empty") return Pattern.empty(rule);
  throw lifeError(LACKING, "");
};

export const { release, serveOn, start } = scriptFor({
  isSlim: true,
  async instantiate(module) {
    const instance = await WebAssembly.instantiate(module, glue.imports());
    glue.adopt(instance);
    return instance.exports.memory as WebAssembly.Memory;
  },
  compose(runtime) {
    const session = new Session(runtime, { Board, read, status: (board) => board.status() });
    return { session, calls: boardCalls(session, {}, parseGeneration) };
  },
});
