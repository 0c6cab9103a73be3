// What has been asked of a board, as plain data. A page that is closing keeps those that have not been answered, and
// the next one to open that board carries them out.

import type { Edit } from "../../generated/types";
import type { Gesture } from "../../shared/protocol/calls";
import { newGesture, type RemoteBoard, type Stroke } from "./remote-board";

export type Command = { goto: bigint } | { stroke: Stroke } | { rule: string } | { edit: Edit };

/** Resolves to why they could not all be carried out, if they could not. `gesture` is the one that opened the board. */
export async function carryOut(board: RemoteBoard, gesture: Gesture, commands: Command[]): Promise<unknown> {
  try {
    for (const command of commands) {
      if ("stroke" in command) await board.draw(newGesture(), command.stroke);
      else if ("rule" in command) await board.configure(command.rule, null);
      else if ("edit" in command) await board.prepareEdit(command.edit)();
      else while (!(await board.remote.call("seek", { gesture, goal: command.goto, millis: 50 })));
    }
  } catch (error) {
    return error;
  }
}
