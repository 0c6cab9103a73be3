import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { init, Universe } from "quadlife/engine";
import { examples } from "../support/manual.mjs";

const GLIDER = "bo$2bo$3o!";
const refuses = (code, action) => assert.throws(action, { name: "LifeError", code });

refuses("argument", () => Universe.parse(GLIDER));
await init();

test("reads text, bytes, buffers and gzip", () => {
  const bytes = new TextEncoder().encode(GLIDER);
  for (const input of [GLIDER, bytes, bytes.buffer, gzipSync(GLIDER)]) {
    assert.deepEqual([...Universe.parse(input).liveCells()].join(" "), "1,0 2,1 0,2 1,2 2,2");
  }
});

test("steps, edits and switches engine at any generation", () => {
  const life = Universe.parse("b2o$2o$bo!");
  for (const engine of ["naive", "nibble", "quicklife", "simd", "hashlife"]) {
    life.engine = engine;
    life.step(101);
    life.setCell(-500, 500, true);
    assert.deepEqual([life.engine, life.stats.engine, life.getCell(-500, 500)], [engine, engine, true]);
  }
  life.step(598n);
  assert.deepEqual([life.generation, life.population], [1103n, 116n]);
});

test("readCells gives packed quads from the rectangle's corner", () => {
  const life = Universe.parse(GLIDER);
  const { quads, ...grid } = life.readCells({ x: -7, y: -1, width: 9, height: 4 });
  assert.deepEqual(grid, { x: -7, y: -1, columns: 2, rows: 1 });
  assert.deepEqual([...quads], [0, 0, 0, 128, 0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0]);
  assert.deepEqual([...life.readCells({ x: 0, y: 0, width: 4, height: 4, shrink: 1 }).quads], [3, 3, 0, 0, 0, 0, 0, 0]);
});

test("a soup is the same for ever", () => {
  assert.equal([...Universe.soup({ width: 4, height: 2, seed: 0 }).liveCells()].join(" "), "1,0 2,0 0,1 1,1 2,1");
  assert.deepEqual(Universe.soup({ width: 40, height: 30, density: 1, rule: "B3/S23:T40,30" }).bounds, {
    x: -20,
    y: -15,
    width: 40,
    height: 30,
  });
});

test("identifies", () => {
  assert.deepEqual(Universe.parse(GLIDER).identify(), {
    kind: "spaceship",
    period: 4,
    dx: 1,
    dy: 1,
    apgcode: "xq4_153",
    diesAt: null,
    generations: 4,
  });
  assert.equal(Universe.parse("#CXRLE Gen=10\nx = 2, y = 1\n2o!").identify().diesAt, 11n);
});

test("every failure is a LifeError, and leaves the universe intact", () => {
  const life = Universe.parse(GLIDER, { rule: "HighLife" });
  for (const count of [-1, 1.5, "3", Number.NaN, null]) refuses("argument", () => life.step(count));
  for (const x of [0.5, "1", undefined, 1n, Number.POSITIVE_INFINITY])
    refuses("argument", () => life.setCell(x, 0, true));
  for (const area of [undefined, { x: 0, y: 0, width: -1, height: 1 }, { x: 0, y: 0, width: 1, height: 1, shrink: -1 }])
    refuses("argument", () => life.readCells(area));
  refuses("limit", () => life.readCells({ x: 0, y: 0, width: 2 ** 40, height: 2 ** 40 }));
  refuses("limit", () => life.step(2n ** 64n + 1n));
  refuses("limit", () => life.setCell(2 ** 54, 0, true));
  refuses("argument", () => life.toText("png"));
  refuses("argument", () => Object.assign(life, { engine: "fast" }));
  refuses("rule", () => Object.assign(life, { engine: "nibble" }));
  assert.deepEqual([life.generation, life.population, life.rule, life.engine], [0n, 5n, "B36/S23", "auto"]);

  life.step(2n ** 60n);
  refuses("limit", () => life.bounds);
  assert.equal(Universe.parse(life.toText()).generation, 2n ** 60n);
  life.free();
  life.free();
  refuses("argument", () => life.population);

  assert.throws(() => Universe.parse("x = 3, y = 3\nbo$\n2b?o!"), { code: "format", line: 3 });
  refuses("argument", () => Universe.parse(42));
  refuses("memory", () => Universe.soup({ width: 2000, memoryLimit: 100_000 }));
  refuses("argument", () => Universe.soup({ width: 10, density: 2 }));
});

/** Runs `body` in a Node whose wasm can have only so many MiB. It gets `Universe`, `assert` and `argument`. */
function inAddressSpace(mebibytes, body, argument) {
  const code = `import assert from "node:assert/strict"; import { init, Universe } from "quadlife/engine";
    await init(); (${body})(Universe, assert, ${JSON.stringify(argument)});`;
  execFileSync(process.execPath, [`--wasm-max-mem-pages=${16 * mebibytes}`, "--input-type=module", "--eval", code]);
}

test("twenty hashlife universes of 48 MiB fit in little more than their sum", () => {
  inAddressSpace(1200, (Universe, assert) => {
    // In Seeds nearly every square is new, which is the quickest way to fill a cache.
    const all = Array.from({ length: 20 }, (_, seed) => {
      const life = Universe.soup({ width: 2750, density: 0.2, seed, rule: "B2/S", engine: "hashlife" });
      life.step(128);
      return life;
    });
    for (const { stats } of all) assert.ok(stats.bytes > 48 * 2 ** 20 && stats.collections === 0, `${stats.bytes}`);
  });
});

