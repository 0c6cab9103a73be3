// The rule files given on this visit, and the pattern that is waiting for one.

import type { Controller } from "../../element/controller/controller";
import { isLifeError } from "../../shared/protocol/errors";
import { fileFor, inFull, ruleNameOf } from "../../shared/protocol/rule-files";

/** Whether `text` is a rule file and nothing else. */
export function isRuleFile(text: string): boolean {
  return ruleNameOf(text) !== undefined && !/^@(TABLE|TREE)[\s\S]*^\s*x\s*=/m.test(text);
}

export class RuleFiles {
  /** How to ask again for the pattern that is being read. */
  #again: (() => unknown) | null = null;
  /** The same, once it has been refused for want of a rule file. */
  #waiting: { rule: string; again: () => unknown } | null = null;

  constructor(private readonly controller: Controller) {
    const { events } = controller;
    events.on("state", () => controller.state.is === "fetching" && this.reading(() => controller.loadAgain()));
    events.on("document", () => this.reading(null));
    events.on("error", (error) => {
      if (this.#again && isLifeError(error) && error.missingRule)
        this.#waiting = { rule: error.missingRule, again: this.#again };
      this.#again = null;
    });
  }

  /** Call as a pattern starts to be read, and with `null` once it has been. */
  reading(again: (() => unknown) | null): void {
    [this.#again, this.#waiting] = [again, null];
  }

  inFull(rule: string): string {
    return inFull(rule, this.controller.ruleFiles);
  }

  /** Each is read first, so that a broken one cannot take the place of one that works. */
  async learn(files: string[]): Promise<void> {
    for (const file of files) {
      await this.controller.ask("parseRule", file);
      this.controller.ruleFiles = [
        file,
        ...this.controller.ruleFiles.filter((known) => ruleNameOf(known) !== ruleNameOf(file)),
      ];
    }
  }

  /** Asks again for the pattern that was waiting for one of these, and says whether there was one. */
  supply(files: string[]): boolean {
    const waiting = this.#waiting;
    if (!waiting || !fileFor(waiting.rule, files)) return false;
    waiting.again();
    return true;
  }
}
