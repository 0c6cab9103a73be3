/** Runs tasks one at a time, in the order given. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  run<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#last.then(task);
    // Whoever asked has the failure. It must not stop the next task.
    this.#last = settled(result);
    return result;
  }
}

/** Waits for `work` to end either way. For a promise whose failure is shown, or is someone else's to handle. */
export function settled(work: Promise<unknown>): Promise<unknown> {
  return Promise.allSettled([work]);
}
