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
    assert.deepEqual([life.status.rule, life.notice.shown?.kind], [expected, says]);
  }
});

test("a link to the middle of a loop still loops from its start, and gen alone keeps its meaning", async () => {
  const life = embed(GLIDER, { loop: "40" });
  await life.goto(() => 36n);
  const again = async (controller) => {
    await controller.ready;
    return [controller.status.generation, controller.stops.end(36n, 0n).again];
  };
  const shared = link(await source.toFragment(life));
  assert.deepEqual(await again(shared), [36n, 0n]);
  await step(shared, 1);
  assert.deepEqual(await again(link(await source.toFragment(shared))), [37n, 0n]);
  assert.deepEqual(await again(link(`gen=36&loop=40&rle=${GLIDER}`)), [36n, 36n]);
});

test("a tracking camera does not drift twice through a link", async () => {
  const life = embed(`#C [[ X 0 Y 0 ZOOM 4 TRACK 1/4 1/4 ]]\n${GLIDER}`, { gen: "400" });
  await life.ready;
  assert.equal(life.viewpoint.camera.x, 101.5);
  const shared = link(await source.toFragment(life));
  for (const one of [life, shared]) await step(one, 4);
  assert.deepEqual([life.viewpoint.camera.x, shared.viewpoint.camera.x], [102.5, 102.5]);
});

test("a label stays on its cell through drawing, a link, a file and a dead worker", async () => {
  const life = embed(`#C [[ LABEL 1 2 4 "Here" ]]\n${GLIDER}`);
  await stroke(life, [{ x: -300, y: -200 }]);
  life.worker.kill();
  await stroke(life, [{ x: -301, y: -200 }]);
  for (const one of [life, link(await source.toFragment(life)), embed(await textOf(life))]) {
    await one.ready;
    const [{ points, zoom, label }] = one.copy.script.annotations;
    assert.deepEqual([points, zoom, label], [[{ x: 1, y: 2 }], 4, "Here"]);
  }
});

test("only what the embed build lacks fetches the full one, and that is foreseen where it can be", async () => {
  const under = (rule) => `x = 3, y = 3, rule = ${rule}\n${GLIDER}`;
  for (const [text, settings, isFull, isForeseen = isFull] of [
    [GLIDER, { engine: "quicklife", overlay: "regions", tint: "trails" }, false],
    [".O\n..O\nOOO", { engine: "hashlife", hex: "" }, false],
    [GLIDER, { rule: "HighLife:T9,9", overlay: "nibbles" }, false],
    [`#C [[ ZOOM 4 PASTE o! 9 9 ]]\n${under("LifeHistory")}`, {}, false],
    [under("B3/S23Super"), {}, true],
    [under("23/3/2"), {}, true],
    [GLIDER, { rule: "R1,C0,M0,S2..3,B3..3,NM" }, true],
    [GLIDER, { check: "" }, true],
    [GLIDER, { engine: "streamlife" }, true],
    [GLIDER, { overlay: "streams" }, true],
    ["xq4_153", {}, true],
    [`#R LifeSuper\n${GLIDER}`, {}, true, false],
    [`> ${GLIDER}`, {}, true, false],
  ]) {
    const life = embed(text, settings);
    await step(life, 4);
    assert.deepEqual([life.frame.population, life.worker.fetched], [5n, isFull ? ["full"] : []], text);
    assert.equal(source.plainlyNeedsFull({ text, attribute: (name) => settings[name] ?? null }), isForeseen, text);
  }
});

test("a long run in History fetches its HashLife, and goes on with tiles while that fails", async () => {
  const [jumping, offline] = [1, 2].map(() => embed(GLIDER, { rule: "LifeHistory" }));
  assert.deepEqual([await step(jumping, 2 ** 40), jumping.worker.fetched], [2n ** 40n, ["full"]]);
  await offline.ready;
  offline.worker.failures = 1;
  const run = step(offline, 2 ** 40);
  while (offline.worker.failures > 0) await next(offline, "frame");
  await offline.pause();
  assert.ok((await run) > 0n);
  assert.deepEqual([offline.frame.working, offline.notice.shown], ["simd", null]);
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
  const life = embed(GLIDER, {}, Object.assign(new FakeWorker("embed"), { failures: 1 }));
  await assert.rejects(life.ready, /could not be loaded/);
  await life.play();
  assert.deepEqual([life.state.is, life.notice.shown], ["playing", null]);
  await life.pause();
});

