// The rule files given on this visit, and the pattern that is waiting for one.

import type { Controller } from "../../element/controller/controller";
import { isLifeError } from "../../shared/protocol/errors";
import { inFull, ruleNameOf } from "../../shared/protocol/rule-files";

/** Whether `text` is a rule file and nothing else. */
export function isRuleFile(text: string): boolean {
  return ruleNameOf(text) !== undefined && !/^@(TABLE|TREE)[\s\S]*^\s*x\s*=/m.test(text);
}

export class RuleFiles {
  /** How to ask again for the pattern that is being read. */
  #again: (() => unknown) | null = null;
  /** The same, once it has been refused for its rule. The message has the rule's name. */
  #waiting: { message: string; again: () => unknown } | null = null;

  constructor(private readonly controller: Controller) {
    const { events, machine, loader } = controller;
    events.on("state", () => machine.state.is === "fetching" && this.reading(() => loader.again()));
    events.on("document", () => this.reading(null));
    events.on("error", (error) => {
      if (this.#again && isLifeError(error) && error.code === "rule")
        this.#waiting = { message: error.message.toLowerCase(), again: this.#again };
      this.#again = null;
    });
  }

  /** Call as a pattern starts to be read, and with `null` once it has been. */
  reading(again: (() => unknown) | null): void {
    [this.#again, this.#waiting] = [again, null];
  }

  inFull(rule: string): string {
    return inFull(rule, this.controller.board.ruleFiles);
  }

  /** Each is read first, so that a broken one cannot take the place of one that works. */
  async learn(files: string[]): Promise<void> {
    const { board } = this.controller;
    for (const file of files) {
      await this.controller.ask("parseRule", file);
      board.ruleFiles = [file, ...board.ruleFiles.filter((known) => ruleNameOf(known) !== ruleNameOf(file))];
    }
  }

  /** Asks again for the pattern that was waiting for one of these, and says whether there was one. */
  supply(files: string[]): boolean {
    const waiting = this.#waiting;
    // A message has only the start of a long name.
    const isAwaited = files.some((file) =>
      waiting?.message.includes(` ${ruleNameOf(file)?.slice(0, 48).toLowerCase()}`),
    );
    if (isAwaited) waiting?.again();
    return isAwaited;
  }
}
