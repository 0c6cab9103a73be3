// Files and links, both ways.

import type * as Full from "../../generated/quadlife-engine";
import type { TextCalls } from "../../protocol/calls";
import { insteadOf } from "../../protocol/errors";
import type { ReadSource, Session } from "../session";
import { readPlain } from "./board";

export function readAny(readers: typeof Full.Pattern): ReadSource<Full.Pattern> {
  return (source, rule, memoryLimit) => {
    if (source.kind === "linked") return readers.linked(source.packed, rule, memoryLimit);
    if (source.kind === "soup")
      return readers.soup(source.width, source.height, source.density, source.seed, rule, memoryLimit);
    const pattern = readPlain(readers)(source, rule, memoryLimit);
    if (source.kind === "text" && source.fileName)
      pattern.suggestName(source.fileName.replace(/(\.\w{2,5})?(\.gz)?$/, ""));
    return pattern;
  };
}

export function textCalls<B extends Full.Board>(
  session: Session<B, Full.Pattern>,
  parseFragment: TextCalls["parseFragment"],
): TextCalls {
  return {
    toText: (format) => session.board.toText(format),
    toEmbedText: () => session.board.toEmbedText(),
    toFragment(settings) {
      try {
        return session.board.toFragment(settings);
      } catch (error) {
        return insteadOf(["limit"], null, error);
      }
    },
    parseFragment,
  };
}
