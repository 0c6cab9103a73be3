// What an attribute does when it changes under a board that has started.

import type { Name } from "./settings";
import type { Widget } from "./widget";

/** These change the cells or the generation. The rest can be applied in the middle of a long run. */
const IN_TURN: Name[] = ["rule", "gen", "autoplay"];

export class LiveAttributes {
  readonly #changed = new Set<Name>();
  #isGenCancelled = (): boolean => false;

  constructor(private readonly widget: Widget) {}

  /** Changes made together are applied together. Resolves when this one is, and never rejects. */
  note(name: Name): Promise<void> {
    const { player } = this.widget;
    this.#changed.add(name);
    if (name === "gen" && player.seeking) player.cancel();
    if (name === "gen") this.#isGenCancelled = player.cancellation();
    const applied =
      player.seeking && !IN_TURN.includes(name)
        ? Promise.resolve().then(() => this.#apply(this.take(IN_TURN)))
        : player.enqueue(() => this.#apply(this.take()));
    return applied.catch((error) => this.widget.report(error));
  }

  /** Takes over the changes that are waiting. */
  take(except: Name[] = []): Name[] {
    return [...this.#changed].filter((name) => !except.includes(name) && this.#changed.delete(name));
  }

  putBack(names: Name[]): void {
    for (const name of names) this.#changed.add(name);
  }

  async #apply(changed: Name[]): Promise<void> {
    const { widget } = this;
    const { settings, player, loader, viewport, shell, marks } = widget;
    const has = (...names: Name[]): boolean => names.some((name) => changed.includes(name));
    const report = (error: unknown): void => widget.report(error);
    // A new rule or engine may be what a pattern that failed to load was lacking.
    if (!player.frame && has("rule", "engine")) widget.retry();
    if (!player.frame || changed.length === 0) return;

    if (shell.failure) shell.clearNotice();
    for (const name of changed) widget.check(name);
    if (has("engine")) await widget.call("setEngine", settings.engine).catch(() => {});
    if (has("rule")) await this.#changeRule().catch(report);
    if (has("rule", "engine", "overlay")) await loader.chooseEngine().catch(report);
    if (has("gen", "stop", "loop")) await widget.readMarks();
    if (has("follow") && settings.flag("follow"))
      [viewport.wanted, viewport.isMoved] = [{ zoom: settings.camera.zoom }, false];
    for (const part of ["x", "y", "zoom"] as const) {
      if (has(part)) viewport.wanted = { ...viewport.wanted, [part]: settings.camera[part] };
    }
    if (has("gen") && marks.gen !== undefined) await player.runTo(marks.gen, this.#isGenCancelled).catch(report);
    if (has("autoplay")) await (settings.flag("autoplay") ? widget.autoplay() : player.setPlaying(false));
    player.replan();
    await player.draw();
  }

  async #changeRule(): Promise<void> {
    const { call, loader, settings } = this.widget;
    await call("begin");
    await loader.setRule(settings.text("rule") ?? loader.loaded?.rule ?? "Life");
    await this.widget.save();
  }
}
