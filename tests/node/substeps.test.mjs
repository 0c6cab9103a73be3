// `explain`, the listings, and pictures in slow motion. The substeps' cells are tested in tests/tests/substeps.rs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GifReader } from "omggif";
import { init, Universe } from "../../dist/engine.js";
import { render } from "../../dist/render.js";
import { listings } from "../../www/listings.mjs";

await init();
const ENGINES = ["naive", "sparse", "abrash", "stafford", "nibble", "quicklife", "gosper"];

test("explain gives the coming step's cells, and leaves the universe where it is", () => {
  for (const engine of ENGINES) {
    const life = Universe.parse("r-pentomino", { engine });
    life.step(10);
    const [before, substeps] = [[life.toText(), life.stats], life.explain()];
    assert.deepEqual([life.toText(), life.stats], before);
    life.step();
    const settled = substeps.filter(({ generation }) => generation === 11n).flatMap(({ cells }) => cells);
    assert.ok(settled.length > 0 && settled.every(([x, y]) => life.getCell(x, y)), engine);
  }
  assert.throws(() => Universe.parse("glider").explain(), /records no substeps: use one of naive/);
  assert.throws(() => Universe.parse("glider", { engine: "gosper" }).explain(3), /power of two/);
});

test("every substep's line is in a listing, and every line with a note is some substep's", () => {
  const listed = new Map(
    listings().flatMap(({ file, lines }) => lines.map(([line, text]) => [`${file}:${line}`, text])),
  );
  const lit = new Set();
  const boards = [...ENGINES.map((engine) => [engine, "Life"]), ["naive", "/2/3"]];
  for (const [engine, rule] of boards) {
    const life = Universe.parse("bo$2bo$3o8$20b3o!", { engine, rule });
    for (let i = 0; i < 8; i++, life.step())
      for (const { source } of life.explain()) lit.add(`${source.file}:${source.line}`);
  }
  for (const place of lit) assert.match(listed.get(place) ?? "", /^\s*[\w*]/, place);
  const noted = [...listed.keys()].filter((place) => {
    const [file, line] = place.split(":");
    return /^\s*observer\.note/.test(readFileSync(file, "utf8").split("\n")[line]);
  });
  assert.deepEqual([...lit].sort(), noted.sort());
});

test("the guide's figures for HashLife's jumps are the engine's own", () => {
  const misses = (power) =>
    Universe.parse("glider", { engine: "gosper" })
      .explain(2 ** power)
      .filter(({ kind }) => kind === "miss").length;
  const [, ...said] = /needs (\d+) misses.*?only (\d+) to.*?takes (\d+)/s.exec(
    readFileSync("www/algorithms.html", "utf8"),
  );
  assert.deepEqual([1, 10, 20].map(misses), said.map(Number));
});

test("a picture shows a substep with its sentence, and a GIF has a frame for each", async () => {
  const options = { pattern: "glider", engine: "sparse", slow: true };
  const { text } = Universe.parse("glider", { engine: "sparse" }).explain()[3];
  assert.ok((await render({ ...options, substep: 3, format: "svg" })).includes(text.slice(0, 30)));
  await assert.rejects(render({ ...options, substep: "hit" }), /no substep of the kind “hit”/);
  await assert.rejects(render({ ...options, engine: "simd" }), /records no substeps/);

  const gif = new GifReader(await render({ ...options, format: "gif", frames: 4, width: 320, height: 300 }));
  const pixels = new Uint8Array(4 * 320 * 300);
  const frames = [0, 1, 2, 3].map((frame) => {
    gif.decodeAndBlitFrameRGBA(frame, pixels);
    return Buffer.from(pixels).toString("base64");
  });
  assert.deepEqual([gif.numFrames(), new Set(frames).size, gif.frameInfo(0).delay], [4, 4, 50]);
});
