// One board's part in its post.

import { lifeError } from "../../../shared/protocol/errors";
import type { Controller } from "../../controller/controller";
import { updateSlot } from "../../numbers";
import { textOf } from "../../source";
import { type Cue, checkCue, cueOf, cueUpTo, marksOf } from "./cues";
import { Director } from "./director";
import { boardOf, byId, leaderOf, PHRASE } from "./finding";
import { follow } from "./group";
import { Marks } from "./marks";
import { quote } from "./quotes";
import { currentStep } from "./steps";
import { Pauses } from "./tour";

/** `undefined` for an element that is no board. */
export type ControllerOf = (element: Element) => Controller | undefined;

export class Figure {
  readonly #marks: Marks;
  readonly #director: Director;
  /** The marks that the last cue lit. Pointing at a phrase lights others for a while. */
  #lit: string[] = [];
  #quotes: Element[] = [];
  #steps: Element[] = [];
  #step: Element | undefined;
  #quotedAt = -1;

  constructor(
    private readonly host: HTMLElement,
    private readonly controller: Controller,
  ) {
    const { events } = controller;
    this.#director = new Director(controller, () => textOf(host));
    this.#marks = new Marks(host, controller, () => this.#director.isOnAnotherPattern);
    controller.followTour(new Pauses(controller));
    events.on("load", () => this.#reportMissingLeader());
    events.on("state", () => this.#quote());
    events.on("substep", () => this.#quote());
    events.on("frame", () => {
      const slot = updateSlot();
      if (slot !== this.#quotedAt || !controller.isPlaying) this.#quote();
      this.#quotedAt = slot;
    });
  }

  /** Finds what in the post is about this board. */
  look(controllerOf: ControllerOf): void {
    const { host, controller } = this;
    const about = (selector: string): Element[] =>
      [...(host.getRootNode() as Document).querySelectorAll(selector)].filter((element) => boardOf(element) === host);
    [this.#quotes, this.#steps] = [about("[data-life-show]"), about(`[data-life][data-life-for]:not(a, button)`)];
    for (const phrase of about(`${PHRASE}:not(a, button, [tabindex])`)) phrase.setAttribute("tabindex", "0");
    const leader = host.isConnected ? leaderOf(host) : null;
    follow(controller, (leader && controllerOf(leader)) ?? null);
    host.shadowRoot?.querySelector(".frame")?.classList.toggle("led", controller.leader !== null);
    this.#quote();
    this.scrolled();
  }

  #reportMissingLeader(): void {
    const id = this.controller.settings.text("sync");
    if (id && byId(this.host, id)?.localName !== "quad-life")
      this.controller.notice.tellAuthor(
        lifeError("argument", `sync should be another board's id, not “${id.slice(0, 40)}”`),
      );
  }

  #quote(): void {
    for (const element of this.#quotes) quote(this.controller, element);
  }

  scrolled(): void {
    const step = this.#steps.length > 0 ? currentStep(this.host, this.#steps) : undefined;
    if (!step || step === this.#step) return;
    const [from, to] = [this.#steps.indexOf(this.#step as Element), this.#steps.indexOf(step)];
    this.#step?.removeAttribute("aria-current");
    this.#step = step;
    step.setAttribute("aria-current", "step");
    // Only the next step down follows on from the board as it is.
    this.cue(to === from + 1 ? cueOf(step) : cueUpTo(this.#steps.map(cueOf), to));
  }

  /** Only if most of it is out of view, so that the reader keeps their place. */
  comeIntoView(): void {
    const { top, bottom, height } = this.host.getBoundingClientRect();
    const behavior = this.controller.surroundings.prefersReducedMotion() ? "instant" : "smooth";
    if (Math.min(bottom, innerHeight) - Math.max(top, 0) < Math.min(height, innerHeight) / 2)
      this.host.scrollIntoView({ block: "nearest", behavior });
  }

  cue(cue: Cue): void {
    const { notice } = this.controller;
    try {
      checkCue(cue);
    } catch (mistake) {
      notice.tellAuthor(mistake);
      return;
    }
    this.#lit = marksOf(cue);
    this.point(null);
    notice.reportIfFails(this.#director.obey(cue).then(() => this.#requireMarks(marksOf(cue))));
  }

  #requireMarks(ids: string[]): void {
    const { viewpoint, notice } = this.controller;
    const missing = ids.find((id) => id && !viewpoint.marks.list.some((mark) => mark.id === id));
    if (missing) notice.tellAuthor(lifeError("argument", `this board has no mark “${missing.slice(0, 40)}”`));
  }

  point(phrase: Element | null): void {
    this.#marks.light(phrase ? marksOf(cueOf(phrase)) : this.#lit);
  }
}
