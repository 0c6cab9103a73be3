// Asking the board one long question at a time, with its progress and a way to cancel it.

import type { Controller } from "../../element/controller/controller";
import { inquire } from "../../element/controller/inquire";
import { html, setText, textButton } from "../../element/dom";
import { grouped } from "../../element/numbers";
import type { Question, Questions } from "../../shared/protocol/calls";

/** In milliseconds. A quick answer comes with no flicker before it. */
const QUIET_SPELL = 200;

export class Asker {
  readonly #doing = html("small");
  readonly element = html(
    "div",
    { class: "asking", hidden: true },
    html("progress", { "aria-label": "Working" }),
    this.#doing,
    textButton("Cancel", "Stop working on this", () => this.cancel()),
  );
  #asking = new AbortController();

  /** An answer about a board that has changed would mislead, so a change cancels. So does `closed`. */
  constructor(
    private readonly controller: Controller,
    private readonly closed?: AbortSignal,
  ) {
    controller.events.on("document", () => this.cancel(), closed);
  }

  cancel(): void {
    this.#asking.abort();
    this.element.hidden = true;
  }

  /** Replaces any earlier question. Resolves to `null` if it is cancelled. */
  async ask<Name extends keyof Questions>(
    doing: string,
    ...question: Question<Name>
  ): Promise<ReturnType<Questions[Name]> | null> {
    this.cancel();
    this.#asking = new AbortController();
    const [{ signal }, began] = [this.#asking, performance.now()];
    const progress = (generations: number): void => {
      if (signal.aborted || performance.now() - began < QUIET_SPELL) return;
      setText(this.#doing, generations > 0 ? `${doing}: ${grouped(generations)} generations` : doing);
      this.element.hidden = false;
    };
    try {
      return await inquire(this.controller, question, () => signal.aborted || Boolean(this.closed?.aborted), progress);
    } finally {
      if (!signal.aborted) this.element.hidden = true;
    }
  }
}
