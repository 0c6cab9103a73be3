// `quadlife`: defines <quad-life> and <quad-life-race>.

import type { EngineDefinition } from "../shared/guest/types";
import { QuadLife } from "./quad-life";
import { QuadLifeRace } from "./race";
import { listenForCues } from "./widget";

export type { Identity } from "../generated/types";
export type * from "../shared/guest/types";
export type { ErrorCode, LifeError } from "../shared/protocol/errors";
export type { QuadLifeAttributes, QuadLifeMarkAttributes, QuadLifeRaceAttributes } from "./attributes";
export type { Places } from "./files";
export type { Flight, Inspected } from "./on-demand/figure/types";
export type { RaceResult } from "./on-demand/race/result";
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
if (globalThis.customElements && !customElements.get("quad-life")) {
  customElements.define("quad-life", QuadLife);
  customElements.define("quad-life-race", QuadLifeRace);
  listenForCues();
}
