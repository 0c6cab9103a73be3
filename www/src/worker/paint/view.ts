import type { Rect } from "../../generated/types";
import type { Camera, Size } from "../../shared/protocol/view";

/** Where cells fall on the picture, in device pixels. */
class Ruler {
  constructor(
    readonly size: Size,
    /** Device pixels a cell. */
    readonly scale: number,
    /** The picture's corner, in cells. */
    private readonly left: number,
    private readonly top: number,
  ) {}

  x(cell: number): number {
    return Math.round((cell - this.left) * this.scale);
  }

  y(cell: number): number {
    return Math.round((cell - this.top) * this.scale);
  }

  /** x, y, width and height in pixels, cut to just outside the picture so that vast boxes stay exact. */
  box(x: number, y: number, width: number, height = width): number[] {
    const cut = (cells: number, end: number): number =>
      Math.min(Math.max(Math.round(cells * this.scale), -16), end + 16);
    // The distance comes first, since a small width would be lost in adding it to a vast coordinate.
    const [west, north] = [x - this.left, y - this.top];
    const [left, top] = [cut(west, this.size.width), cut(north, this.size.height)];
    return [left, top, cut(west + width, this.size.width) - left, cut(north + height, this.size.height) - top];
  }

  /** The width of a line that is about this many CSS pixels. */
  line(pixels: number): number {
    return Math.max(1, Math.round(pixels * this.size.ratio));
  }
}

/** What a camera sees. As a ruler, it takes the board's own coordinates. */
export class View extends Ruler {
  /** A bit stands for 2^shrink cells a side, and covers at least a pixel, so that no cell is ever lost. */
  readonly shrink: number;
  /** The cells that can be seen. */
  readonly area: Rect;
  /** Counts cells from the corner of `area`. Past 2^53, only this can tell one from the next. */
  readonly local: Ruler;

  constructor(camera: Camera, size: Size) {
    const scale = camera.zoom * size.ratio;
    // On whole pixels, or cells would shimmer as the camera moves.
    const edge = (middle: number, pixels: number): number => Math.round(middle * scale - pixels / 2) / scale;
    const [left, top] = [edge(camera.x, size.width), edge(camera.y, size.height)];
    super(size, scale, left, top);
    this.shrink = Math.max(0, Math.ceil(-Math.log2(scale) - 1e-6));
    const [x, y] = [Math.floor(left), Math.floor(top)];
    this.area = {
      x,
      y,
      width: Math.ceil(left - x + size.width / scale),
      height: Math.ceil(top - y + size.height / scale),
    };
    this.local = new Ruler(size, scale, left - x, top - y);
  }
}
