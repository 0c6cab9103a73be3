// checkEngine, on the examples' engine and on broken copies of it. Its battery is tested in tests/tests/guests.rs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { checkEngine, Universe } from "../../dist/engine.js";
import Columns from "../../examples/own-algorithm/columns.js";
import { Flat, Toy } from "../support/authors.mjs";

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

test("an engine is checked on its own grids, across their edges", async () => {
  const report = await checkEngine(Flat, { rule: "B3/S23:T20,16" });
  assert.ok(report.ok, report.message);
  class Unjoined extends Flat {
    at(x, y) {
      return x < 0 || x >= this.width ? 0 : super.at(x, y);
    }
  }
  assert.match((await checkEngine(Unjoined)).message, /edge.*B3\/S23:T48,40/);
  assert.equal((await checkEngine(Unjoined, { rule: "B3/S23:P20,16" })).ok, true);
  await assert.rejects(checkEngine(Flat, { rule: "Life" }), /needs a bounded grid/);
  await assert.rejects(checkEngine(Columns, { rule: "B3/S23:T20,16" }), /does not list "torus"/);
  await assert.rejects(checkEngine(Object.assign(class {}, { grids: ["klein"] })), /any of unbounded, torus, plane/);
});

test("jumps are checked, and so are substeps", async () => {
  const report = await checkEngine(Toy);
  assert.ok(report.ok, report.message);
  class Short extends Toy {
    advance(generations) {
      super.advance(generations > 4 ? generations - 1 : generations);
    }
  }
  assert.match((await checkEngine(Short)).message, /generations at a time/);
  class Fibbing extends Flat {
    *substeps() {
      for (const substep of super.substeps()) yield { ...substep, cells: substep.cells.slice(1) };
    }
  }
  assert.match(
    (await checkEngine(Fibbing, { rule: "B3/S23:T20,16" })).message,
    /substeps\(\).*is wrong about the cell/,
  );
});
