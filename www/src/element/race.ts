// <quad-life-race>. All that it shows is in a script of its own, which a post without a race does not download.

import { messageOf, sentence } from "../shared/protocol/errors";
import { Base } from "./base";
import base from "./base.css";
import { settled } from "./controller/queue";
import { Remote } from "./controller/remote";
import { html, keepKeys, shadow } from "./dom";
import { definitions, ownEngines, workerFor } from "./engines";
import { onDemand } from "./files";
import type * as Script from "./on-demand/race/index";
import type { RaceResult } from "./on-demand/race/result";
import { isOnDark, unwatch, watch } from "./presence";
import { warnOfTypos } from "./typos";

const script = onDemand<typeof Script>("quadlife-race.js");

const ENGINES: Script.Engines = {
  isDefined: (engine) => ownEngines.has(engine),
  connect: async (engine) => new Remote(await workerFor(engine)),
};

/** Takes its pattern as `<quad-life>` does, and `rule`, `soup` and the attributes that it observes. Its events are `finish` and `error`. */
export class QuadLifeRace extends Base {
  static readonly observedAttributes: readonly string[] = ["engines", "gens", "theme", "sizes", "results", "measured"];
  readonly #frame = html("div", {
    class: "frame",
    part: "frame",
    role: "group",
    "aria-label": "A race between Life engines",
  });
  #race: Promise<Script.Race> | null = null;
  #connection: AbortController | undefined;

  constructor() {
    super();
    shadow(this, base).append(this.#frame);
    keepKeys(this.#frame);
  }

  /** After a failure, the next call tries again. */
  #load(): Promise<Script.Race> {
    const fail = (error: unknown): never => {
      this.#race = null;
      this.#frame.replaceChildren(html("p", { role: "status", part: "status" }, sentence(messageOf(error))));
      this.dispatchEvent(new CustomEvent("error", { detail: error }));
      throw error;
    };
    this.#race ??= script().then(({ Race }) => new Race(this, this.#frame, ENGINES), fail);
    return this.#race;
  }

  /** Calls wait for the script, and keep their order. If it fails to come, that is shown already. */
  #tell(call: (race: Script.Race) => void): void {
    if (this.#race) settled(this.#race.then(call));
  }

  connectedCallback(): void {
    warnOfTypos(this, [...QuadLifeRace.observedAttributes, "src", "pattern", "rle", "rule", "soup"]);
    watch(this, { restyle: () => this.#restyle() });
    // A failure is shown in the frame.
    settled(this.#load());
    this.#restyle();
    this.#connection = new AbortController();
    definitions.on("defined", (engine) => this.#tell((race) => race.noteDefinition(engine)), this.#connection.signal);
  }

  disconnectedCallback(): void {
    unwatch(this);
    this.#connection?.abort();
    this.stop();
  }

  attributeChangedCallback(name: string): void {
    if (name === "theme") this.#restyle();
    else this.#tell((race) => race.readAttributes());
  }

  #restyle(): void {
    this.#frame.dataset.theme = this.getAttribute("theme") ?? (isOnDark(this) ? "dark" : "light");
  }

  /** Resolves when every picked engine has run, or the race is stopped. */
  start(): Promise<RaceResult[]> {
    return this.#load().then((race) => race.start());
  }

  stop(): void {
    this.#tell((race) => race.stop());
  }
}
