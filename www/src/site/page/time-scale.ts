// Which generation lies where on the timeline.

/** A timeline of up to this many generations has a step for each. A longer one has this many steps. */
const STEPS = 10_000;

/**
 * On a long timeline, even steps would jump over the first thousands of generations, where most of a pattern's life
 * happens. So there each step is a fixed ratio longer than the one before.
 */
export class TimeScale {
  readonly steps: number;
  /** The logarithm of how many times longer the last step is than the first. At 0 they are all one generation. */
  readonly #growth: number;

  /** `span` is the number of generations from the timeline's start to its end. */
  constructor(readonly span: bigint) {
    const length = Number(span);
    this.steps = Math.min(length, STEPS);
    // It rises smoothly from 0, until the first generations have about a pixel each.
    this.#growth = length > STEPS ? Math.log(Math.min((length / STEPS) ** 2, length / 10)) : 0;
  }

  /** From 0 to 1: how far along the timeline is the generation that comes `after` so many. */
  shareOf(after: number): number {
    const share = after / Number(this.span || 1n);
    return this.#growth ? Math.log1p(share * Math.expm1(this.#growth)) / this.#growth : share;
  }

  /** How many generations after the start a step lies. */
  at(step: number): bigint {
    if (step >= this.steps) return this.span;
    const share = Math.expm1((this.#growth * step) / this.steps) / Math.expm1(this.#growth);
    return BigInt(this.#growth ? Math.round(share * Number(this.span)) : step);
  }
}
