// Where the reader is looking: the camera, and the cell that is pointed at.

import type { Point } from "../../generated/types";
import { sharpZoom } from "../../shared/protocol/camera";
import { type Camera, HEX_ROW, type Mark, type Palette, type Size } from "../../shared/protocol/view";
import type { Emitter, Events } from "./events";

/** Keeps the camera where numbers still mean something. */
const FARTHEST = 2 ** 60;

/** A camera, and how it came to be where it is. It is replaced, never altered. */
export interface Aim {
  /** What is left out, the next frame fits to the pattern. */
  wanted: Partial<Camera>;
  /** The parts that someone chose, by a setting or by zooming. A fresh fit keeps those. */
  chosen: Partial<Camera>;
  /** Whether the reader has moved it or drawn under it, so that it must not be fitted afresh. */
  isPinned: boolean;
  /** The generation that `wanted` is for. */
  generation: bigint;
}

type Near = { cell: Point; distance: number };

export class Viewpoint {
  size: Size = { width: 300, height: 150, ratio: 1 };
  palette: Palette = { background: "#fff", cell: "#000", grid: "#ddd", accent: "#06c", dark: false };
  /** The cell under the pointer, or the one that the keyboard has moved to. Only the keyboard's is drawn. */
  probe: Point | null = null;
  showsCursor = false;
  /** The generation that `tracks` is asked about. */
  forecast = 1_000_000n;
  /** Where the corner of a selection that is being dragged has got to. */
  heldAt: Point | null = null;
  /** `asText` is the same marks as a link has them. */
  marks: { list: Mark[]; lit: string[]; asText?: string } = { list: [], lit: [] };
  /** Whether a script's tour may have the camera. It may until anyone else moves that. */
  isToured = true;
  /** The one that a reader's moves go to. A synced board's is that of the board that it follows. */
  leader: Viewpoint = this;
  #aim: Aim = { wanted: {}, chosen: {}, isPinned: false, generation: 0n };
  #shown: Camera = { x: 0, y: 0, zoom: 1 };

  constructor(
    private readonly events: Emitter<Events>,
    private readonly isHex: () => boolean,
  ) {}

  get aim(): Aim {
    return this.#aim;
  }

  get camera(): Camera {
    if (this.leader !== this) return this.leader.camera;
    const { x = this.#shown.x, y = this.#shown.y, zoom = this.#shown.zoom } = this.#aim.wanted;
    return { x, y, zoom };
  }

  /** Whether the zoom is only what fitted this size of board. A figure of another size should then find its own. */
  get isFitted(): boolean {
    return this.#aim.chosen.zoom === undefined;
  }

  /** Whether someone has said where the camera is to be, or has made it stay where it is. */
  get isPlaced(): boolean {
    const { isPinned, chosen } = this.#aim;
    return isPinned || (chosen.x ?? chosen.y) !== undefined;
  }

  reaim(change: Partial<Aim>, why: Events["view"] = "other"): void {
    this.#aim = { ...this.#aim, ...change };
    this.events.emit("view", why);
  }

  /** Notes where a frame's camera ended up. It stays there, unless another has been asked for since `asked`. */
  shown(camera: Camera, generation: bigint, asked: Aim | null): void {
    this.#shown = camera;
    if (asked) this.#aim = { ...this.#aim, generation, ...(this.#aim.wanted === asked.wanted && { wanted: camera }) };
  }

  /** As someone has asked, and so away from any tour. */
  #move(change: Partial<Aim>, why: Events["view"] = "move"): void {
    this.leader.isToured = false;
    this.leader.reaim(change, why);
  }

  fit(): void {
    this.#move({ wanted: {}, chosen: {}, isPinned: false });
  }

  /** Sets some parts, as an attribute does. One that is `undefined` is fitted. */
  choose(parts: Partial<Camera>): void {
    const { wanted, chosen } = this.leader.#aim;
    this.#move({ wanted: { ...wanted, ...parts }, chosen: { ...chosen, ...parts } });
  }

  /** Keeps the camera still under someone who is drawing. */
  pin(): void {
    this.leader.#aim = { ...this.leader.#aim, isPinned: true };
  }

  /** Fits afresh whatever nobody has chosen. */
  refit(): void {
    const { chosen, isPinned } = this.#aim;
    const isWhole = chosen.x !== undefined && chosen.y !== undefined && chosen.zoom !== undefined;
    this.reaim(!isPinned && !isWhole ? { wanted: { ...chosen } } : {});
  }

