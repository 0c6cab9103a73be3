// The element's behaviour, with no DOM.

import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, FakeWorker, Profile, source, stroke, Tab, textOf } from "../support/headless.mjs";

const GLIDER = "bo$2bo$3o!";
const next = (controller, type) => new Promise((resolve) => controller.events.on(type, resolve));
const step = (controller, by) => controller.seek(({ generation }) => generation + BigInt(by));
const link = (fragment) => {
  const controller = embed(() => source.fromFragment(controller, fragment));
  return controller;
};

test("each state leads where it should", () => {
  const error = new Error("refused");
  for (const [happenings, expected] of [
    ["play seek pause", "empty"],
    ["fetch refuse", "failed"],
    ["fetch refuse fetch open finish", "paused"],
    ["fetch finish", "empty"],
    ["fetch open seek progress", "opening, then paused"],
    ["fetch open finish play fetch", "fetching, then playing"],
    ["fetch open finish play fetch refuse", "playing"],
    ["fetch open finish play seek finish", "playing"],
    ["fetch open finish play seek pause", "seeking, then paused"],
  ]) {
    const state = happenings.split(" ").reduce((state, what) => source.next(state, { what, error }), { is: "empty" });
    assert.equal(state.after ? `${state.is}, then ${state.after}` : state.is, expected, happenings);
  }
});

test("removing a rule that was set at load gives the pattern's own, or says that it cannot", async () => {
  for (const [own, expected, says] of [
    ["B36/S23", "B36/S23", undefined],
    ["Nope", "B2/S", "failure"],
  ]) {
    const life = embed(`x = 3, y = 1, rule = ${own}\n3o!`, { rule: "Seeds" });
    await life.ready;
    life.set("rule", null);
    await life.ready;
    assert.deepEqual([life.board.status.rule, life.notice.shown?.kind], [expected, says]);
  }
});

test("a link to the middle of a loop still loops from its start, and gen alone keeps its meaning", async () => {
  const life = embed(GLIDER, { loop: "40" });
  await life.goto(() => 36n);
  const again = async (controller) => {
    await controller.ready;
    return [controller.board.status.generation, controller.stops.end(36n, 0n).again];
  };
  const shared = link(await source.toFragment(life));
  assert.deepEqual(await again(shared), [36n, 0n]);
  await step(shared, 1);
  assert.deepEqual(await again(link(await source.toFragment(shared))), [37n, 0n]);
  assert.deepEqual(await again(link(`gen=36&loop=40&rle=${GLIDER}`)), [36n, 36n]);
});

test("a tracking camera neither jumps at a hand-over nor drifts twice through a link", async () => {
  const life = embed(`#C [[ X 0 Y 0 ZOOM 4 TRACK 1/4 1/4 ]]\n${GLIDER}`, { gen: "400" });
  await life.ready;
  assert.deepEqual([life.viewpoint.camera.x, life.worker.fetchedFull], [101.5, false]);
  const shared = link(await source.toFragment(life));
  for (const one of [life, shared]) await step(one, 4);
  assert.deepEqual([life.viewpoint.camera.x, shared.viewpoint.camera.x, life.worker.fetchedFull], [102.5, 102.5, true]);
});

test("a label stays on its cell through drawing, a link, a file and a dead worker", async () => {
  const life = embed(`#C [[ LABEL 1 2 4 "Here" ]]\n${GLIDER}`);
  await stroke(life, [{ x: -300, y: -200 }]);
  life.worker.kill();
  await stroke(life, [{ x: -301, y: -200 }]);
  for (const one of [life, link(await source.toFragment(life)), embed(await textOf(life))]) {
    await one.ready;
    assert.deepEqual(one.board.copy.script.labels, [{ x: 1, y: 2, zoom: 4, text: "Here" }]);
  }
});

test("only what the slim build lacks fetches the full one", async () => {
  for (const [text, settings, fetches] of [
    [GLIDER, { engine: "hashlife" }, false],
    [".O\n..O\nOOO", { engine: "simd" }, false],
    [GLIDER, { engine: "quicklife" }, true],
    [GLIDER, { tint: "trails" }, true],
    ["#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2", {}, true],
    ["xq4_153", {}, true],
  ]) {
    const life = embed(text, settings);
    await step(life, 4);
    assert.deepEqual([life.player.frame.population, life.worker.fetchedFull], [5n, fetches], text);
  }
});

test("a board plays on if the full build cannot be fetched, and tries again when next asked", async () => {
  const life = embed(GLIDER);
  await step(life, 8);
  life.worker.failures = 1;
  await assert.rejects(textOf(life), /could not be loaded/);
  assert.equal(await step(life, 1), 9n);
  assert.match(await textOf(life), /Gen=9/);
});

test("play tries a failed load again", async () => {
  const life = embed(GLIDER, {}, Object.assign(new FakeWorker("slim"), { failures: 1 }));
  await assert.rejects(life.ready, /could not be loaded/);
  await life.play();
  assert.deepEqual([life.machine.state.is, life.notice.shown], ["playing", null]);
  await life.pause();
});

test("a fetch that never ends can be cancelled or replaced, and the board can be panned meanwhile", async () => {
  const life = embed(GLIDER);
  await life.ready;
  const stuck = life.loader.fetch(() => new Promise(() => {}));
  life.viewpoint.pan(50, 0);
  await next(life, "frame");
  assert.equal(life.machine.state.is, "fetching");
  life.loader.cancel();
  await assert.rejects(stuck, /cancelled/);
  assert.deepEqual([life.machine.state.is, await step(life, 1)], ["paused", 1n]);

  const replaced = life.loader.fetch(() => new Promise(() => {}));
  life.load({ source: { kind: "text", data: "2o$2o!" } });
  await replaced;
  assert.equal(life.player.frame.population, 4n);
});

test("an edit that was meant for a selection is not made after the worker has lost it", async () => {
  const { controller } = new Tab(new Profile(), { hash: `#rle=${GLIDER}`, state: null });
  await controller.adjust({ select: { x: 0, y: 0, width: 2, height: 3 } });
  const before = await textOf(controller);
  controller.worker.diesIn = 0;
  await assert.rejects(controller.edit({ turn: "clockwise" }), /not done/);
  assert.equal(await textOf(controller), before);
});

test("only boards that were never drawn on are let go, beyond the latest 200", async () => {
  const tab = new Tab(new Profile(), { hash: "#pattern=block", state: null });
  const work = (id, savedAt) => ({ version: 1, id, savedAt, name: "", population: "0", settings: [] });
  await tab.store.write({ work: { ...work("drawn", 0), isDrawn: true }, cells: "[M2]\n" });
  for (let i = 1; i <= 203; i++) await tab.store.write({ work: work(`pasted${i}`, i), cells: "[M2]\n" });
  const ids = (await tab.reload().autosave.list()).map(({ work }) => work.id);
  assert.deepEqual([ids.length, ...ids.slice(-2)], [201, "pasted4", "drawn"]);
});
