import { countersOf, type FullBoard, type FullGlue, fromRect, type Pattern, toIdentity } from "../engine/wasm";
import { paintBoard } from "../paint/board";
import { OVERLAY_PAINTERS } from "../paint/overlays/index";
import { finestLevel } from "../paint/overlays/tree";
import type { Scene } from "../paint/scene";
import type { View } from "../paint/view";
import type * as Protocol from "../protocol/index";
import { records } from "../protocol/index";
import { type Handover, Session } from "./session";

/** A board with overlays, links, writers, `identify` and races. */
export class FullSession extends Session implements Protocol.Calls {
  #identifyingFrom = 0n;

  protected override get board(): FullBoard {
    return super.board as FullBoard;
  }

  protected get glue(): FullGlue {
    return this.runtime.glue as FullGlue;
  }

  takeOver({ start, now, engine, memoryLimit }: Handover): void {
    this.open({ kind: "text", data: start }, null, engine, memoryLimit);
    this.board.catchUp(now);
  }

  protected override check(): void {}

  protected override pattern(source: Protocol.Source, rule: string | null, memoryLimit: number): Pattern {
    const { Pattern } = this.glue;
    if (source.kind === "linked") return Pattern.linked(source.packed, rule, memoryLimit);
    if (source.kind === "soup")
      return Pattern.soup(source.width, source.height, source.density, source.seed, rule, memoryLimit);
    const pattern = super.pattern(source, rule, memoryLimit) as ReturnType<typeof Pattern.linked>;
    if (source.kind === "text" && source.fileName)
      pattern.suggestName(source.fileName.replace(/(\.\w{2,5})?(\.gz)?$/, ""));
    return pattern;
  }

  protected override paint(scene: Scene, paintCells?: (scene: Scene) => void): boolean {
    const { overlay } = scene.look;
    return paintBoard(
      scene,
      (cells) => overlay !== null && OVERLAY_PAINTERS[overlay](scene as Scene<FullBoard>, cells),
      paintCells,
    );
  }

  protected override inspect(view: View, { overlay, probe, forecast }: Protocol.Look): Protocol.Inspection | null {
    if (!overlay || !probe) return null;
    const [title = "", verdict = "", ...rows] = this.board.inspect(
      overlay,
      probe.x,
      probe.y,
      fromRect(view.area),
      finestLevel(view),
      forecast,
    );
    return {
      title,
      verdict,
      rows: records(rows, 2),
      column: overlay === "nibbles" ? ((probe.x % 16) + 16) % 16 : null,
    };
  }

  toText(format: string): string {
    return this.board.toText(format);
  }

  toFragment(settings: string[][]): string {
    return this.board.toFragment(settings.flat());
  }

  parseFragment(fragment: string): string[][] {
    return records(this.glue.parseFragment(fragment), 2);
  }

  startIdentifying(within: number | null): void {
    this.board.startIdentifying(within === null ? null : BigInt(within));
    this.#identifyingFrom = this.board.generation();
  }

  identify(millis: number): Protocol.Identity | number | null {
    const found = this.board.identify(millis);
    return found.length > 0 ? toIdentity(found, this.#identifyingFrom) : null;
  }

  lap(generations: bigint, millis: number): Protocol.Lap {
    const { board } = this;
    const [goal, began] = [board.start() + generations, performance.now()];
    board.seek(goal, millis);
    const lap = { millis: performance.now() - began, generations: board.generation() - board.start() };
    if (board.generation() < goal) return { ...lap, finish: null };
    // A macrocell file's text depends on nothing but the cells.
    return {
      ...lap,
      finish: { population: board.population(), fingerprint: board.toMacrocell(false), counters: countersOf(board) },
    };
  }
}