  resize(size: Size, mayRefit: boolean): void {
    this.size = size;
    if (mayRefit) this.refit();
    else this.reaim({});
  }

  /** `offset` is from the middle of the view, in CSS pixels. */
  cellAt(offset: Point): Point {
    const [{ x, y, zoom }, along] = [this.camera, this.#along(offset)];
    const [across, down] = [x + along.x / zoom, y + along.y / zoom];
    if (!this.isHex()) return { x: Math.floor(across), y: Math.floor(down) };
    // It is in the hexagon whose middle is nearest, in the row above it or the row below.
    const [above, below] = [-0.5, 0.5].map((by) => {
      const row = Math.floor(down + by);
      const south = down - row - 0.5;
      const column = Math.floor(across - south / 2);
      return { cell: { x: column, y: row }, distance: Math.hypot(across - south / 2 - column - 0.5, south * HEX_ROW) };
    }) as [Near, Near];
    return (above.distance < below.distance ? above : below).cell;
  }

  /** A distance on the screen, measured along the board's own axes. */
  #along({ x, y }: Point): Point {
    return this.isHex() ? { x: x + y / HEX_ROW / 2, y: y / HEX_ROW } : { x, y };
  }

  /** Moves the view east and south, by CSS pixels. */
  pan(dx: number, dy: number): void {
    const [{ x, y, zoom }, by] = [this.camera, this.#along({ x: dx, y: dy })];
    this.#move({ wanted: within(x + by.x / zoom, y + by.y / zoom, zoom), isPinned: true }, "pan");
  }

  /** The cell at `offset` stays where it is. */
  zoomTo(target: number, offset: Point = { x: 0, y: 0 }): void {
    const about = this.#along(offset);
    const [{ x, y, zoom: before }, zoom] = [this.camera, sharpZoom(target, this.size.ratio)];
    const wanted = within(x + about.x / before - about.x / zoom, y + about.y / before - about.y / zoom, zoom);
    this.#move({ wanted, chosen: { zoom }, isPinned: true });
  }

  /** By about `factor`, and by one sharp step at least. */
  zoomBy(factor: number, about?: Point): void {
    const [{ zoom }, { ratio }] = [this.camera, this.size];
    const oneStepIn = Math.min(2 * zoom, zoom + 1 / ratio);
    this.zoomTo(factor > 1 ? Math.max(zoom * factor, oneStepIn) : zoom * factor, about);
  }

  point(cell: Point | null, byKeyboard = false): void {
    if (this.leader !== this && cell) this.leader.point(cell, byKeyboard);
    if (cell?.x === this.probe?.x && cell?.y === this.probe?.y && byKeyboard === this.showsCursor) return;
    const isCursorMoved = byKeyboard || this.showsCursor;
    [this.probe, this.showsCursor] = [cell, byKeyboard];
    this.events.emit("probe");
    if (isCursorMoved) this.events.emit("view", "other");
  }

  /** Puts the first of some cells in the middle, unless one can be seen already. */
  showOneOf(cells: [x: number, y: number][]): void {
    const [{ x, y, zoom }, { width, height, ratio }, [first]] = [this.camera, this.size, cells];
    const isWithin = (cells: number, pixels: number): boolean => 2 * ratio * zoom * Math.abs(cells) < pixels;
    if (first && !cells.some((cell) => isWithin(cell[0] - x, width) && isWithin(cell[1] - y, height)))
      this.#move({ wanted: { x: first[0], y: first[1], zoom } });
  }

  /** Moves the keyboard's cursor, and pans just enough to show it. */
  moveCursor(dx: number, dy: number): Point {
    const from = this.probe ?? this.cellAt({ x: 0, y: 0 });
    const cell = { x: from.x + dx, y: from.y + dy };
    this.point(cell, true);
    const [{ x, y, zoom }, { width, height, ratio }] = [this.camera, this.size];
    const excess = (cells: number, pixels: number): number =>
      Math.sign(cells) * Math.max(0, Math.abs(cells * zoom) + zoom + 8 - pixels / ratio / 2);
    const [east, south] = [excess(cell.x + 0.5 - x, width), excess(cell.y + 0.5 - y, height)];
    if (east || south) this.pan(east, south);
    return cell;
  }
}

function within(x: number, y: number, zoom: number): Camera {
  const near = (value: number): number => Math.min(Math.max(value, -FARTHEST), FARTHEST);
  return { x: near(x), y: near(y), zoom };
}
