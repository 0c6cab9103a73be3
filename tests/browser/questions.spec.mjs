// An evening's questions: what a pattern does, what it leaves, and what would come of a collision.

import { init, Universe } from "../../dist/engine.js";
import {
  button,
  cells,
  drawCells,
  expect,
  expectAccessible,
  GLIDER,
  generation,
  lookAt,
  open,
  paste,
  population,
  test,
} from "./fixtures.mjs";
import { canvasColours } from "./pixels.mjs";

await init();

const sheet = (page) => page.getByRole("dialog");
const bar = (page) => page.getByRole("group", { name: "Selection" });
const camera = (life) => life.evaluate((life) => life.camera);

function cellsOf(text, generations = 0) {
  const life = Universe.parse(text);
  life.step(generations);
  return [...life.liveCells()].map((cell) => cell.join(" "));
}

async function select(page, life, from, to) {
  const at = await lookAt(life, 20, 12, 8);
  await page.keyboard.press("s");
  await page.mouse.move(...at(...from));
  await page.mouse.down();
  await page.mouse.move(...at(...to), { steps: 2 });
  await page.mouse.up();
}

test("a gun is analysed, and so is a block that is selected in it", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=gosper-glider-gun`);
  await page.keyboard.press("a");
  await expect(sheet(page)).toContainText(/period 30 gun, one glider south-east.*only observed, to generation 49,9/);
  await button(page, "Look further").click();
  await expect(sheet(page)).toContainText("only observed, to generation 499,9");
  await button(page, "Run until settled").click();
  await expect(sheet(page).getByRole("alert").first()).toContainText("not seen to settle");
  await page.keyboard.press("Escape");

  await select(page, life, [-1, 3], [2, 6]);
  await expect(bar(page)).toContainText("4 × 4, 4 cells");
  await expect(button(page, "Identify")).toHaveCount(0);
  await button(page, "Analyse").click();
  await expect(sheet(page)).toContainText(/block: still life.*xs4_33.*proved/);
  await page.getByLabel("Of", { exact: true }).selectOption("board");
  await expect(sheet(page)).toContainText("period 30 gun");
});

test("a long analysis shows its progress, and can be cancelled", async ({ page, site }) => {
  await open(page, `${site.url}#pattern=acorn&rule=B2/S:T900,900`);
  await button(page, "Analyse").click();
  await button(sheet(page), "Cancel").click();
  await expect(button(sheet(page), "Analyse")).toBeVisible();
  await expect(sheet(page).getByRole("progressbar")).toBeHidden();
});

for (const [way, use] of [
  ["by mouse", {}],
  ["by touch", { hasTouch: true, isMobile: true, viewport: { width: 360, height: 700 } }],
]) {
  test.describe(way, () => {
    test.use(use);
    const press = (target) => (use.hasTouch ? target.tap() : target.click());

    test("run until settled, count the ash, and go back to when its boat formed", async ({ page, site }) => {
      const life = await open(page, `${site.url}#pattern=r-pentomino`);
      await press(button(page, "Analyse"));
      await expect(sheet(page)).toContainText("settles at 1103");
      await press(button(page, "Run until settled"));
      const rows = page.getByRole("list", { name: "Census" }).getByRole("button");
      await expect(rows).toHaveText([
        "block xs4_33 8",
        "glider xq4_153 6",
        "blinker xp2_7 4",
        "beehive xs6_696 4",
        "boat xs5_253 1",
        "ship xs6_356 1",
        "loaf xs7_2596 1",
      ]);
      expect(await generation(life)).toBe(1103);
      await expectAccessible(page);
      await press(button(page, "Fit the ash"));
      // The gliders are 250 cells away by now.
      await expect.poll(async () => (await camera(life)).zoom).toBe(use.hasTouch ? 2 : 6);

      if (use.hasTouch) await press(button(page, "Analyse"));
      await press(rows.nth(4));
      await expect(bar(page)).toContainText("3 × 3, 5 cells");
      if (use.hasTouch) await press(button(page, "Timing and more"));
      await press(button(use.hasTouch ? bar(page) : sheet(page), "Where from?"));
      await expect(life.getByRole("alert")).toHaveText(/This boat formed at generation \d+\./);
      const formed = await generation(life);
      await expect(life.getByRole("alert")).toContainText(`${formed}.`);
      await expect(bar(page)).toContainText("3 × 3, 5 cells");
      await expectAccessible(page);
    });

    test("see a glider's outcome, and choose another from its lanes", async ({ page, site }) => {
      const life = await open(page, `${site.url}#pattern=block&x=-8&y=-8&zoom=12`);
      await press(button(page, "Patterns"));
      await press(button(page, "Place Glider"));
      await expect(bar(page).getByRole("status")).toHaveText(/, at generation \d+$/);
      await page.keyboard.press("o");
      await press(sheet(page).getByRole("button", { name: "4 beehives" }).nth(1));
      await expect.poll(() => population(life)).toBe(9);
      await expect(bar(page).getByRole("status")).toHaveText(/^4 beehives, at generation \d+$/);
      const isFaint = (colour) => {
        const [red, , blue] = colour.split(",").map(Number);
        return red > blue + 60;
      };
      const faintPixels = async () => {
        const { width, height, at } = await canvasColours(life);
        return Array.from({ length: 40_000 }, (_, i) => at((i * 7) % width, (i * 13) % height)).filter(isFaint).length;
      };
      await expect.poll(faintPixels).toBeGreaterThan(0);
      await life.evaluate((life) => life.step(300));
      expect([await population(life), await faintPixels()]).toEqual([24, 0]);
    });
  });
}

