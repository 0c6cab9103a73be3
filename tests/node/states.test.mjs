// More states, through `quadlife/engine`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Universe } from "quadlife/engine";

await init();

const FLIP = "@RULE Flip\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2001\n";
const MARKED = "x = 4, y = 1, rule = LifeHistory\nACAD!";
const listed = (cells) => [...cells].join(" ");
const refuses = (code, action) => assert.throws(action, { name: "LifeError", code });

test("every state but 0 counts as a cell", () => {
  const life = Universe.parse("x = 2, y = 2, rule = B2/S/C3\nBA$BA!");
  life.step(10);
  assert.deepEqual([life.states, life.rule, life.population], [3, "/2/3", 4n]);
  assert.equal(listed(life.cells()), "10,0,2 11,0,1 10,1,2 11,1,1");
  assert.equal(listed(life.liveCells()), "10,0 11,0 10,1 11,1");
  assert.deepEqual([life.getState(10, 0), life.getCell(10, 0)], [2, true]);
  assert.deepEqual([...life.readCells({ x: 10, y: 0, width: 2, height: 2 }).quads], [3, 3, 0, 0, 0, 0, 0, 0]);

  life.setState(0, 0, 2);
  assert.equal(life.getState(0, 0), 2);
  for (const state of [3, 256, -1, 1.5, Number.NaN, "1"]) refuses("argument", () => life.setState(0, 0, state));
  refuses("format", () => life.toText("cells"));
  refuses("rule", () => Object.assign(life, { engine: "quicklife" }));
  assert.equal(life.population, 5n);
});

test("History keeps its marks unless another rule is given, and they are never population", () => {
  const [plain, marked] = [Universe.parse(MARKED, { rule: "Life" }), Universe.parse(MARKED)];
  assert.deepEqual([plain.states, plain.rule, plain.warnings.length], [2, "B3/S23", 1]);
  assert.deepEqual([marked.states, marked.rule, marked.warnings.length], [7, "LifeHistory", 0]);
  assert.equal(Universe.soup({ width: 4, rule: "LifeHistory" }).rule, "LifeHistory");
  for (const engine of ["naive", "nibble", "quicklife", "simd", "hashlife", "auto", "naive"]) {
    marked.engine = engine;
    for (const life of [plain, marked]) life.step(1);
    assert.deepEqual([marked.population, listed(marked.liveCells())], [3n, listed(plain.liveCells())]);
  }
  assert.equal(listed(marked.cells()), "1,-1,1 0,0,2 1,0,3 2,0,2 3,0,4 1,1,1");
  assert.deepEqual(marked.identify(), plain.identify());
});

test("a rule file may be text or bytes, and goes into what is written", () => {
  const pattern = "x = 1, y = 1, rule = Flip\nA!";
  assert.throws(() => Universe.parse(pattern), /supply Flip\.rule/);
  refuses("argument", () => Universe.parse(pattern, { rules: FLIP }));
  for (const file of [FLIP, Buffer.from(`\ufeff${FLIP}`, "utf16le")]) {
    const life = Universe.parse(pattern, { rules: ["@RULE Other", file] });
    life.step(2n ** 40n + 1n);
    for (const format of ["rle", "mc"]) assert.equal(listed(Universe.parse(life.toText(format)).cells()), "0,0,2");
  }
  assert.equal(Universe.soup({ width: 3, rule: "Flip:T9", rules: [FLIP] }).rule, "Flip:T9,9");
});