test("a universe stays within its limit as it loads, runs and moves between engines, or else is refused", async () => {
  const LIMIT = 16 * 2 ** 20;
  const texts = [
    Universe.soup({ width: 1500, density: 0.2, rule: "B2/S" }).toText("rle"),
    ...[1500, 3000, 6000].map((width) => Universe.soup({ width, density: 0.02 }).toText("mc")),
  ];
  const code = `import { readFileSync } from "node:fs"; import { init, Universe } from "quadlife/engine";
    await init();
    const probe = Universe.parse("o!");
    const used = () => probe.readCells({ x: 0, y: 0, width: 8, height: 8 }).quads.buffer.byteLength;
    const before = used();
    try {
      Universe.parse(readFileSync(0), { engine: process.argv[1], memoryLimit: ${LIMIT} }).step(Number(process.argv[2]));
    } catch (error) {
      if (error.code !== "memory") throw error;
    }
    console.log(used() - before);`;
  const growth = (input, ...words) =>
    Number(execFileSync(process.execPath, ["--input-type=module", "--eval", code, ...words], { input }));
  const growths = [
    growth(texts[0], "auto", "4000"),
    growth(texts[0], "hashlife", "16"),
    growth(texts[0], "streamlife", "8"),
    ...texts.slice(1).map((text) => growth(text, "auto", "100")),
  ];
  assert.ok(Math.max(...growths) <= LIMIT && growths[0] > LIMIT / 2, `${growths}`);
});

for (const engine of ["naive", "nibble", "quicklife", "simd", "hashlife", "streamlife", "auto"]) {
  test(`${engine} says when the address space is full, and its universe can still be used`, () => {
    const body = (Universe, assert, engine) => {
      const isFull = { name: "LifeError", code: "memory", message: /address space/ };
      const life = Universe.soup({ width: 40, rule: "B2/S", engine });
      const others = [];
      const fill = (width) => {
        for (;;) others.push(Universe.soup({ width, engine: "simd" }));
      };
      for (const width of [1000, 100]) assert.throws(() => fill(width), isFull);
      assert.throws(() => life.step(1e6), isFull);

      const cells = [...life.liveCells()];
      assert.equal(BigInt(cells.length), life.population);
      assert.ok(life.readCells(life.bounds).quads.some((row) => row !== 0));
      const saved = [life.toText("rle"), life.toText("mc")];
      for (const [x, y] of cells) life.setCell(x, y, false);
      life.step(10);
      assert.equal(life.population, 0n);
      for (const universe of [life, ...others]) universe.free();
      for (const text of saved) assert.equal(Universe.parse(text, { engine }).population, BigInt(cells.length));
    };
    inAddressSpace(24, body, engine);
  });
}

test("a torus skips ahead, and its glider is a glider", () => {
  const life = Universe.parse(GLIDER, { rule: "B3/S23:T64,64" });
  const near = Universe.parse(GLIDER, { rule: "B3/S23:T64,64" });
  life.step(256n * 10n ** 15n + 116n);
  near.step(116);
  assert.deepEqual([...life.liveCells()], [...near.liveCells()]);
  assert.equal(life.identify().apgcode, "xq4_153");
});

test("the elements can be imported where there is no DOM", async () => {
  assert.deepEqual(Object.keys(await import("quadlife")), ["QuadLife", "QuadLifeRace", "defineEngine"]);
});

test("the manual's examples print what they say", () => {
  assert.ok(examples("js").length >= 2);
  for (const code of examples("js")) {
    const promised = [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => `${line}\n`).join("");
    assert.equal(
      execFileSync(process.execPath, ["--input-type=module", "--eval", code], {
        encoding: "utf8",
        env: { NO_COLOR: "1" },
      }),
      promised,
    );
  }
});

test("analyses, and takes a census", () => {
  const gun = Universe.parse("gosper-glider-gun").analyse({ within: 1000 });
  assert.deepEqual([gun.kind, gun.period, gun.isProved], ["gun", 30, false]);
  const life = Universe.parse("r-pentomino");
  assert.equal(life.analyse({ within: 500 }).kind, "not periodic");
  life.step(100);
  const { kind, settlesAt, generations } = life.analyse();
  assert.deepEqual([kind, settlesAt, generations, life.generation], ["settles", 1103n, 1003, 100n]);
  life.step(1003);
  assert.deepEqual(life.census().slice(0, 2), [
    { apgcode: "xs4_33", name: "block", count: 8 },
    { apgcode: "xq4_153", name: "glider", count: 6 },
  ]);
  for (const pattern of [GLIDER, "block", "pulsar", "diehard"].map((text) => Universe.parse(text)))
    for (const [key, value] of Object.entries(pattern.identify())) assert.equal(pattern.analyse()[key], value, key);
  const pasted = Universe.parse("#C [[ PASTET 50 PASTE 3o! 9 9 ]]\nx = 2, y = 2\n2o$2o!");
  assert.equal(pasted.analyse().settlesAt, 50n);
  refuses("rule", () => Universe.parse("brians-brain").census());
  refuses("argument", () => Universe.soup({ width: 8, height: 9, symmetry: "D8" }));
});
