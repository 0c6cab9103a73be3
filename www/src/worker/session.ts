import { type Board, countersOf, fromRect, type Glue, type Pattern, toBytes, toRect, viewQuads } from "../engine/wasm";
import { paintBoard } from "../paint/board";
import type { CanvasPen } from "../paint/canvas";
import type { Pen } from "../paint/pen";
import type { Scene } from "../paint/scene";
import { View } from "../paint/view";
import { fit, follow } from "../protocol/camera";
import { isLifeError, lifeError, toFailure } from "../protocol/errors";
import type * as Protocol from "../protocol/index";
import { records } from "../protocol/index";

/** What all the boards in a worker share. */
export interface Runtime {
  glue: Glue;
  memory: WebAssembly.Memory;
  pen: CanvasPen;
}

export interface Handover {
  start: string;
  now: string;
  engine: string;
  memoryLimit: number;
}

/** An overlay looks at the middle of the view until the reader points somewhere. */
export function withProbe(look: Protocol.Look, { x, y }: Protocol.Point): Protocol.Look {
  return look.overlay && !look.probe ? { ...look, probe: { x: Math.floor(x), y: Math.floor(y) } } : look;
}

/** Thrown, before anything has changed, by a call that the slim build cannot answer. */
export const NEEDS_FULL = Symbol("needs the full build");

/** One element's board, as far as a plain embed needs. */
export class Session implements Partial<Protocol.Calls> {
  #board: Board | null = null;
  #memoryLimit = 0;
  #drawnAt = 0n;

  constructor(protected readonly runtime: Runtime) {}

  protected get board(): Board {
    if (!this.#board) throw lifeError("argument", "no pattern is loaded");
    return this.#board;
  }

  protected pattern(source: Protocol.Source, rule: string | null, memoryLimit: number): Pattern {
    const { Pattern } = this.runtime.glue;
    switch (source.kind) {
      case "empty":
        return Pattern.empty(rule);
      case "text":
        return Pattern.read(toBytes(source.data), rule, memoryLimit);
      case "named":
        return Pattern.named(source.name, rule);
      default:
        throw NEEDS_FULL;
    }
  }

  open(source: Protocol.Source, rule: string | null, engine: string, memoryLimit: number): Protocol.Loaded {
    this.check(source);
    const pattern = this.pattern(source, rule, memoryLimit) as never;
    this.#memoryLimit = memoryLimit;
    const [warnings, script] = [(pattern as Pattern).warnings(), records((pattern as Pattern).script(), 5)];
    if (this.#board) this.#board.load(pattern, engine);
    else this.#board = new this.runtime.glue.Board(pattern, engine, memoryLimit);
    this.#drawnAt = this.board.generation();
    return { warnings, script, rule: this.board.rule(), bounds: toRect(this.board.bounds(false)) };
  }

  /** Asks for the full build if this needs it. */
  protected check(need: Protocol.Source | Protocol.Look): void {
    const isGzip = "data" in need && (typeof need.data === "string" ? need.data.charCodeAt(0) : need.data[0]) === 0x1f;
    if (isGzip || ("overlay" in need && need.overlay)) throw NEEDS_FULL;
  }

  close(): void {
    this.#board?.free();
    this.#board = null;
  }

  /** An embed has no undo. */
  begin(): void {}

  protected seek(goal: bigint, millis: number): void {
    this.board.seek(goal, millis);
  }

  frame(request: Protocol.FrameRequest): Protocol.Frame | null {
    const { board } = this;
    this.check(request.look);
    let failure: Protocol.Failure | null = null;
    try {
      if (request.goal !== null) this.seek(request.goal, request.millis);
      if (request.hurried && board.generation() !== request.goal) return null;
    } catch (error) {
      if (!isLifeError(error)) throw error;
      failure = toFailure(error);
    }
    const camera = this.aim(request, Number(board.generation() - this.#drawnAt));
    this.#drawnAt = board.generation();
    const view = new View(camera, request.size);
    const look = withProbe(request.look, camera);
    const { pen } = this.runtime;
    pen.start(request.size);
    const tooFar = !this.paint(this.scene(board, pen, view, look));
    return {
      picture: pen.context.canvas.transferToImageBitmap(),
      camera,
      generation: board.generation(),
      population: board.population(),
      start: board.start(),
      earliest: board.earliest(),
      rule: board.rule(),
      working: board.working(),
      counters: countersOf(board),
      inspection: tooFar ? null : this.inspect(view, look),
      tooFar,
      failure,
    };
  }

  protected scene(board: Board, pen: Pen, view: View, look: Protocol.Look): Scene {
    return {
      board,
      pen,
      view,
      look,
      cells: () => viewQuads(board.readCells(fromRect(view.area), view.shrink, false), this.runtime.memory),
    };
  }

  protected paint(scene: Scene): boolean {
    return paintBoard(scene);
  }

  protected aim(
    { camera, size, follow: following, drift }: Pick<Protocol.FrameRequest, "camera" | "size" | "follow" | "drift">,
    elapsed: number,
  ): Protocol.Camera {
    const isWhole = camera.x !== undefined && camera.y !== undefined && camera.zoom !== undefined;
    // Only time moves a following camera, so that it holds still under a pen.
    const bounds = (following && elapsed !== 0) || !isWhole ? toRect(this.board.bounds(false)) : null;
    const [width = 0, height = 0] = this.board.grid();
    // A small bounded grid is shown whole.
    const grid =
      width && height && width * height < 2 ** 22
        ? { x: -Math.floor(width / 2), y: -Math.floor(height / 2), width, height }
        : null;
    const fitted = fit(grid ?? bounds, size);
    const aimed = { x: camera.x ?? fitted.x, y: camera.y ?? fitted.y, zoom: camera.zoom ?? fitted.zoom };
    if (following && bounds) return follow(aimed, bounds, size, following.zooms, following.eases);
    return drift && isWhole ? { ...aimed, x: aimed.x + drift.x * elapsed, y: aimed.y + drift.y * elapsed } : aimed;
  }

  protected inspect(_view: View, _look: Protocol.Look): Protocol.Inspection | null {
    return null;
  }

  setRule(rule: string): void {
    this.board.setRule(rule);
  }

  setEngine(engine: string): void {
    this.board.setEngine(engine);
  }

  draw(from: Protocol.Point, to: Protocol.Point, alive: boolean | null): boolean {
    const state = alive ?? !this.board.getCell(from.x, from.y);
    this.board.drawLine(from.x, from.y, to.x, to.y, state);
    return state;
  }

  about(): Protocol.About {
    const [name = "", author = "", ...comments] = this.board.about();
    return { name, author, comments };
  }

  parseGeneration(text: string): bigint {
    return this.runtime.glue.parseGeneration(text);
  }

  save(): string {
    return this.board.toMacrocell(true);
  }

  /** Closes the board, and returns all that another build needs to carry on with it. */
  handOver(): Handover | null {
    const board = this.#board;
    const handover = board && {
      start: board.toMacrocell(true),
      now: board.toMacrocell(false),
      engine: board.engine(),
      memoryLimit: this.#memoryLimit,
    };
    this.close();
    return handover;
  }
}
