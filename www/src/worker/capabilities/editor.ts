// The page's tools, and what it offers to choose from.

import { Board, libraryEntries, namedRules, type Pattern, parseRule } from "../../generated/quadlife-studio";
import type { CatalogueCalls, EditorCalls } from "../../protocol/calls";
import { paintShot } from "../picture";
import type { Session } from "../session";

export type StudioSession = Session<Board, Pattern>;

export function editorCalls(session: StudioSession): EditorCalls {
  return {
    edit: (gesture, edit) => session.outcome(session.board.edit(gesture, edit)),
    hold: (gesture, source) =>
      session.outcome(session.board.hold(gesture, session.kit.read(source, null, session.memoryLimit))),
    copySelection: () => session.board.copy(),
    about: () => session.board.about(),
    chart: () => session.board.chart(),
  };
}

const THUMBNAIL_MEMORY = 2 ** 27;

export function catalogueCalls({ kit, runtime: { pen, memory } }: StudioSession): CatalogueCalls {
  return {
    library: libraryEntries,
    namedRules,
    parseRule,
    thumbnail(source, palette, side) {
      const pattern = kit.read(source, null, THUMBNAIL_MEMORY);
      let board: Board | undefined;
      try {
        board = new Board(0, "", pattern, "auto", THUMBNAIL_MEMORY);
        const shot = { size: { width: side, height: side, ratio: 2 }, camera: {}, look: { palette } };
        pen.start(shot.size);
        paintShot({ board, status: board.status(), script: { ...board.script(), labels: [] }, memory }, shot, {}, pen);
        return { picture: pen.finish() };
      } finally {
        pattern.free();
        board?.free();
      }
    },
  };
}
