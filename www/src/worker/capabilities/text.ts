// Files and links, both ways.

import type * as Full from "../../generated/quadlife-engine";
import { toBytes } from "../../shared/engine/wasm";
import type { TextCalls } from "../../shared/protocol/calls";
import { insteadOf } from "../../shared/protocol/errors";
import { inFull } from "../../shared/protocol/rule-files";
import type { ReadSource, Session } from "../session";

/** Any pattern may name the table that the board runs now, which `ruleFile` gives. So may a rule that replaces its own. */
export function readAny(readers: typeof Full.Pattern, ruleFile: () => string | undefined): ReadSource<Full.Pattern> {
  return (source, rule, memoryLimit) => {
    const known = ruleFile();
    const ruleFiles = [...(source.ruleFiles ?? []), ...(known ? [known] : [])];
    const reading = { rule, ruleFiles, memoryLimit };
    const ruleInFull = rule && inFull(rule, ruleFiles);
    switch (source.kind) {
      case "empty":
        return readers.empty(ruleInFull);
      case "named":
        return readers.named(source.name, ruleInFull);
      case "linked":
        return readers.linked(source.packed, ruleInFull, memoryLimit);
      case "stored":
        return readers.stored(source.texts, memoryLimit);
      case "soup": {
        const soup = readers.soup(source.recipe, source.seed, true, reading);
        return source.amidBlocks ? soup.amidBlocks(source.amidBlocks, memoryLimit) : soup;
      }
      case "text": {
        const pattern = readers.read(toBytes(source.data), reading, source.chosen);
        if (source.fileName) pattern.suggestName(source.fileName.replace(/(\.\w{2,5})?(\.gz)?$/, ""));
        return pattern;
      }
    }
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
