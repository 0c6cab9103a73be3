// The two engines that people really write: the tutorials' torus in a flat array, and a toy HashLife.

export class Flat {
  static grids = ["torus", "plane"];

  constructor(cells, rule) {
    Object.assign(this, rule.grid, { rule, board: new Uint8Array(rule.grid.width * rule.grid.height) });
    for (const [x, y] of cells) this.board[(y - this.y) * this.width + x - this.x] = 1;
  }

  at(x, y) {
    const { kind, width, height } = this;
    if (kind === "plane" && (x < 0 || y < 0 || x >= width || y >= height)) return 0;
    return this.board[((y + height) % height) * width + ((x + width) % width)];
  }

  lives(x, y) {
    let count = -this.at(x, y);
    for (let i = 0; i < 9; i++) count += this.at(x + (i % 3) - 1, y + Math.floor(i / 3) - 1);
    return (this.at(x, y) ? this.rule.survival : this.rule.birth).includes(count);
  }

  step() {
    this.board = this.board.map((_, i) => this.lives(i % this.width, Math.floor(i / this.width)));
  }

  *substeps() {
    for (let row = 0; row < this.height; row++) {
      const columns = [...Array(this.width).keys()].filter((column) => this.lives(column, row));
      const writes = { x: this.x, y: this.y + row, width: this.width, height: 1 };
      const cells = columns.map((column) => [this.x + column, writes.y]);
      yield { kind: "row", text: `Row <b>${row}</b>.`, reads: [writes], writes, cells };
    }
    this.step();
  }

  cells() {
    const place = (i) => [this.x + (i % this.width), this.y + Math.floor(i / this.width)];
    return [...this.board.keys()].filter((i) => this.board[i]).map(place);
  }
}

export class Toy {
  nodes = new Map();
  empties = [{ id: 0, level: 0, live: 0 }];
  alive = { id: 1, level: 0, live: 1 };

  constructor(cells, rule) {
    this.rule = rule;
    const far = Math.max(4, ...cells.flat().map(Math.abs));
    const level = Math.ceil(Math.log2(far + 1)) + 1;
    this.root = this.build(cells, -(2 ** (level - 1)), -(2 ** (level - 1)), level);
  }

  build(cells, x, y, level) {
    if (cells.length === 0 || level === 0) return cells.length ? this.alive : this.empty(level);
    const half = 2 ** (level - 1);
    const quarter = (i) => cells.filter((cell) => (cell[0] >= x + half) + 2 * (cell[1] >= y + half) === i);
    return this.join(
      [0, 1, 2, 3].map((i) => this.build(quarter(i), x + half * (i & 1), y + half * (i >> 1), level - 1)),
    );
  }

  empty(level) {
    this.empties[level] ??= this.join(Array(4).fill(this.empty(level - 1)));
    return this.empties[level];
  }

  join(parts) {
    const key = parts.map(({ id }) => id).join();
    const live = parts.reduce((sum, part) => sum + part.live, 0);
    if (!this.nodes.has(key))
      this.nodes.set(key, { id: this.nodes.size + 2, level: parts[0].level + 1, live, parts, results: [] });
    return this.nodes.get(key);
  }

  centre({ parts }) {
    return this.join(parts.map((part, i) => part.parts[3 - i]));
  }

  windows(grid, across) {
    const corners = [...grid.keys()].filter((i) => i % across < across - 1 && i < across * (across - 1));
    return corners.map((i) => this.join([0, 1, across, across + 1].map((by) => grid[i + by])));
  }

  result(node, wanted) {
    const jump = Math.min(wanted, node.level - 2);
    if (node.results[jump]) return node.results[jump];
    const grid = [...Array(16).keys()].map(
      (i) => node.parts[((i >> 1) & 1) + 2 * (i >> 3)].parts[(i & 1) + ((i >> 1) & 2)],
    );
    const rule = (i) => {
      const count = [-5, -4, -3, -1, 1, 3, 4, 5].reduce((sum, by) => sum + grid[i + by].live, 0);
      return (grid[i].live ? this.rule.survival : this.rule.birth).includes(count) ? this.alive : this.empties[0];
    };
    const again = (square) => (jump === node.level - 2 ? this.result(square, jump) : this.centre(square));
    const nine = () => this.windows(grid, 4).map((square) => this.result(square, jump));
    node.results[jump] = this.join(node.level === 2 ? [5, 6, 9, 10].map(rule) : this.windows(nine(), 3).map(again));
    return node.results[jump];
  }

  grown({ parts, level }) {
    return this.join(
      parts.map((part, i) =>
        this.join(
          Array(4)
            .fill(this.empty(level - 1))
            .with(3 - i, part),
        ),
      ),
    );
  }

  advance(generations) {
    for (let jump = 0; 2 ** jump <= generations; jump++) {
      if (Math.floor(generations / 2 ** jump) % 2 === 0) continue;
      while (this.root.level < jump + 3 || this.centre(this.root).live < this.root.live)
        this.root = this.grown(this.root);
      this.root = this.result(this.grown(this.root), jump);
    }
  }

  step() {
    this.advance(1);
  }

  *cells(node = this.root, x = -(2 ** (node.level - 1)), y = x) {
    if (node.level === 0 && node.live) yield [x, y];
    if (node.level === 0 || !node.live) return;
    const half = 2 ** (node.level - 1);
    for (const [i, part] of node.parts.entries()) yield* this.cells(part, x + half * (i & 1), y + half * (i >> 1));
  }
}