test("a selection is advanced and rewound, and the rest is left alone", async ({ page, site }) => {
  const text = "x = 0, y = 0\nbo$2bo$3o8$30b3o!";
  const life = await open(page, `${site.url}#rle=${encodeURIComponent(text)}`);
  await select(page, life, [-1, -1], [4, 4]);
  for (const key of [".", ".", "."]) await page.keyboard.press(key);
  await expect.poll(() => cells(life)).toEqual([...cellsOf(GLIDER, 3), "30 10", "31 10", "32 10"]);
  await button(page, "Timing and more").click();
  await bar(page).getByLabel("Gens").fill("3");
  await button(page, "Rewind").click();
  await expect.poll(() => cells(life)).toEqual(cellsOf(text));
  expect(await generation(life)).toBe(0);
  await button(page, "Undo").click();
  await expect.poll(async () => (await cells(life)).slice(0, 5)).toEqual(cellsOf(GLIDER, 3));
});

test("a copy is pasted in place, by XOR and then by OR", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=gosper-glider-gun&gen=7`);
  const before = await cells(life);
  await select(page, life, [-1, 3], [2, 6]);
  await page.keyboard.press("Control+c");
  await button(page, "Timing and more").click();
  for (const [mode, expected] of [
    ["xor", before.length - 4],
    ["or", before.length],
  ]) {
    await paste(page, "x = 2, y = 2\n2o$2o!");
    await page.getByLabel("Paste by").selectOption(mode);
    await button(page, "In place").click();
    await expect.poll(() => population(life)).toBe(expected);
  }
  expect(await cells(life)).toEqual(before);
});

test("a stride, a signed Go to, and the scale", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=gosper-glider-gun&zoom=0.125&speed=240`);
  await expect(page.getByText("1:8", { exact: true })).toBeVisible();
  await page.getByLabel("Stride").fill("30");
  await button(page, "Step").click();
  await expect.poll(() => generation(life)).toBe(30);
  for (const [typed, reached] of [
    ["+300", 330],
    ["-60", 270],
  ]) {
    await page.getByLabel("Go to generation").fill(typed);
    await page.keyboard.press("Enter");
    await expect.poll(() => generation(life)).toBe(reached);
  }
  await button(page, "Play").click();
  await expect.poll(() => generation(life)).toBeGreaterThan(330);
  await button(page, "Pause").click();
  await expect(page).toHaveURL(/stride=30/);
  expect((await generation(life)) % 30).toBe(0);
});

test("soups have symmetries and titles, and a search links to what it finds", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=block`);
  await button(page, "Patterns").click();
  await page.getByText("Random soup").click();
  await page.getByLabel("Side").fill("12");
  await page.getByLabel("Seed", { exact: true }).fill("41");
  await page.getByLabel("Symmetry").selectOption("D8");
  await button(page, "Make soup").click();
  await expect(page).toHaveTitle("Soup 41 · Quadlife");
  await page.keyboard.press("n");
  await expect(page).toHaveTitle("Soup 42 · Quadlife");
  await life.evaluate((life) => life.pause().then(() => life.goto(0)));
  expect(await cells(life)).toEqual(
    cellsOf(Universe.soup({ width: 12, density: 0.4, seed: 42, symmetry: "D8" }).toText()),
  );

  await button(page, "Analyse").click();
  await page.getByText("Search soups").click();
  await page.getByLabel("Seed", { exact: true }).fill("0");
  await button(page, "Search").click();
  await expect(page.getByRole("list", { name: "Rare finds" }).getByRole("link").first()).toBeVisible();
  await button(page, "Stop").click();
  await expect(page.getByRole("list", { name: "All finds" }).getByRole("link").first()).toContainText(/block|blinker/);
  await expect.poll(() => page.workers().filter((worker) => /page-worker/.test(worker.url())).length).toBe(1);
  await expectAccessible(page);
  const longest = page.getByRole("list", { name: "Longest lived" }).getByRole("link").first();
  const [, name, lifespan] = /(Soup \d+) (settles at \d+)/.exec(await longest.textContent());
  await longest.click();
  await expect(page).toHaveTitle(`${name} · Quadlife`);
  await button(page, "Analyse").click();
  await expect(sheet(page).locator(".summary")).toHaveText(lifespan);
  await expect(button(page, "Go on")).toBeVisible();
});

test("a board is copied as RLE, and as a forum post that opens on the same view", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const life = await open(page, `${site.url}#pattern=gosper-glider-gun&x=27.5&y=9&zoom=12`);
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await button(page, "Share").click();
  await button(page, "Copy as RLE").click();
  await expect.poll(copied).toBe(await life.evaluate((life) => life.toText()));
  await button(page, "Copy for a forum").click();
  await expect.poll(copied).toMatch(/^\[code\]#N Gosper.*\[\[ ZOOM 12 X 10 Y 5 GPS 15 \]\].*!\n\[\/code\]\n$/s);
  const post = await copied();
  await open(page, `${site.url}#pattern=block`);
  await paste(page, post);
  await expect.poll(() => population(life)).toBe(36);
  await expect.poll(() => camera(life)).toEqual({ x: 27.5, y: 9, zoom: 12 });
});

test("ash says when it settled, and its origins are found before a later edit", async ({ page, site }) => {
  const life = await open(page, `${site.url}#pattern=r-pentomino&gen=1200`);
  await button(page, "Analyse").click();
  await expect(sheet(page)).toContainText(/has settled.*sincegeneration 1,103.*25 objects/);
  await page.keyboard.press("Escape");
  await drawCells(page, [38]);
  await life.evaluate((life) => life.goto(100));
  await button(page, "Analyse").click();
  await button(page, "Count now").click();
  await sheet(page)
    .getByRole("button", { name: /^block/ })
    .click();
  await button(sheet(page), "Where from?").click();
  await expect(life.getByRole("alert")).toHaveText(/^This block formed at generation \d\d\.$/);
});
