// The places for the inspector and for slow motion. Each one's script is fetched only for a board that shows it.

import type { Overlay } from "../generated/types";
import type { Actions } from "./actions";
import type { Controller } from "./controller/controller";
import { html } from "./dom";
import { sourceOfEngine } from "./engines";
import { onDemand } from "./files";
import type * as InspectorScript from "./on-demand/inspector/index";
import type * as SlowScript from "./on-demand/slow/index";
import type { Viewport } from "./viewport";

const inspectorScript = onDemand<typeof InspectorScript>("quadlife-inspector.js");
const slowScript = onDemand<typeof SlowScript>("quadlife-slow.js");

interface Content {
  update(): void;
}

export class Panel {
  readonly element: HTMLElement;
  #content: Content | null = null;
  #fetching: Promise<void> | null = null;

  constructor(
    private readonly controller: Controller,
    [name, label]: [string, string],
    private readonly isWanted: () => boolean,
    private readonly fill: (element: HTMLElement) => Promise<Content>,
  ) {
    this.element = html("div", { class: name, part: name, role: "group", "aria-label": label });
    // After a failure, the next load or change of a setting tries again.
    const fetchIfLoaded = (): unknown => controller.status && this.fetch();
    controller.events.on("state", (before) => before.is === "fetching" && fetchIfLoaded());
    controller.events.on("setting", fetchIfLoaded);
    controller.events.on("status", fetchIfLoaded);
  }

  /** A failure is shown on the board. */
  async fetch(): Promise<void> {
    if (!this.isWanted()) return;
    const start = (content: Content): void => {
      this.#content = content;
      this.update();
    };
    const fail = (error: unknown): void => {
      this.#fetching = null;
      this.controller.notice.report(error);
    };
    this.#fetching ??= this.fill(this.element).then(start, fail);
    return this.#fetching;
  }

  update(): void {
    this.#content?.update();
  }
}

/** The overlay that the inspector explains. An author's engine that only paints has nothing to put in it. */
export function inspectedOverlay({ settings, status }: Controller): Overlay | null {
  const [{ overlay, inspector, slow }, guest] = [settings, status?.guest];
  if (inspector === "none" || slow) return null;
  return overlay === "own" && guest && !guest.inspects && guest.legend.length === 0 ? null : overlay;
}

export function inspectorPanel(controller: Controller): Panel {
  return new Panel(
    controller,
    ["inspector", "Inspector"],
    () => inspectedOverlay(controller) !== null,
    async (element) => new (await inspectorScript()).Inspector(controller, element),
  );
}

export function slowPanel(controller: Controller, actions: Actions, viewport: Viewport): Panel {
  return new Panel(
    controller,
    ["slow", "Slow motion"],
    () => controller.settings.flag("slow"),
    async (element) => new (await slowScript()).SlowMotion({ controller, actions, viewport, element, sourceOfEngine }),
  );
}
