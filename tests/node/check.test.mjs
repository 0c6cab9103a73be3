// checkEngine, on the examples' engine and on broken copies of it. Its battery is tested in tests/tests/guests.rs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { checkEngine, Universe } from "../../dist/engine.js";
import Columns from "../../examples/own-algorithm/columns.js";

test("a right engine passes, in Life and in another rule", async () => {
  for (const rule of [undefined, "B36/S023"]) {
    const report = await checkEngine(Columns, { rule });
    assert.deepEqual([report.ok, report.failure, report.patterns > 600], [true, null, true], report.message);
  }
  await assert.rejects(checkEngine(Columns, { rule: "B2/S34H" }), { code: "rule" });
  await assert.rejects(checkEngine(new Columns([], {})), /should be a class/);
});

test("a wrong engine's failure is a few cells that show it", async () => {
  class Fenced extends Columns {
    cells = () => this.board.cells.filter(([x]) => x < 100);
  }
  const { ok, failure, message } = await checkEngine(Fenced);
  assert.deepEqual(
    [ok, failure.case, failure.cells.length, failure.missing],
    [false, "word and tile borders", 1, failure.cells],
  );
  assert.deepEqual([...Universe.parse(failure.rle).liveCells()], failure.cells);
  assert.match(message, /1 cell missing/);
  assert.equal((await checkEngine(Fenced, { reach: 99 })).ok, true);
});

test("what an engine throws or gives back wrongly is reported, with its line", async () => {
  for (const [broken, error] of [
    [{ step: () => null.x }, /^line \d+: “Broken” failed in step\(\) at generation 1 \(check.test.mjs\): TypeError/],
    [{ step: async () => {} }, /must not be async/],
    [{ cells: () => [{ x: 1, y: 2 }] }, /one is \{"x":1,"y":2\}/],
    [{ cells: () => {} }, /should return an iterable/],
    [{ cells: null }, /has no cells\(\)/],
  ]) {
    class Broken extends Columns {}
    Object.assign(Broken.prototype, broken);
    assert.match((await checkEngine(Broken)).failure.error, error);
  }
});
