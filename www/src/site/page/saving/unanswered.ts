// A tab may close after an edit was asked for, and before the worker has answered it. The edit is then stored as the
// command itself, and carried out when the board next opens.

import type { Command } from "../../../element/controller/commands";
import type { Controller } from "../../../element/controller/controller";
import type { Pairs } from "../../../generated/types";

/** These change no document. */
const FOR_TOOLS = ["select", "selectObject", "selectAll", "deselect", "lift", "release", "pasteBy"];
/** These need nothing but the document. The rest act on the selection, or on the pattern in hand. */
const FOR_DOCUMENT = ["stroke", "rule", "describe", "marks"];
/** These need more than the selection's rectangle, which is all that can be handed to the next tab. */
const NEED_THIS_TAB = ["undo", "redo", "place", "placeAtHome", "retime"];

/** How many undos or redos in a row can be looked up. */
const NEAR = 4;

function nameOf(command: Command): string {
  const named = "edit" in command ? command.edit : command;
  return typeof named === "string" ? named : (Object.keys(named)[0] as string);
}

type Shown = { texts: string[]; settings: Pairs };

export class Unanswered {
  /** The board at the nearest depths of undo. The next tab has no undo history, so an undo is looked up here. */
  readonly #moments = new Map<number, { id: string; generation: bigint; texts: string[] }>();

  constructor(private readonly controller: Controller) {
    for (const event of ["frame", "status"] as const) controller.events.on(event, () => this.#remember());
  }

  #remember(): void {
    const { status, copy } = this.controller;
    if (!status?.tools || !copy?.texts) return;
    const { undoDepth, canUndo, canRedo } = status.tools;
    this.#moments.set(undoDepth, { id: status.id, generation: status.generation, texts: copy.texts });
    for (const depth of this.#moments.keys())
      if (depth < undoDepth - (canUndo ? NEAR : 0) || depth > undoDepth + (canRedo ? NEAR : 0))
        this.#moments.delete(depth);
  }

  /** The board to store in place of the one `shown`, and what is still to be done to it. `isWhole` is false if an edit had to be left out. */
  ahead(shown: Shown): Shown & { commands: Command[]; isWhole: boolean } {
    const waiting = [...this.controller.unanswered];
    const { id, tools } = this.controller.status ?? {};
    const isEdit = (command: Command): boolean => !FOR_TOOLS.includes(nameOf(command));
    if (!tools || !waiting.some(isEdit)) return { ...shown, commands: [], isWhole: true };

    this.#remember();
    let depth = tools.undoDepth;
    const next = (command?: Command): number =>
      depth + ((command && { undo: -1, redo: 1 }[nameOf(command)]) ?? Number.NaN);
    while (this.#moments.get(next(waiting[0]))?.id === id) depth = next(waiting.shift());
    const { generation = 0n, texts = shown.texts } = this.#moments.get(depth) ?? {};

    const knowsTools = depth === tools.undoDepth && !tools.held && !tools.isFloating;
    const canWait = (name: string): boolean =>
      FOR_DOCUMENT.includes(name) || (knowsTools && !NEED_THIS_TAB.includes(name));
    const end = waiting.findIndex((command) => !canWait(nameOf(command)));
    const select = knowsTools && tools.selection ? [{ edit: { select: tools.selection } }] : [];
    const commands = [{ goto: generation }, ...select, ...(end < 0 ? waiting : waiting.slice(0, end))];
    const settings: Pairs = [["gen", `${generation}`], ...shown.settings.filter(([name]) => name !== "gen")];
    return { texts, settings, commands, isWhole: end < 0 };
  }
}
