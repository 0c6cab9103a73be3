// Where a board in slow motion stands within its coming step.

import type { DrawnSubstep } from "../../generated/types";
import type { Frame } from "../../shared/protocol/calls";
import { type Explanation, indexAt, type Position, shownOf } from "../../shared/protocol/substeps";
import type { Emitter, Events } from "./events";
import type { Settings } from "./settings";

export class Substeps {
  /** That of the frame last drawn. There is none without `slow`, nor on the way to a generation. */
  explanation: Explanation | null = null;
  #index = 0;

  constructor(
    private readonly settings: Settings,
    private readonly events: Emitter<Events>,
  ) {}

  /** From 0. */
  get index(): number {
    return this.#index;
  }

  get current(): DrawnSubstep | undefined {
    return this.explanation?.substeps[this.#index];
  }

  /** The numbers of those that the buttons and Play stop at. */
  get shown(): number[] {
    return this.explanation ? shownOf(this.explanation, this.settings.filter) : [];
  }

  /** How far the board goes when they run out. */
  get generations(): bigint {
    return this.explanation?.generations ?? BigInt(this.settings.stride);
  }

  /** Another generation starts from its first substep. An edit keeps the place, so that the reader sees what it changes. */
  adopt({ slow, id, generation, working }: Frame, before: Frame | null): void {
    if (slow && !slow.explanation) return;
    const isSameBoard = id === before?.id && generation === before.generation && working === before.working;
    const isSameStep = isSameBoard && this.explanation?.generations === slow?.explanation?.generations;
    this.explanation = slow?.explanation ?? null;
    this.#index = this.#find(isSameStep ? this.#index : "first") ?? 0;
  }

  #find(position: Position): number | undefined {
    return this.explanation ? indexAt(this.explanation, this.settings.filter, position) : 0;
  }

  /** Returns false, and stays where it is, if the step has no substep of the kind that is asked for. */
  show(position: Position): boolean {
    const [before, index] = [this.#index, this.#find(position)];
    this.#index = index ?? before;
    if (this.#index !== before) this.events.emit("substep");
    return index !== undefined;
  }

  /** Goes as far as it can. Returns false if it was at that end of the step already. */
  moveBy(count: number): boolean {
    if (count === 0) return true;
    const ahead = this.shown.filter((index) => (index - this.#index) * count > 0);
    const goal = count > 0 ? ahead.slice(0, count).at(-1) : ahead.slice(count)[0];
    return goal !== undefined && this.show(goal);
  }
}
