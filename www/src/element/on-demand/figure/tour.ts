// Waiting where a viewer script's tour has a pause. The worker moves the camera meanwhile.

import type { Shot } from "../../../shared/protocol/view";
import type { Controller } from "../../controller/controller";
import type { Tour } from "../../controller/player";

export class Pauses implements Tour {
  waited: Shot["waited"];
  #isCounting = false;

  constructor(private readonly controller: Controller) {
    controller.events.on("frame", ({ frame, before }) => {
      if (frame.generation !== this.waited?.generation || frame.id !== before?.id) this.waited = undefined;
    });
  }

  #secondsLeft(now: bigint): number {
    const pauses = this.controller.copy?.script?.tour.filter(({ generation }) => generation === now) ?? [];
    return pauses.reduce((sum, { pause }) => sum + pause, 0) - (this.waited?.seconds ?? 0);
  }

  limit(from: bigint, goal: bigint): bigint {
    if (this.#secondsLeft(from) > 0) {
      this.#count(from);
      return from;
    }
    const next = this.controller.copy?.script?.tour.find(({ generation, pause }) => pause && generation > from);
    return next && next.generation < goal ? next.generation : goal;
  }

  async #count(generation: bigint): Promise<void> {
    const { surroundings } = this.controller;
    if (this.#isCounting) return;
    this.#isCounting = true;
    for (
      let last = performance.now();
      this.controller.isPlaying &&
      this.controller.status?.generation === generation &&
      this.#secondsLeft(generation) > 0;
    ) {
      const now = performance.now();
      // A tab that was hidden has not been waiting.
      this.waited = { generation, seconds: (this.waited?.seconds ?? 0) + Math.min(now - last, 100) / 1000 };
      last = now;
      this.controller.redraw();
      await new Promise<void>((resolve) => surroundings.onNextFrame(resolve));
    }
    this.#isCounting = false;
  }
}
