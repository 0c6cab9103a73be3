// Marks, text that drives a board, synced boards, and pictures that stand in for one.

import MarkdownIt from "markdown-it";
import forMarkdownIt from "../../dist/markdown-it.js";
import { render } from "../../dist/render.js";
import {
  board,
  button,
  cells,
  downloaded,
  expect,
  expectAccessible,
  frames,
  GLIDER,
  generation,
  lookAt,
  open,
  population,
  ready,
  test,
  warningsOf,
} from "./fixtures.mjs";
import { CELL, canvasColours, colours } from "./pixels.mjs";

const MAGENTA = "255,0,255";
const camera = (life) => life.evaluate((life) => life.camera);
const magenta = async (life) => (await canvasColours(life)).count(MAGENTA);

test("marks keep to their cells and generations, are read out, and light up", async ({ page, blog }) => {
  const warnings = warningsOf(page);
  await blog.open(`<quad-life id="b" x="0" y="0" zoom="20">2o$2o!
    <quad-life-mark rect="3 0 2 2" color="#f0f" label="<i>here</i>" gens="0-4"></quad-life-mark>
    <quad-life-mark id="m" hidden arrow="-5 -3 -1 0" color="#f0f"></quad-life-mark></quad-life>
    <p><span data-life="mark=m">an arrow</span></p>`);
  const life = board(page);
  await ready(page);
  const leftOfBox = async (x, zoom) => {
    await lookAt(life, x, 0, zoom);
    const { width, height, at } = await canvasColours(life);
    return at(width / 2 + (2.5 - x) * zoom - 1, height / 2);
  };
  expect([await leftOfBox(0, 20), await leftOfBox(-4, 12)]).toEqual([MAGENTA, MAGENTA]);
  await expect(life.getByRole("listitem")).toHaveText(["<i>here</i>: 2 by 2 cells from 3, 0"]);
  await expectAccessible(page);
  await life.evaluate((life) => life.goto(5));
  expect(await magenta(life)).toBe(0);
  await page.getByText("an arrow", { exact: true }).hover();
  await expect.poll(() => magenta(life)).toBeGreaterThan(20);
  await page.mouse.move(0, 0);
  await expect.poll(() => magenta(life)).toBe(0);
  await life.evaluate((life) => life.querySelector("#m").setAttribute("gens", "soon"));
  await expect.poll(warnings).toContain("gens should be");
  expect(await population(life)).toBe(4);
});

