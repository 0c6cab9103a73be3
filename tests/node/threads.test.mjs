// Each test has a Node of its own, since threads are chosen before the first universe.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

/** Runs `body` with the engine's exports and `assert`, and returns what it does. The process must end by itself. */
function inNode(body, argument) {
  const code = `import assert from "node:assert/strict"; import * as engine from "quadlife/engine";
    await engine.init(); console.log(JSON.stringify(await (${body})(engine, assert, ${JSON.stringify(argument)}) ?? null));`;
  const options = { encoding: "utf8", timeout: 120_000, maxBuffer: 2 ** 26 };
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", code], options));
}

test("any number of threads gives the same cells, through edits and a lack of memory", () => {
  const run = async ({ Universe, useThreads }, assert, threads) => {
    assert.equal(await useThreads(threads), threads);
    const { createHash } = await import("node:crypto");
    const [hash, name] = [createHash("sha256"), "#N Ünïcödé ✓\n"];
    let most = 1;
    for (const rule of ["B3/S23", "B2n3/S23-q", "B3678/S34678:T1200,1200", "B013/S13"]) {
      const life = Universe.parse(name + Universe.soup({ width: 1200, rule }).toText("rle"), { engine: "simd" });
      for (let round = 0; round < 20; round++) {
        life.step(1 + round);
        life.setCell(29 * round, 500 - round, round % 2 === 0);
        most = Math.max(most, life.stats.threads);
        hash.update(`${life.population}`).update(life.readCells({ x: 0, y: 0, width: 99, height: 99 }).quads);
      }
      assert.ok(life.toText("rle").includes(name));
      hash.update(life.toText("mc"));
    }
    const growing = Universe.soup({ width: 64, rule: "B2/S", engine: "simd", memoryLimit: 2 ** 21 });
    assert.throws(() => growing.step(1e5), { code: "memory" });
    assert.equal(most > 1, threads > 1);
    return hash.update(growing.toText("mc")).digest("hex");
  };
  const alone = inNode(run, 1);
  for (const threads of [2, 13]) assert.equal(inNode(run, threads), alone, `${threads}`);
});

test("idle helpers are asleep, and their number can be changed", () => {
  inNode(async ({ Universe, useThreads }, assert) => {
    assert.deepEqual(await Promise.all([useThreads(2), useThreads(6)]), [2, 6]);
    const life = Universe.soup({ width: 1500, engine: "simd" });
    life.step(100);
    const rest = (millis) => new Promise((resolve) => setTimeout(resolve, millis));
    // The compiler's own threads may still be busy at first. A helper that spun would never leave a quiet moment.
    for (let tries = 0, used = Infinity; used > 20_000; tries++) {
      assert.ok(tries < 50, "the processor was never idle");
      const before = process.cpuUsage();
      await rest(200);
      used = process.cpuUsage(before).user;
    }
    assert.equal(await useThreads(1), 1);
    life.step(10);
    assert.equal(life.stats.threads, 1);
  });
});

test("useThreads refuses a bad count, and a call that comes too late", () => {
  inNode(async ({ Universe, useThreads }, assert) => {
    for (const count of [0, 1.5, "2", undefined]) await assert.rejects(useThreads(count), { code: "argument" });
    const [late, life] = [useThreads(2), Universe.parse("glider")];
    await assert.rejects(late, /before making any universe/);
    life.step(4);
    assert.equal(life.population, 5n);
  });
});

test("many rules stepped in turn are not compiled again and again", () => {
  inNode(({ Universe }, assert) => {
    let compiled = 0;
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct: (Module, [bytes]) => ++compiled && new Module(bytes),
    });
    const digits = (bits) => [0, 1, 2, 3, 4, 5, 6].filter((digit) => (bits >> digit) & 1).join("");
    const all = Array.from({ length: 90 }, (_, i) =>
      Universe.soup({ width: 9, rule: `B2/S${digits(i)}`, engine: "simd" }),
    );
    for (const some of [all.slice(0, 40), all])
      for (let round = 0; round < 30; round++) for (const life of some) life.step(2);
    assert.ok(compiled >= 80 && compiled <= 180, `${compiled}`);
  });
});

test("a rule gives the naive engine's cells whether it is compiled or not", () => {
  const run = ({ Universe }, assert, mayCompile) => {
    const { Module } = WebAssembly;
    let tries = 0;
    WebAssembly.Module = new Proxy(Module, {
      construct(_, [bytes]) {
        tries++;
        assert.ok(WebAssembly.validate(bytes));
        if (mayCompile) return new Module(bytes);
        throw new WebAssembly.CompileError("forbidden");
      },
    });
    // Tables with no symmetry show a neighbour that is read from the wrong side.
    const table = (seed) => Buffer.from(Array.from({ length: 64 }, (_, i) => (i * i * seed + 7 * i) & (i ? 255 : 127)));
    const maps = [3, 11, 29, 45].map((seed) => `MAP${table(seed).toString("base64").slice(0, 86)}`);
    for (const rule of ["B36/S23", "B2/S", "B/S", "B3/S2-i34q", "B2/S34H", "B13/S012V", "W110", "B013/S13", ...maps]) {
      const after = (engine) => {
        const life = Universe.soup({ width: 70, rule, engine });
        for (const generations of [1, 2, 4, 32, 1, 2, 4]) life.step(generations);
        return life.toText("mc");
      };
      const [before, expected] = [tries, after("naive")];
      assert.equal(after("simd"), expected, rule);
      if (rule !== "B013/S13") assert.equal(after("hashlife"), expected, rule);
      assert.ok(
        tries - before <= 3 && (tries - before >= 2 || rule === "B/S"),
        `${rule} was compiled ${tries - before} times`,
      );
    }
  };
  for (const mayCompile of [true, false]) inNode(run, mayCompile);
});
