// One timed run: load, step, count. Node and Chromium both import this.

const MEMORY = 2 ** 30;

export function trial({ Universe }, bytes, generations, engine) {
  const start = performance.now();
  const universe = Universe.parse(bytes, { engine, memoryLimit: MEMORY });
  universe.step(BigInt(generations));
  const population = `${universe.population}`;
  return { seconds: (performance.now() - start) / 1000, population, quads: Number(universe.stats.quadsStepped) };
}

/** The same on the build that an embed downloads, which has only the calls that its worker makes. */
export function slimTrial({ Board, Pattern }, bytes, generations, engine) {
  const start = performance.now();
  const board = new Board(0, "", Pattern.read(bytes, undefined, MEMORY), engine, MEMORY);
  board.seek(1, BigInt(generations), Number.POSITIVE_INFINITY);
  const population = `${board.population()}`;
  return { seconds: (performance.now() - start) / 1000, population };
}
