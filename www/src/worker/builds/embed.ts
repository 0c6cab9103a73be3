// quadlife-worker.js: what an embed runs, unless `needs.ts` says that it needs the full build.

import { Board, glue, Pattern, parseGeneration } from "../../generated/quadlife-embed";
import { toBytes } from "../../shared/engine/wasm";
import type { Source } from "../../shared/protocol/calls";
import { lifeError } from "../../shared/protocol/errors";
import { boardCalls } from "../capabilities/board";
import { boardPainter, inspectCalls } from "../capabilities/overlays";
import { Ages } from "../paint/ages";
import { scriptFor } from "../serve";
import { Session } from "../session";

function readIfOrdinary(source: Source, rule: string | null, memoryLimit: number): Pattern | undefined {
  // A rule file outranks a built-in rule of its name.
  if (source.ruleFiles?.length) return undefined;
  switch (source.kind) {
    case "text":
      return Pattern.readOrdinary(toBytes(source.data), rule, memoryLimit);
    case "named":
      return Pattern.fromLibrary(source.name, rule);
    case "stored":
      return Pattern.stored(source.texts, memoryLimit);
    case "empty":
      return Pattern.empty(rule);
    default:
      return undefined;
  }
}

function read(source: Source, rule: string | null, memoryLimit: number): Pattern {
  const pattern = readIfOrdinary(source, rule, memoryLimit);
  if (!pattern) throw lifeError("format", "only the full build can read this");
  return pattern;
}

export const { release, serveOn, start } = scriptFor({
  isFull: false,
  async instantiate(module) {
    const instance = await WebAssembly.instantiate(module as WebAssembly.Module, glue.imports());
    glue.adopt(instance);
    return instance.exports.memory as WebAssembly.Memory;
  },
  compose(runtime) {
    const session = new Session<Board, Pattern>(runtime, {
      newBoard: (_, ...parameters) => new Board(...parameters),
      read,
      status: (board) => board.status(),
    });
    const painter = boardPainter(new Ages((colour) => runtime.pen.pixel(colour)));
    return { session, calls: { ...boardCalls(session, painter, parseGeneration), ...inspectCalls(session, painter) } };
  },
});
