// Slow motion, as a reader meets it.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { GifReader } from "omggif";
import { Flat, Toy } from "../support/authors.mjs";
import {
  board,
  button,
  downloaded,
  expect,
  expectAccessible,
  frames,
  generation,
  lookAt,
  open,
  ready,
  test,
} from "./fixtures.mjs";
import { canvasColours } from "./pixels.mjs";

const [READ, WRITTEN] = ["168,64,154", "0,147,95"];
const sentence = (life) => life.locator(".sentence");
const place = (life) => life.evaluate((life) => [Number(life.generation), life.substep]);
const expectAt = (life, ...wanted) => expect.poll(() => place(life)).toEqual(wanted);

test("the buttons, keys, slider and Play go by substeps, both ways and across generations", async ({ page, blog }) => {
  await blog.open(`<quad-life slow engine="sparse" pattern="glider" gen="1" substep="2"></quad-life>`);
  const life = board(page);
  await ready(page);
  expect(await place(life)).toEqual([1, 2]);
  await expect(sentence(life)).toHaveText(/^Cell \(.*live neighbour/);
  await expect(life.locator(".listing [aria-current]")).toHaveText("let lives = self.will_live(cell);");
  expect((await canvasColours(life)).count(READ)).toBeGreaterThan(100);
  await expectAccessible(page);

  await button(life, "Step").click();
  await expectAt(life, 1, 3);
  await life.getByRole("slider").press("End");
  await expectAt(life, 1, 43);
  await expect.poll(async () => (await canvasColours(life)).count(WRITTEN)).toBeGreaterThan(100);
  await life.getByRole("application").press("Space");
  await expectAt(life, 2, 0);
  await page.keyboard.press("b");
  await expectAt(life, 1, 43);
  await button(life, "Reset").click();
  await button(life, "Step back").click();
  await expectAt(life, 0, 0);

  const seen = await life.evaluate((life) => {
    const indexes = [];
    life.addEventListener("substep", ({ detail }) => life.generation === 0n && indexes.push(detail.index));
    Object.assign(life, { speed: 100, stop: 1 }).play();
    return new Promise((resolve) => life.addEventListener("pause", () => resolve(indexes)));
  });
  expect([seen.length > 4, seen]).toEqual([true, seen.toSorted((a, b) => a - b)]);
  await expectAt(life, 1, 0);
});

test("a reader can skip the dull ones, follow one cell, and edit the board", async ({ page, blog }) => {
  await blog.open(`<quad-life slow editable>#CXRLE Pos=6,6\nx = 3, y = 1\n3o!</quad-life>`);
  const [life, count] = [board(page), page.locator(".scrubber small")];
  await ready(page);
  await expect(count).toHaveText("1 of 257");
  await button(life, "Skip dull").click();
  await expect(count).toHaveText("1 of 16");
  const at = await lookAt(life, 7, 6, 20);
  await button(life, "Follow a cell").click();
  await page.mouse.click(...at(7, 5));
  await expect(count).toHaveText("1 of 2");
  await button(life, "Step").click();
  await expect(sentence(life)).toContainText("Cell (7, 5) is dead and has 3 live neighbours, so it is born");
  await page.mouse.click(...at(6, 6));
  await expect(sentence(life)).toContainText("Cell (7, 5) is dead and has 2 live neighbours, so it stays dead");
});

test("a node opens, and has the same number and the same cache from either direction", async ({ page, blog }) => {
  await blog.open(`<quad-life slow engine="gosper" stride="2^2" pattern="r-pentomino" substep="nine"></quad-life>`);
  const life = board(page);
  await ready(page);
  const square = life.getByRole("button", { name: /^Open node/ }).nth(4);
  const number = /\d+/.exec(await square.getAttribute("aria-label"))[0];
  await square.click();
  await expect(sentence(life)).toContainText(`Take node ${number} apart`);
  await button(life, "Back to the node that this is part of").click();
  await expect(sentence(life)).toContainText(`Node ${number} (16×16) is not in the cache`);
  await button(life, "Graph").click();
  await expect(life.getByRole("button", { name: /^Go to node/ })).not.toHaveCount(0);
  const told = async (generation) => {
    await life.evaluate((life, generation) => life.goto(generation), generation);
    return life.locator(".slow").innerText();
  };
  const there = await told(12);
  await told(40);
  expect(await told(12)).toBe(there);
});

test("a board with too many substeps explains those in view, and an engine with none says so", async ({
  page,
  blog,
}) => {
  await blog.open(`<quad-life slow engine="naive" pattern="acorn" gen="1000" zoom="12" x="0" y="0"></quad-life>`);
  const life = board(page);
  await ready(page);
  await expect(sentence(life)).toContainText("too many substeps, so only those in view are shown");
  await life.evaluate((life) => Object.assign(life, { engine: "simd" }).ready);
  await expect(sentence(life)).toContainText("The simd engine records no substeps");
  await button(life, "Step").click();
  await expectAt(life, 1001, 0);
  await life.evaluate((life) => Object.assign(life, { slow: false }).ready);
  await expect(sentence(life)).toBeHidden();
});

test("it adds one script of under 40 KB, which no other post fetches", async ({ page, blog, site }) => {
  await blog.open(`<quad-life pattern="glider"></quad-life>`);
  await ready(page);
  const before = site.requests.length;
  await board(page).evaluate((life) => Object.assign(life, { slow: true, substep: 4 }).ready);
  await expect(sentence(board(page))).not.toBeEmpty();
  expect(site.requests.slice(before)).toEqual(["quadlife-slow.js"]);
  expect(gzipSync(readFileSync("dist/quadlife-slow.js")).length).toBeLessThan(40_000);
  await expectAt(board(page), 0, 4);
});

test("an author's torus has slow motion and passes its check, and a toy HashLife finishes its race", async ({
  page,
  blog,
  site,
}) => {
  const define = (Engine) =>
    `defineEngine("${Engine.name}", ${JSON.stringify({ code: `export default ${Engine}` }).replaceAll("<", "\\u003c")});`;
  await blog.open(
    `<quad-life slow check engine="flat" rule="B3/S23:T8,6" pattern="glider" substep="3"></quad-life>
    <quad-life id="toy" check engine="toy" pattern="acorn" gen="300"></quad-life>
    <quad-life-race engines="toy hashlife" pattern="acorn" gens="2^20"></quad-life-race>`,
    {
      head: `<script type="module">import { defineEngine } from "${site.url}quadlife.js"; ${define(Flat)} ${define(Toy)}</script>`,
    },
  );
  const life = board(page);
  await expect(sentence(life)).toHaveText("Row <b>3</b>.");
  await expect(life.locator(".listing [aria-current]")).toContainText('kind: "row"');
  expect(await life.evaluate((life) => life.goto(100).then(Number))).toBe(100);
  await button(life, "Step back").click();
  await expectAt(life, 99, 5);
  await page.locator("#toy").evaluate((life) => life.ready);
  expect(await generation(page.locator("#toy"))).toBe(300);
  await page.locator("quad-life-race").evaluate((race) => race.start());
  await expect(page.locator("quad-life-race").getByRole("status")).toContainText(
    "All 2 engines reached the same 633 cells",
  );
  await expect(page.locator("[role=alert]:not(:empty)")).toHaveCount(0);
});

test("each of the guide's paragraphs lands on the substep that it describes, and its source links lead somewhere", async ({
  page,
  site,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site.url}algorithms.html`);
  for (const [id, sentences] of Object.entries({
    tick: [
      "has 6 Quad4s",
      "it is skipped",
      "moves to the stable list",
      "must be stepped",
      "has 1 Quad4 ",
      "east edge has changed",
    ],
    apart: [
      "whole board",
      "(16×16) is not in",
      "node 21 apart",
      "met before",
      "node 42 apart",
      "recursion ends",
      "2 generations on, fit",
      "result of node 21",
    ],
  })) {
    for (const [i, text] of sentences.entries()) {
      const step = page.locator(`#${id} + div > p`).nth(i);
      await step.evaluate((step) => scrollBy(0, step.getBoundingClientRect().top - 0.4 * innerHeight));
      await expect(sentence(page.locator(`#${id}`))).toContainText(text);
    }
  }
  const failures = await page.evaluate(async () => {
    const found = [];
    for (const link of document.querySelectorAll('figcaption a[data-life*="substep="]')) {
      const life = document.querySelector(link.hash);
      const wanted = /substep=(\w+)/.exec(link.dataset.life)[1];
      await life.ready;
      await new Promise((resolve) => {
        life.addEventListener("substep", ({ detail }) => detail.kind === wanted && resolve());
        life.addEventListener("error", ({ message }) => resolve(found.push(message)));
        link.click();
      });
    }
    for (const { href } of document.querySelectorAll(".source a")) if (!(await fetch(href)).ok) found.push(href);
    return found;
  });
  expect(failures).toEqual([]);
});

