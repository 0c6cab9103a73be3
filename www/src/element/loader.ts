// Getting a pattern onto the board, with the right rule and engine, and back onto it after a loss.

import { lifeError, messageOf } from "../protocol/errors";
import type { Loaded, Overlay, Source } from "../protocol/index";
import type { Call } from "./remote";
import { OVERLAY_ENGINES, type Settings } from "./settings";

export class Loader {
  memoryLimit = 128 * 2 ** 20;
  loaded: Loaded | null = null;
  /** The overlay that the engine can show. */
  overlay: Overlay | null = null;
  /** Enough to rebuild the starting point. */
  saved: { source: Source; rule: string | null } | null = null;
  /** The last engine that was asked for and not refused. */
  named = "auto";
  #engine = "auto";

  constructor(
    private readonly settings: Settings,
    private readonly call: Call,
  ) {}

  async open(source: Source, rule: string | null): Promise<Loaded> {
    const { engine } = this.settings;
    this.loaded = await this.call("open", source, rule, engine, this.memoryLimit);
    [this.saved, this.#engine, this.named] = [{ source, rule }, engine, engine];
    return this.loaded;
  }

  /** Call after an edit. Macrocell holds any board, with its generation and comments. */
  async save(): Promise<string> {
    const data = await this.call("save");
    this.saved = { source: { kind: "text", data }, rule: null };
    return data;
  }

  async reopen(call: Call): Promise<boolean> {
    if (this.saved) await call("open", this.saved.source, this.saved.rule, this.#engine, this.memoryLimit);
    return this.saved !== null;
  }

  async #use(engine: string): Promise<void> {
    await this.call("setEngine", engine);
    this.#engine = engine;
  }

  /** Under `auto`, an overlay selects the engine that it needs. A named engine is never overruled. */
  async chooseEngine(): Promise<void> {
    const { engine, overlay } = this.settings;
    const able = overlay && OVERLAY_ENGINES[overlay];
    this.overlay = able ? null : overlay;
    if (!able || engine !== "auto") {
      await this.#use(engine);
      this.named = engine;
      if (able && !able.includes(engine))
        throw lifeError(
          "argument",
          `the ${overlay} overlay needs the ${able.join(" or ")} engine, or auto, and this board uses ${engine}`,
        );
    } else {
      this.named = engine;
      await this.#use(able[0] as string).catch(async (error) => {
        await this.#use(engine);
        throw lifeError("argument", `the ${overlay} overlay cannot be shown: ${messageOf(error)}`);
      });
    }
    this.overlay = overlay;
  }

  /** An engine that an overlay chose must not stand in the way of a new rule. */
  async setRule(rule: string): Promise<void> {
    if (this.settings.engine === "auto") await this.#use("auto");
    await this.call("setRule", rule);
  }
}
