// `quadlife`: defines <quad-life> and <quad-life-race>.

import type { EngineDefinition } from "../guest/types";
import { QuadLife } from "./quad-life";
import { QuadLifeRace } from "./race";

export type { Flight, Inspected } from "../figure/types";
export type { Identity } from "../generated/types";
export type * from "../guest/types";
export type { ErrorCode, LifeError } from "../protocol/errors";
export type { RaceResult } from "../race/result";
export type { QuadLifeAttributes, QuadLifeMarkAttributes, QuadLifeRaceAttributes } from "./attributes";
export type { Places } from "./files";
export { QuadLife, QuadLifeRace };

/** Makes `name` an engine for this page's boards and races. Defining it again restarts the boards that use it. */
export function defineEngine(name: string, definition: EngineDefinition): void {
  ((globalThis.customElements?.get("quad-life") as typeof QuadLife) ?? QuadLife).defineEngine(name, definition);
}

declare global {
  interface HTMLElementTagNameMap {
    "quad-life": QuadLife;
    "quad-life-race": QuadLifeRace;
  }
}

// A second copy of this script leaves the first in charge.
for (const [name, element] of [
  ["quad-life", QuadLife],
  ["quad-life-race", QuadLifeRace],
] as const) {
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
}
