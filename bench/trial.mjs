// One timed run: load, step, count. Node and Chromium both import this.

const MEMORY = 2 ** 30;

/** With a `stride`, it counts the cells that often, as a board that plays does. */
export async function trial(module, bytes, { generations, stride = generations, engine, threads, table }) {
  await module.init();
  if ((await module.useThreads(threads)) !== threads) throw new Error(`${threads} threads could not be started`);
  const start = performance.now();
  const universe = module.Universe.parse(bytes, { engine, memoryLimit: MEMORY, rules: table ? [table.text] : [] });
  let population;
  do {
    universe.step(stride);
    population = `${universe.population}`;
  } while (universe.generation < generations);
  return { seconds: (performance.now() - start) / 1000, population, quads: Number(universe.stats.quadsStepped) };
}

/** The same on the build that an embed downloads, which has only the calls that its worker makes. */
export function embedTrial({ Board, Pattern }, bytes, { generations, engine }) {
  const start = performance.now();
  const board = new Board("", Pattern.readOrdinary(bytes, undefined, MEMORY), engine, MEMORY);
  board.seek(1, BigInt(generations), Number.POSITIVE_INFINITY);
  const population = `${board.population()}`;
  return { seconds: (performance.now() - start) / 1000, population };
}