test("the page offers each algorithm in one place, and its link and its GIF keep to substeps", async ({
  page,
  site,
}) => {
  const life = await open(page, `${site.url}#pattern=r-pentomino`);
  await button(page, "Algorithms").click();
  await expectAccessible(page);
  await button(page, "Slow motion: HashLife").click();
  await expect(sentence(life)).toContainText("is the whole board");
  await expect(page).toHaveURL(/slow=/);
  await frames(page, 60);
  await button(life, "Step").click();
  await expect(page).toHaveURL(/substep=1/);
  await page.reload();
  await expect(sentence(life)).toContainText("is not in the cache");
  await button(page, "Share").click();
  await page.getByLabel("Frames").fill("3");
  expect(new GifReader(await downloaded(page, "GIF")).numFrames()).toBe(3);
  await page.keyboard.press("Escape");
  await expectAt(life, 0, 1);
  await button(page, "Algorithms").click();
  await button(page, "Back to the plain board").click();
  await expect(sentence(life)).toBeHidden();
});

test("another engine starts from its first substep, and a synced board keeps abreast", async ({ page, blog }) => {
  await blog.open(`<quad-life id="a" slow engine="sparse" pattern="glider" substep="9" inspector="none"></quad-life>
    <quad-life sync="a" slow engine="abrash" pattern="glider" inspector="none"></quad-life>`);
  const [life, other] = [board(page), page.locator("[sync]")];
  await ready(page);
  await life.evaluate((life) => Object.assign(life, { substep: "last" }).ready);
  await expect(sentence(other)).toContainText("so its count goes from");
  await life.evaluate((life) => Object.assign(life, { engine: "stafford" }).ready);
  expect([await place(life), await place(other)]).toEqual([
    [0, 0],
    [0, 0],
  ]);
});
