// Life on the pattern's bounding box, by sums of three cells in a column.

/** @import { Engine, EnginePen, EngineRule, EngineView } from "../../dist/quadlife.js" */

/** @implements {Engine} */
export default class Columns {
  static legend = [["cool", "the three columns that are added"]];

  /**
   * @param {[number, number][]} cells
   * @param {EngineRule} rule
   */
  constructor(cells, rule) {
    this.rule = rule;
    this.board = layOut(cells);
  }

  /** @type {(x: number, y: number) => number} */
  state(x, y) {
    const { west, north, width, states } = this.board;
    return x < west || x >= west + width ? 0 : (states[(y - north) * width + x - west] ?? 0);
  }

  /** @type {(x: number, y: number) => number} */
  sum(x, y) {
    return this.state(x, y - 1) + this.state(x, y) + this.state(x, y + 1);
  }

  step() {
    const { west, north, width, height } = this.board;
    /** @type {[number, number][]} */
    const next = [];
    for (let y = north; y < north + height; y++) {
      for (let x = west, left = 0, middle = 0; x < west + width; x++) {
        const [right, state] = [this.sum(x + 1, y), this.state(x, y)];
        if ((state ? this.rule.survival : this.rule.birth).includes(left + middle + right - state)) next.push([x, y]);
        [left, middle] = [middle, right];
      }
    }
    this.board = layOut(next);
  }

  cells() {
    return this.board.cells;
  }

  /** @type {(pen: EnginePen, view: EngineView) => void} */
  paint(pen, { probe }) {
    if (probe) for (const dx of [-1, 0, 1]) pen.outline(probe.x + dx, probe.y - 1, 1, 3, "cool");
    const summed = new Map(this.cells().flatMap(([x, y]) => [y - 1, y, y + 1].map((y) => [`${x} ${y}`, { x, y }])));
    for (const { x, y } of summed.values()) pen.text(x, y, this.sum(x, y));
  }

  /** @type {NonNullable<Engine["inspect"]>} */
  inspect(x, y) {
    const [west, own, east] = [this.sum(x - 1, y), this.sum(x, y), this.sum(x + 1, y)];
    const text = `Less itself, it has ${west + own + east - this.state(x, y)} neighbours.`;
    return { text, rows: Object.entries({ West: west, Own: own, East: east }) };
  }
}

/**
 * An array that holds these cells, with a dead border in which others may be born.
 * @param {[number, number][]} cells
 */
function layOut(cells) {
  let [[west, north], [east, south]] = [cells[0] ?? [0, 0], cells[0] ?? [0, 0]];
  for (const [x, y] of cells)
    [west, north, east, south] = [Math.min(west, x), Math.min(north, y), Math.max(east, x), Math.max(south, y)];
  const [width, height] = [east - west + 3, south - north + 3];
  const states = new Uint8Array(width * height);
  for (const [x, y] of cells) states[(y - north + 1) * width + x - west + 1] = 1;
  return { cells, west: west - 1, north: north - 1, width, height, states };
}