test("a fetch that never ends can be cancelled or replaced, and the board can be panned meanwhile", async () => {
  const life = embed(GLIDER);
  await life.ready;
  const stuck = life.fetch(() => new Promise(() => {}));
  life.viewpoint.pan(50, 0);
  await next(life, "frame");
  assert.equal(life.state.is, "fetching");
  life.cancelLoad();
  await assert.rejects(stuck, /cancelled/);
  assert.deepEqual([life.state.is, await step(life, 1)], ["paused", 1n]);

  const replaced = life.fetch(() => new Promise(() => {}));
  life.load({ source: { kind: "text", data: "2o$2o!" } });
  await replaced;
  assert.equal(life.frame.population, 4n);
});

test("an edit that was meant for a selection is not made after the worker has lost it", async () => {
  const { controller } = new Tab(new Profile(), { hash: `#rle=${GLIDER}`, work: null });
  await controller.adjust({ select: { x: 0, y: 0, width: 2, height: 3 } });
  const before = await textOf(controller);
  controller.worker.diesIn = 0;
  await assert.rejects(controller.edit({ turn: "clockwise" }), /not done/);
  assert.equal(await textOf(controller), before);
});

test("no number of pasted patterns pushes out the first", async () => {
  const tab = new Tab(new Profile(), { hash: "#pattern=block", work: null });
  for (let i = 0; i < 205; i++) await tab.controller.load({ source: { kind: "text", data: `#N P${i}\n3o!` } });
  const names = (await tab.reload().store.list()).map(({ work }) => work.name);
  assert.deepEqual([names.length, names.at(-1)], [205, "P0"]);
});

test("a change is shown only once it is stored, unless storage never answers", async () => {
  const tab = new Tab(new Profile(), { hash: "#pattern=block", work: null });
  const { controller } = tab;
  await tab.opened;
  const asked = new Promise((resolve) => Object.assign(tab.store, { write: () => new Promise(resolve) }));
  const drawn = stroke(controller, [{ x: 9, y: 9 }]);
  const answer = await asked;
  controller.redraw();
  await new Promise((resolve) => setTimeout(resolve, 30));
  assert.equal(controller.frame.population, 4n);
  answer(true);
  await drawn;
  assert.deepEqual([controller.frame.population, controller.notice.shown], [5n, null]);

  await stroke(controller, [{ x: 12, y: 9 }]);
  assert.equal(controller.frame.population, 6n);
  assert.match(controller.notice.shown.text, /storage is full or forbidden/);
});

test("what version 1 left opens whole, and carries on in the same record", async () => {
  const cells = "[M2] (quadlife)\n#R WireWorld\n#G 2\n#N Old\n1 3 0 0 0\n2 0 0 0 1\n";
  const marks = '[{"cell":"1 1","label":"Here"}]';
  const settings = [
    ["gen", "3"],
    ["marks", marks],
  ];
  const work = { version: 1, id: "old", savedAt: 5, name: "Old", population: "1", settings, isDrawn: true };
  const drawings = [{ generation: "3", path: [{ x: 4, y: 1 }], alive: true, pen: 3 }];
  const closing = { work: { ...work, savedAt: 6, drawings } };
  for (const [stored, left] of [
    [{ work, cells }, closing],
    [null, { ...closing, cells }],
  ]) {
    const profile = new Profile();
    const first = new Tab(profile, { hash: "#pattern=block", work: null });
    if (stored) await first.store.write(stored);
    first.close();
    profile.local.set("quadlife unsaved old", JSON.stringify(left));
    let tab = new Tab(profile, { hash: "#work=old", work: null });
    for (const more of ["", ".C"]) {
      await tab.opened;
      const { controller } = tab;
      assert.match(await textOf(controller), new RegExp(`Gen=3\n#N Old\n.*WireWorld\nC3.C${more}!`));
      assert.deepEqual([controller.settings.text("marks"), controller.status.earliest], [marks, 2n]);
      await stroke(controller, [{ x: 6, y: 1 }], true, 3);
      assert.deepEqual(
        (await tab.store.list()).map(({ work }) => [work.id, work.version]),
        [["old", 2]],
      );
      tab = tab.reload();
    }
    tab.close();
  }
});

