// What has been asked of a board, as plain data. A page that is closing keeps those that have not been answered, and
// the next one to open that board carries them out.

import type { Edit } from "../../generated/types";
import type { Stroke } from "./remote-board";

export type Command = { goto: bigint } | { stroke: Stroke } | { rule: string } | { edit: Edit };
