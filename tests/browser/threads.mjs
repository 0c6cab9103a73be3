// Both run in the page, and compare what they get with the same work on one thread.

/** Seeks and cancels on the page's own board. */
export async function cancelALargeSoup() {
  await customElements.whenDefined("quad-life");
  const life = document.querySelector("quad-life");
  const { init, Universe } = await import(new URL("engine.js", location.href));
  await Promise.all([life.ready, init()]);
  const reference = Universe.soup({ width: 900, rule: "B34/S34", engine: "simd" });
  await Object.assign(life, { engine: "simd" }).load(reference.toText("rle"));
  let isShared = false;
  for (let round = 0; round < 30 && (round < 3 || (crossOriginIsolated && !isShared)); round++) {
    const run = life.goto(1e9);
    await new Promise((resolve) => setTimeout(resolve, 80));
    await Promise.all([life.pause(), run]);
    isShared ||= /On simd, \d+ threads/.test(life.shadowRoot.textContent);
  }
  reference.step(life.generation);
  const agrees = Universe.parse(await life.toText("mc")).toText("rle") === reference.toText("rle");
  return { agrees, isIsolated: crossOriginIsolated, isShared };
}

/** Edits a pattern on `engine.js` as it grows, until its memory runs out. */
export async function editUntilFull(threads) {
  const run = async (count) => {
    const { init, useThreads, Universe } = await import(new URL(`engine.js?${count}`, location.href));
    await init();
    const inUse = await useThreads(count);
    const life = Universe.soup({ width: 64, rule: "B2/S", engine: "simd", memoryLimit: 2 ** 21 });
    try {
      for (let round = 0; ; round++) {
        life.step(7);
        life.setCell(round, -round, !life.getCell(round, -round));
      }
    } catch ({ code }) {
      return { inUse, code, cells: life.toText("mc") };
    }
  };
  const [alone, { inUse, code, cells }] = [await run(1), await run(threads)];
  return { inUse, code, agrees: cells === alone.cells };
}
