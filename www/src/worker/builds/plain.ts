// What the slim build and the middle one have in common, which is all but their wasm and their painter.

import { toBytes } from "../../engine/wasm";
import type * as Wasm from "../../generated/quadlife-slim";
import { lifeError } from "../../protocol/errors";
import { boardCalls } from "../capabilities/board";
import { LACKING, type Size } from "../needs";
import type { Painter } from "../picture";
import { type BuildScript, scriptFor } from "../serve";
import { type ReadSource, Session } from "../session";

type Bindings = Pick<typeof Wasm, "Board" | "glue" | "Pattern" | "parseGeneration">;

export function plainScript(
  size: Size,
  { Board, glue, Pattern, parseGeneration }: Bindings,
  painter: Painter<Wasm.Board> = {},
): BuildScript {
  const read: ReadSource<Wasm.Pattern> = (source, rule, memoryLimit) => {
    if (source.kind === "text") return Pattern.readCommon(toBytes(source.data), rule, memoryLimit);
    if (source.kind === "named") return Pattern.named(source.name, rule);
    if (source.kind === "stored") return Pattern.stored(source.texts, memoryLimit);
    if (source.kind === "empty") return Pattern.empty(rule);
    throw lifeError(LACKING, "");
  };
  return scriptFor({
    size,
    async instantiate(module) {
      const instance = await WebAssembly.instantiate(module, glue.imports());
      glue.adopt(instance);
      return instance.exports.memory as WebAssembly.Memory;
    },
    compose(runtime) {
      const session = new Session(runtime, { Board, read, status: (board) => board.status() });
      return { session, calls: boardCalls(session, painter, parseGeneration) };
    },
  });
}
