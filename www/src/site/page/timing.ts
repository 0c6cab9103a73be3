// Moving the selection, or the pattern in hand, through time; and going back to when an object formed.

import { Queue } from "../../element/controller/queue";
import { html } from "../../element/dom";
import { grouped } from "../../element/numbers";
import type { Rect } from "../../generated/types";
import { sentence } from "../../shared/protocol/errors";
import { Asker } from "./asker";
import type { Editing } from "./editing";
import type { Studio } from "./studio";

export class Timing {
  readonly asker: Asker;
  /** How far Advance and Rewind go. */
  readonly amount = html("input", {
    type: "number",
    title: "How many generations Advance and Rewind go",
    value: 1,
    min: 1,
    max: 1e15,
    required: true,
    inputmode: "numeric",
  });
  /** Each press starts from what the one before has made. */
  readonly #presses = new Queue();

  constructor(
    private readonly studio: Studio,
    private readonly editing: Editing,
  ) {
    this.asker = new Asker(studio.controller);
  }

  retime(direction: 1 | -1): void {
    const { studio, editing, amount } = this;
    const { controller } = studio;
    if (!(editing.isHolding || studio.tools?.selection) || !amount.reportValidity()) return;
    const generations = BigInt(direction * amount.valueAsNumber);
    const press = async (): Promise<void> => {
      if (!editing.isHolding) await controller.pause();
      const found = await this.asker.ask(direction > 0 ? "Advancing" : "Rewinding", "retime", generations);
      if (!found) return;
      await (editing.isHolding ? controller.adjust("retime") : controller.edit("retime"));
      if (found.note) controller.notice.show("answer", sentence(found.note));
    };
    controller.notice.reportIfFails(this.#presses.run(press));
  }

  /** Of the object in `place`, or else of the selected one. */
  goToOrigin(place?: Rect): void {
    const [{ studio }, { controller }] = [this, this.studio];
    const go = async (): Promise<void> => {
      await controller.pause();
      const area = place ?? studio.visited ?? studio.tools?.selection;
      if (!area) return controller.notice.show("answer", "Select an object, to see where it came from.");
      const found = await this.asker.ask("Looking back", "origin", area);
      if (!found || (await controller.goto(() => found.generation)) !== found.generation) return;
      const isGiven = found.generation === controller.status?.start;
      const story = isGiven ? "has been here since the start or the last edit, at" : "formed at";
      await studio.visit(found.place);
      controller.notice.show("answer", `This ${found.name} ${story} generation ${grouped(found.generation)}.`);
    };
    controller.notice.reportIfFails(go());
  }
}
