// A soup search, shared out among workers of its own.

import type { Controller } from "../../element/controller/controller";
import { LOST } from "../../element/controller/remote";
import { startThread } from "../../element/worker";
import type { Findings, Haul, Recipe } from "../../generated/types";
import { MOST_THREADS } from "../../shared/engine/instance";
import { lifeError } from "../../shared/protocol/errors";

/** In milliseconds. A worker is given about this much to do at a time, so that stopping loses little. */
const BATCH = 100;

type Batch = [firstSeed: bigint, count: bigint];

export class Searcher {
  readonly threads = Math.min(navigator.hardwareConcurrency || 1, MOST_THREADS);
  /** One for each worker that there has been. */
  readonly #hauls: Haul[] = [];
  /** Batches that were stopped before they were done. They come first, so that slow soups are not the ones left out. */
  readonly #owed: Batch[] = [];
  #millis = 0;

  constructor(
    readonly recipe: Recipe,
    readonly rule: string,
    private nextSeed: bigint,
  ) {}

  /** How long its workers have worked, side by side. */
  get seconds(): number {
    return this.#millis / this.threads / 1000;
  }

  findings(controller: Controller): Promise<Findings> {
    return controller.ask("addHauls", this.recipe, this.rule, this.#hauls);
  }

  /** Goes on from where it was, until `stopped` or a failure. */
  async run(stopped: AbortSignal): Promise<void> {
    const failed = new AbortController();
    const signal = AbortSignal.any([stopped, failed.signal]);
    await Promise.all(Array.from({ length: this.threads }, () => this.#work(signal))).finally(() => failed.abort());
  }

  #take(count: bigint): Batch {
    const owed = this.#owed.pop();
    if (owed) return owed;
    this.nextSeed += count;
    return [this.nextSeed - count, count];
  }

  async #work(stopped: AbortSignal): Promise<void> {
    const thread = await startThread(() => undefined);
    stopped.addEventListener("abort", () => thread.stop());
    const place = this.#hauls.push({ soups: 0n, finds: [], longest: [] }) - 1;
    try {
      for (let count = 1n; !stopped.aborted; ) {
        const [batch, began] = [this.#take(count), performance.now()];
        const giveBack = (error: unknown): never => {
          this.#owed.push(batch);
          throw error;
        };
        this.#hauls[place] = (await thread
          .call(1, "search", [this.recipe, this.rule, ...batch])
          .catch(giveBack)) as Haul;
        const millis = performance.now() - began;
        this.#millis += millis;
        count = millis < BATCH ? count + 1n : (count + 1n) / 2n;
      }
    } catch (error) {
      if (!stopped.aborted) throw error === LOST ? lifeError("memory", "the search stopped unexpectedly") : error;
    } finally {
      thread.stop();
    }
  }
}