test("a refused load gives the markup's pattern, which it replaced, its chance", async () => {
  const life = embed(GLIDER);
  void life.ready;
  await assert.rejects(life.load({ source: { kind: "text", data: "?? ~" } }));
  await life.ready;
  assert.equal(life.frame.population, 5n);
});

test("identify is about the pattern that was there when it was asked", async () => {
  const life = embed(GLIDER);
  await life.ready;
  const asked = source.inquire(life, ["identify", 100n], () => false);
  life.load({ source: { kind: "text", data: "3o!" } });
  assert.equal((await asked).identity.kind, "spaceship");
});

test("a board whose build cannot be fetched fails to load, and play tries again", async () => {
  const life = embed(GLIDER, { check: "" });
  await life.ask("parseGeneration", "0");
  life.worker.failures = 1;
  await assert.rejects(life.ready, /could not be loaded/);
  await life.play();
  await life.pause();
  assert.equal(life.frame.population, 5n);
});

test("a stroke is made at the generation shown, and on the board shown", async () => {
  const life = embed("bo$3bo$2o2b3o!", { engine: "naive", gen: "600" });
  await life.ready;
  life.worker.kill();
  const replaying = textOf(life);
  await new Promise((resolve) => setTimeout(resolve, 15));
  await stroke(life, [{ x: 500, y: 500 }]);
  assert.deepEqual([life.status.start, /Gen=600/.test(await replaying)], [600n, true]);

  life.fetch(async () => ({ source: { kind: "text", data: "3o!" }, settings: [] }));
  await assert.rejects(stroke(life, [{ x: 9, y: 9 }]), /not made/);
  assert.equal(life.frame.population, 3n);
});

test("a panned view stays put through a link and a resize, and a plain gen does not become a loop's start", async () => {
  const life = embed(GLIDER, { gen: "36" });
  await life.ready;
  life.viewpoint.pan(500, 0);
  const shared = link(await source.toFragment(life));
  await shared.ready;
  shared.viewpoint.resize({ width: 99, height: 99, ratio: 1 }, true);
  shared.set("loop", "40");
  await shared.ready;
  assert.ok(Math.abs(shared.viewpoint.camera.x - life.viewpoint.camera.x) < 0.1 && shared.viewpoint.isFitted);
  assert.equal(shared.stops.end(36n, 0n).again, 0n);
});

test("an edit made while a stored board runs to its generation is kept, with that generation", async () => {
  let tab = new Tab(new Profile(), { hash: "#pattern=acorn&engine=naive", work: null });
  await tab.opened;
  await stroke(tab.controller, [{ x: 90, y: 90 }]);
  await tab.controller.goto(() => 1500n);
  await tab.address.follow();
  tab = tab.reload();
  while (!tab.controller.state.progress) await next(tab.controller, "state");
  await tab.controller.adjust({ describe: { name: "Renamed", author: null, comments: [] } });
  const [{ work }] = await tab.store.list();
  assert.deepEqual([work.name, work.settings[0]], ["Renamed", ["gen", "1500"]]);
  await tab.controller.pause();
});

test("with no storage, going back before the last edit leaves that edit in the address", async () => {
  const tab = new Tab(Object.assign(new Profile(), { isFull: true }), { hash: "#pattern=block&gen=40", work: null });
  await tab.opened;
  await stroke(tab.controller, [{ x: 9, y: 9 }]);
  await tab.address.follow();
  await step(tab.controller, -1);
  await tab.address.follow();
  assert.match(await textOf(link(tab.entry.hash)), /Gen=40.*x = 10/s);
});
