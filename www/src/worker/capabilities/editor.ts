// The page's tools, and what it offers to choose from.

import {
  Board,
  libraryEntries,
  namedRules,
  type Pattern,
  parseRule,
  patternsIn,
  rearrangeRule,
} from "../../generated/quadlife-engine";
import type { CatalogueCalls, EditorCalls } from "../../shared/protocol/calls";
import { paintStates, stateColours } from "../paint/states";
import { type Painter, paintShot } from "../picture";
import type { Session } from "../session";

export type StudioSession = Session<Board, Pattern>;

export function editorCalls(session: StudioSession): EditorCalls {
  return {
    edit: (gesture, edit) => session.outcome(session.board.edit(gesture, edit)),
    hold: (gesture, source) =>
      session.outcome(session.board.hold(gesture, session.kit.read(source, null, session.memoryLimit))),
    copySelection: () => session.board.copy(),
    selectedPopulation: () => session.board.selectedPopulation(),
    selectionWithPhases: () => session.board.selectionWithPhases(),
    toPost: (view) => session.board.toPost(view),
    about: () => session.board.about(),
    soup: () => session.board.soup(),
    states(palette) {
      const colours = stateColours(session.board, palette, (colour) => session.runtime.pen.pixel(colour));
      return session.board.stateNames().map((name, state) => ({ name, colour: colours[state] as string }));
    },
    chart: () => session.board.chart(),
  };
}

const THUMBNAIL_MEMORY = 2 ** 27;
const THUMBNAIL_MILLIS = 40;

export function catalogueCalls(session: StudioSession): CatalogueCalls {
  const [{ kit }, { pen, memory }] = [session, session.runtime];
  const painter: Painter<Board> = { cells: (scene) => paintStates(scene, (colour) => pen.pixel(colour)) };
  return {
    library: libraryEntries,
    namedRules,
    patternsIn,
    parseRule: (text) => parseRule(text, session.boardIfAny?.ruleFile()),
    rearrangeRule: (text, places, isBirth, gives) => rearrangeRule(text, Uint32Array.from(places), isBirth, gives),
    thumbnail(source, palette, side) {
      const pattern = kit.read(source, null, THUMBNAIL_MEMORY);
      let board: Board | undefined;
      try {
        board = new Board("", pattern, "auto", THUMBNAIL_MEMORY);
        // A stored board opens at its last snapshot, which may be some way short of its last edit.
        board.seek(0, board.status().start, THUMBNAIL_MILLIS);
        const shot = { size: { width: side, height: side, ratio: 2 }, camera: {}, look: { palette } };
        pen.start(shot.size);
        paintShot({ board, status: board.status(), memory }, shot, painter, pen);
        return { picture: pen.finish() };
      } finally {
        pattern.free();
        board?.free();
      }
    },
  };
}
