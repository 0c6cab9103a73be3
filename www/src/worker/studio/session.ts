import {
  type Board,
  canonicalRule,
  Editor,
  libraryEntries,
  namedRules,
  type Pattern,
} from "../../engine/glue/quadlife-studio";
import { fromRect, toRect, viewQuads } from "../../engine/wasm";
import { frame } from "../../paint/pen";
import type { Scene } from "../../paint/scene";
import { SvgPen } from "../../paint/svg";
import { View } from "../../paint/view";
import { lifeError } from "../../protocol/errors";
import {
  type FrameRequest,
  type Loaded,
  type Palette,
  type Point,
  type Rect,
  records,
  type Source,
} from "../../protocol/index";
import type { Film, LibraryEntry, Shot, StudioCalls, StudioFrame, Turn } from "../../protocol/studio";
import { FullSession } from "../full-session";
import { withProbe } from "../session";
import { Filming } from "./filming";
import { TintedSession } from "./tinted-session";

/** Swap the axes, mirror x, mirror y. */
const TURNS: Record<Turn, [boolean, boolean, boolean]> = {
  clockwise: [true, true, false],
  anticlockwise: [true, false, true],
  leftRight: [false, true, false],
  topBottom: [false, false, true],
};

const MEMORY_LIMIT = 2 ** 30;

/** The page's board: selection, undo, the timeline and exports. */
export class StudioSession extends TintedSession implements StudioCalls {
  #editor: Editor | null = null;
  #ghostCorner: Point | null = null;
  #filming: Filming | null = null;

  protected override get board(): Board {
    return super.board as Board;
  }