test("links fly the camera, unless the reader prefers less motion, and sentences quote the board", async ({
  page,
  blog,
}) => {
  const warnings = warningsOf(page);
  await blog.open(`<quad-life id="b" pattern="r-pentomino" autoplay zoom="2" overlay="neighbours" probe="1 1"></quad-life>
    <a href="#b" data-life="gen=69&x=10&y=-4&zoom=8">first</a> <a href="#b" data-life="step=-9&zoom=3">back</a>
    <a href="#b" data-life="zom=3">faulty</a> <b data-life-for="b" data-life-show="population">?</b>`);
  const life = board(page);
  await ready(page);
  await life.evaluate((life) => {
    window.zooms = new Set();
    const look = () => [zooms.add(life.camera.zoom), requestAnimationFrame(look)];
    look();
  });
  const zoomsSeen = () => page.evaluate(() => [zooms.size, zooms.clear()][0]);
  await page.getByRole("link", { name: "first" }).click();
  await expect.poll(() => camera(life)).toEqual({ x: 10, y: -4, zoom: 8 });
  await expect(page.locator("main > b")).toHaveText("52");
  expect([await generation(life), (await zoomsSeen()) > 3, page.url().includes("#")]).toEqual([69, true, false]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.getByRole("link", { name: "back" }).click();
  await expect.poll(() => generation(life)).toBe(60);
  expect([(await camera(life)).zoom, (await zoomsSeen()) <= 2]).toEqual([3, true]);
  await page.getByRole("link", { name: "faulty" }).click();
  await expect.poll(warnings).toContain("no key “zom”");

  const told = await life.evaluate((life) =>
    life.flyTo({ gen: 0, zoom: 20, x: 1, y: 1 }).then(() => life.inspect(1, 1)),
  );
  await expect(life.getByRole("group", { name: "Inspector" })).toContainText(told.text);
  expect(await life.evaluate((life) => life.stats.engine)).toBe("simd");
  await expect(life.evaluate((life) => life.flyTo({ zoom: 0 }))).rejects.toThrow("zoom must be");
});

test("synced boards never differ in generation or camera, and have one set of buttons", async ({ page, blog }) => {
  await blog.open(`<quad-life sync="a" pattern="acorn" engine="naive" style="height:250px"></quad-life>
    <quad-life id="a" pattern="acorn" autoplay speed="500" gen="300" style="height:250px"></quad-life>`);
  const [slow, fast] = await page.locator("quad-life").all();
  await ready(page);
  await page.$$eval("quad-life", (all) => {
    window.gaps = new Set();
    const look = () =>
      gaps.add(
        JSON.stringify(all[0].camera) === JSON.stringify(all[1].camera) &&
          Number(all[0].generation - all[1].generation),
      );
    for (const life of all) life.addEventListener("generation", look);
  });
  await expect.poll(() => generation(slow)).toBeGreaterThan(600);
  await expect(page.getByRole("button", { name: "Pause" })).toHaveCount(1);
  await slow.evaluate((life) =>
    life
      .pause()
      .then(() => life.goto(1500))
      .then(() => life.flyTo({ x: 7, zoom: 3, ms: 50 })),
  );
  expect([await generation(fast), (await camera(fast)).x, await page.evaluate(() => [...gaps])]).toEqual([
    1500,
    7,
    [0],
  ]);
  expect(await cells(slow)).toEqual(await cells(fast));
  await fast.evaluate((life) => life.remove());
  await button(slow, "Step").click();
  await expect.poll(() => generation(slow)).toBe(1501);
});

test("the guide's figure stays in view, and points at each region as its paragraph passes", async ({ page, site }) => {
  await page.goto(`${site.url}algorithms.html`);
  const [life, steps] = [page.locator("#wake"), page.locator("#wake + div > p")];
  for (const [step, label] of [
    [1, "north edge"],
    [2, "corner"],
    [0, "a Quad3"],
    [5, "the glider"],
  ]) {
    await steps.nth(step).evaluate((step) => scrollBy(0, step.getBoundingClientRect().top - 0.4 * innerHeight));
    await expect(life.getByRole("list", { name: "Marks on the board" })).toContainText(label);
    await expect(life).toBeInViewport({ ratio: 0.8 });
  }
  await expect.poll(() => generation(life)).toBe(106);
});

test("a viewer script's pastes, tour and colours are followed, and the rest is named", async ({ page, blog }) => {
  const script = `COLOR ALIVE White ZOOM 8 PASTET 4 PASTE 2o$2o! 20 0 T 8 ZOOM 16 "Two blocks" STARS`;
  await blog.open(`<quad-life></quad-life>`);
  const life = board(page);
  const warnings = await life.evaluate(async (life, text) => {
    const loaded = new Promise((resolve) => life.ready.then(() => life.addEventListener("load", resolve)));
    await life.ready;
    await life.load(text);
    return (await loaded).detail.warnings;
  }, `#C [[ ${script} ]]\nx = 2, y = 2\n2o$2o!`);
  expect([warnings.join(), (await camera(life)).zoom]).toEqual([expect.stringMatching(/: STARS$/), 8]);
  expect((await canvasColours(life)).at(9, 9)).toBe("15,18,24");
  await life.evaluate((life) => life.goto(8));
  expect([await population(life), (await camera(life)).zoom]).toEqual([8, 16]);
  await expect(life.getByRole("listitem")).toHaveText(["Two blocks"]);
});

test("a picture from Node is the element's, in every theme", async ({ page, blog }) => {
  await blog.open(
    `<quad-life controls="none" grid pattern="acorn" gen="100" style="position:fixed;top:0;width:402px;height:202px;--quadlife-radius:0"></quad-life>`,
  );
  const life = board(page);
  for (const theme of ["light", "dark", "paper", "ocean", "phosphor", "ember"]) {
    const look = { theme, marks: '[{"rect":"0 0 5 5"}]' };
    await life.evaluate((life, look) => Object.assign(life, look).ready, look);
    const made = colours(
      Buffer.from(await render({ ...look, pattern: "acorn", gen: 100, grid: true, width: 400, height: 200 })),
    );
    const differences = async () => {
      const shown = await canvasColours(life);
      const isNear = (x, y) =>
        shown
          .at(x, y)
          .split(",")
          .every((part, i) => Math.abs(part - made.at(x, y).split(",")[i]) <= 2);
      return Array.from({ length: 8000 }, (_, i) => isNear((7 * i) % 400, i % 199)).filter((near) => !near).length;
    };
    // Only where two heavy grid lines cross does a canvas paint twice.
    await expect.poll(differences, theme).toBeLessThan(9);
  }
});

test("a fence reserves just the space that the element takes", async ({ page, blog }) => {
  const markdown = new MarkdownIt().use(forMarkdownIt);
  const fences = [
    "",
    "overlay=regions",
    "overlay=nibbles",
    "overlay=tree inspector=legend",
    "overlay=tree inspector=none",
  ];
  const reserved = fences.map((info) => markdown.render(`\`\`\`life ${info}\n${GLIDER}\n\`\`\``)).join("");
  await blog.open(reserved + reserved.replace(/ style="display:block;height[^"]*"/g, ""));
  for (const width of [661, 660]) {
    await page.setViewportSize({ width, height: 700 });
    const heights = await page.$$eval("quad-life", (all) => all.map((life) => life.offsetHeight));
    expect(heights.slice(0, 5)).toEqual(heights.slice(5));
  }
  await ready(page);
  await expect(board(page).locator("img")).toBeHidden();
});

test("marks drawn on the page travel in the link, the embed code and the pictures", async ({ page, site, blog }) => {
  const life = await open(page, `${site.url}#pattern=glider`);
  const at = await lookAt(life, 0, 0, 20);
  const drag = async (from, to) => {
    await page.mouse.move(...at(...from));
    await page.mouse.down();
    await page.mouse.move(...at(...to), { steps: 4 });
    await page.mouse.up();
  };
  const spoken = (life) => life.getByRole("list", { name: "Marks on the board" }).getByRole("listitem");
  await button(page, "Mark").click();
  await drag([2, 2], [0, 0]);
  await page.getByLabel("Label").fill('a "<glider>"');
  await button(page, "Arrows").click();
  await drag([-6, -4], [-1, -1]);
  await drag([5, 5], [9, 5]);
  await button(page, "Undo").click();
  const both = ['a "<glider>": 3 by 3 cells from 0, 0', "an arrow from -6, -4 to -1, -1"];
  await expect(spoken(life)).toHaveText(both);
  await expectAccessible(page);
  await expect(page).toHaveURL(/-6%20-4[^&]*%5D/);
  await frames(page, 40);
  await page.reload();
  await expect(spoken(life)).toHaveText(both);

  await button(page, "Share").click();
  await page.getByLabel("Size").selectOption("1200x630");
  const card = colours(await downloaded(page, "PNG"));
  expect([card.width, card.height, card.count(CELL) > 0, card.count("26,98,201") > 0]).toEqual([1200, 630, true, true]);
  await page.getByText("Embed", { exact: true }).click();
  await expect(page.getByLabel("Embed code")).toHaveValue(/<img slot="picture"/);
  await blog.open(await page.getByLabel("Embed code").inputValue(), { head: "" });
  await expect(spoken(board(page))).toHaveText(both);
});

test("a cue brings its pattern and its rule together, and says which mark is missing", async ({ page, blog }) => {
  const warnings = warningsOf(page);
  await blog.open(`<quad-life id="é" pattern="glider"><quad-life-mark id="far" cell="90 0"></quad-life-mark></quad-life>
    <a href="#%C3%A9" data-life="rle=3A!&rule=/2/3&gen=1">brain</a> <a href="#é" data-life="pattern=glider&rule=Life">glider</a>
    <a href="#é" data-life="mark=near">typo</a> <span data-life="mark=far">far</span>`);
  const life = board(page);
  await ready(page);
  await expect.poll(async () => (await camera(life)).x).toBeGreaterThan(40);
  await expect(page.getByText("far", { exact: true })).toHaveAttribute("tabindex", "0");
  await page.getByText("brain").click();
  await expect.poll(() => population(life)).toBe(7);
  await page.getByText("glider").click();
  await expect.poll(() => population(life)).toBe(5);
  await page.getByText("typo").click();
  await expect.poll(warnings).toContain("this board has no mark “near”");
});

test("a synced board waits for its leader to load, and shares its keys", async ({ page, blog }) => {
  await blog.open(
    `<quad-life id="a" pattern="no-such"></quad-life><quad-life id="b" sync="a" pattern="glider"></quad-life>`,
  );
  const [leader, follower] = [page.locator("#a"), page.locator("#b")];
  await expect(follower).toContainText("has not loaded");
  await leader.evaluate((life) => Object.assign(life, { pattern: "acorn" }).step(3));
  await expect.poll(() => generation(follower)).toBe(3);
  await expect(follower).not.toContainText("has not loaded");
  await follower.locator("canvas").first().click();
  await page.keyboard.press("+");
  await expect(leader).toHaveAttribute("speed", "30");
});
