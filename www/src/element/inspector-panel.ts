import type { Overlay } from "../generated/types";
import type { Controller } from "./controller/controller";
import { html } from "./dom";
import { onDemand } from "./files";
import type * as Script from "./on-demand/inspector/index";

const script = onDemand<typeof Script>("quadlife-inspector.js");

/** The inspector's place. Its script is fetched only for a board that has an overlay. */
export class InspectorPanel {
  readonly element = html("div", {
    class: "inspector",
    part: "inspector",
    role: "group",
    "aria-label": "Inspector",
    tabindex: 0,
  });
  #inspector: Script.Inspector | null = null;
  #isFetching = false;

  constructor(private readonly controller: Controller) {
    // After a failure, the next load or change of a setting tries again.
    controller.events.on("state", (before) => before.is === "fetching" && this.#fetch());
    controller.events.on("setting", () => this.#fetch());
    controller.events.on("status", () => this.#fetch());
  }

  /** The one that it explains. An author's engine that only paints has nothing to put in it. */
  get overlay(): Overlay | null {
    const [{ overlay, inspector }, guest] = [this.controller.settings, this.controller.status?.guest];
    if (inspector === "none") return null;
    return overlay === "own" && guest && !guest.inspects && guest.legend.length === 0 ? null : overlay;
  }

  #fetch(): void {
    const { controller } = this;
    if (this.#inspector || this.#isFetching || !this.overlay || !controller.status) return;
    this.#isFetching = true;
    const start = ({ Inspector }: typeof Script): void => {
      this.#inspector = new Inspector(controller, this.element);
      this.update();
    };
    const fail = (error: unknown): void => {
      this.#isFetching = false;
      controller.notice.report(error);
    };
    script().then(start, fail);
  }

  update(): void {
    this.#inspector?.update();
  }
}