  get #tools(): Editor {
    this.#editor ??= new Editor(this.board);
    return this.#editor;
  }

  override open(source: Source, rule: string | null, engine: string, memoryLimit: number): Loaded {
    const loaded = super.open(source, rule, engine, memoryLimit);
    this.#tools.noteLoad();
    return loaded;
  }

  override close(): void {
    this.cancelGif();
    this.#editor?.free();
    this.#editor = null;
    super.close();
  }

  override begin(): void {
    this.#tools.begin(this.board);
  }

  protected override seek(goal: bigint, millis: number): void {
    this.#tools.seek(this.board, goal, millis);
  }

  override frame(request: FrameRequest): StudioFrame | null {
    const [drawn, tools] = [super.frame(request), this.#tools];
    if (!drawn) return null;
    tools.noteProgress(this.board);
    return {
      ...drawn,
      selection: toRect(tools.selection()),
      held: toRect(tools.heldBounds()),
      canUndo: tools.canUndo(),
      canRedo: tools.canRedo(),
      chart: tools.chart(),
    };
  }

  protected override paint(scene: Scene): boolean {
    const isShown = super.paint(scene);
    const { pen, view, look } = scene;
    const outline = ({ x, y, width, height }: Rect): void => {
      const [left = 0, top = 0, across = 0, down = 0] = view.box(x, y, width, height);
      const line = view.line(1.5);
      pen.fill([[left, top, across, down]], { colour: look.palette.accent, alpha: 0.12 });
      pen.fill(frame([left - line, top - line, across + 2 * line, down + 2 * line], line), {
        colour: look.palette.accent,
      });
    };
    const [selection, held] = [toRect(this.#tools.selection()), toRect(this.#tools.heldBounds())];
    if (selection) outline(selection);
    const corner = held && (this.#ghostCorner ?? (look.probe && this.#cornerAround(look.probe)));
    if (held && corner) {
      const lent = this.#tools.readHeld(
        this.board,
        fromRect({ ...view.area, x: view.area.x - corner.x, y: view.area.y - corner.y }),
        view.shrink,
      );
      const cells = viewQuads(lent, this.runtime.memory);
      pen.bits({ ...cells, x: cells.x + corner.x, y: cells.y + corner.y }, view, {
        colour: look.palette.accent,
        alpha: 0.75,
      });
      outline({ ...held, x: held.x + corner.x, y: held.y + corner.y });
    }
    return isShown;
  }

  #cornerAround({ x, y }: Point): Point {
    const { width = 0, height = 0 } = toRect(this.#tools.heldBounds()) ?? {};
    return { x: x - Math.floor(width / 2), y: y - Math.floor(height / 2) };
  }

  override draw(from: Point, to: Point, alive: boolean | null): boolean {
    const state = super.draw(from, to, alive);
    this.#tools.noteEdit(this.board);
    return state;
  }

  override setRule(rule: string): void {
    super.setRule(rule);
    this.#tools.noteEdit(this.board);
  }

  travel(direction: "undo" | "redo"): boolean {
    return this.#tools.travel(this.board, direction === "undo");
  }

  select(area: Rect | null): void {
    this.#tools.select(area && fromRect(area));
  }

  selectAll(): void {
    this.#tools.select(this.board.bounds(true));
  }

  copy(): string {
    return this.#tools.copy(this.board);
  }

  clear(): void {
    this.#tools.clear(this.board);
  }

  fill(density: number, seed: bigint): void {
    this.#tools.fill(this.board, density, seed);
  }

  nudge({ x, y }: Point): void {
    this.#tools.nudge(this.board, x, y);
  }

  turn(turn: Turn): void {
    this.#tools.turn(this.board, ...TURNS[turn]);
  }

  hold(what: Source | "selection" | null): string[] {
    this.#ghostCorner = null;
    if (what !== "selection")
      return this.#tools.hold(this.board, what && (this.pattern(what, null, MEMORY_LIMIT) as Pattern));
    this.#tools.lift(this.board);
    return [];
  }

  pinGhost(corner: Point | null): void {
    this.#ghostCorner = corner;
  }

  place(cell: Point): void {
    const { x, y } = this.#cornerAround(cell);
    this.#tools.place(this.board, x, y);
  }

  library(): LibraryEntry[] {
    return records(libraryEntries(), 6).map(
      ([id = "", name = "", category = "", discoverer = "", year = "", blurb = ""]) => ({
        id,
        name,
        category,
        discoverer,
        year,
        blurb,
      }),
    );
  }

  namedRules(): string[][] {
    return records(namedRules(), 2);
  }

  canonicalRule(text: string): string {
    return canonicalRule(text);
  }

  #withOther<T>(source: Source, use: (other: FullSession) => T): T {
    const other = new FullSession(this.runtime);
    try {
      other.open(source, null, "auto", MEMORY_LIMIT);
      return use(other);
    } finally {
      other.close();
    }
  }

  thumbnail(id: string, palette: Palette, side: number): { picture: ImageBitmap } {
    const look = { palette, grid: false, overlay: null, labels: [], probe: null, showsCursor: false, forecast: 0n };
    const request = {
      goal: null,
      millis: 0,
      hurried: false,
      size: { width: side, height: side, ratio: 2 },
      camera: {},
      follow: null,
      drift: null,
      look,
    };
    return this.#withOther({ kind: "named", name: id }, (other) => ({
      picture: other.frame(request)?.picture as ImageBitmap,
    }));
  }

  startAsRle(): string {
    if (this.board.generation() < this.board.start()) return this.toText("rle");
    return this.#withOther({ kind: "text", data: this.save() }, (other) => other.toText("rle"));
  }

  /** Without the selection or the ghost. */
  #paintShot(shot: Shot, pen: Scene["pen"]): void {
    const camera = this.aim({ ...shot, follow: null }, 0);
    super.paint(
      this.scene(this.board, pen, new View(camera, shot.size), withProbe({ ...shot.look, showsCursor: false }, camera)),
    );
  }

  png(shot: Shot): Promise<Blob> {
    const { pen } = this.runtime;
    pen.start(shot.size);
    this.#paintShot(shot, pen);
    return pen.context.canvas.convertToBlob();
  }

  svg(shot: Shot): Blob {
    const pen = new SvgPen();
    this.#paintShot(shot, pen);
    return new Blob([pen.document(shot.size, this.about().name || "A Game of Life pattern")], {
      type: "image/svg+xml",
    });
  }

  startGif(shot: Shot, film: Film): void {
    this.cancelGif();
    const copy = new TintedSession(this.runtime);
    copy.open({ kind: "text", data: this.board.toMacrocell(false) }, null, this.board.engine(), MEMORY_LIMIT);
    copy.setTint(this.tint);
    this.#filming = new Filming(copy, this.board.generation(), shot, film);
  }

  continueGif(): Blob | number {
    if (!this.#filming) throw lifeError("argument", "the export was interrupted");
    return this.#filming.work();
  }

  cancelGif(): void {
    this.#filming?.close();
    this.#filming = null;
  }
}
