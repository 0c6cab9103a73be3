import { Ages } from "../../paint/ages";
import { CanvasPen } from "../../paint/canvas";
import type { Scene } from "../../paint/scene";
import type { Loaded, Source } from "../../protocol/index";
import type { Tint } from "../../protocol/studio";
import { FullSession } from "../full-session";

/** A board whose cells can leave trails, or be coloured by age. */
export class TintedSession extends FullSession {
  protected tint: Tint = "plain";
  #ages = new Ages();

  setTint(tint: Tint): void {
    [this.tint, this.#ages] = [tint, new Ages()];
  }

  override open(source: Source, rule: string | null, engine: string, memoryLimit: number): Loaded {
    this.#ages = new Ages();
    return super.open(source, rule, engine, memoryLimit);
  }

  protected override paint(scene: Scene): boolean {
    const { tint } = this;
    const { pen } = scene;
    // An overlay's own colours come first.
    if (tint === "plain" || scene.look.overlay || !(pen instanceof CanvasPen)) return super.paint(scene);
    return super.paint(scene, () => this.#ages.paint(scene, pen, tint));
  }
}
